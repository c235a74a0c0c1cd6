// Marks a quiz (filters/html/quiz.lua writes it) and says why the attempt is right or wrong.

import { readings } from "./readings.js";
import { record, results } from "./results.js";

/** @typedef {{ isRight: boolean, why: Node[] }} Marking */

// Binary fractions: 54.3 − 54.2 is a hair over 0.1.
const SLACK = 1e-9;

/** @type {(root: Element, selector: string) => HTMLElement} */
const part = (root, selector) => /** @type {HTMLElement} */ (root.querySelector(selector));

/** @param {HTMLElement} option */
const isRight = (option) => option.dataset.verdict === "right";

/** @param {HTMLElement} option */
const feedback = (option) => part(option, ".quiz-feedback").cloneNode(true);

/** @type {(name: string, text?: string) => HTMLElement} */
const saying = (name, text) => Object.assign(document.createElement(name), { textContent: text });

/** @type {(options: HTMLElement[], numbers: number[], words: DOMStringMap) => Marking} */
function markNumber(options, numbers, words) {
  const fitting = options.filter(({ dataset: { value, tolerance } }) =>
    numbers.some((number) => Math.abs(number - Number(value)) <= Number(tolerance) + SLACK),
  );
  const option = fitting.find(isRight) ?? fitting[0];
  return option ? markOne(option) : { isRight: false, why: [saying("p", words.unforeseen)] };
}

/** @type {(option: HTMLElement) => Marking} */
const markOne = (option) => ({ isRight: isRight(option), why: [feedback(option)] });

/** @type {(options: HTMLElement[], chosen: HTMLElement[], words: DOMStringMap) => Marking} */
function markSeveral(options, chosen, words) {
  /** @param {HTMLElement} option */
  const agrees = (option) => isRight(option) === chosen.includes(option);
  const why = options
    .filter((option) => isRight(option) || chosen.includes(option))
    .map((option) => {
      const slip = isRight(option) ? words.missed : words.illChosen;
      const remark = document.createElement("div");
      remark.dataset.verdict = agrees(option) ? "right" : "wrong";
      remark.append(part(option, "p").cloneNode(true), feedback(option));
      part(remark, "strong").textContent = (agrees(option) ? words.wellChosen : slip) ?? "";
      return remark;
    });
  return { isRight: options.every(agrees), why };
}

/** @param {HTMLElement} quiz */
function start(quiz) {
  const options = /** @type {HTMLElement[]} */ ([...quiz.querySelectorAll(".solution > ul > li")]);
  const controls = part(quiz, ".quiz-controls");
  const status = part(quiz, ".quiz-status");
  const words = status.dataset;
  const inputs = [...controls.querySelectorAll("input")];
  const field = inputs.find((input) => input.type === "text");
  const ticked = () => inputs.filter((input) => input.checked).map((input) => Number(input.value));

  /** @type {(verdict: string, ...content: (Node | string)[]) => void} */
  function say(verdict, ...content) {
    controls.dataset.verdict = verdict;
    status.replaceChildren(...content);
  }

  /** Nothing when there is no attempt to mark. */
  function marking() {
    if (field) {
      const numbers = readings(field.value);
      return numbers.length ? markNumber(options, numbers, words) : undefined;
    }
    const chosen = ticked().map((position) => options[position]);
    if (!chosen.length) return undefined;
    return quiz.dataset.choose === "several" ? markSeveral(options, chosen, words) : markOne(chosen[0]);
  }

  function mark() {
    const marked = marking();
    if (marked) {
      const verdict = marked.isRight ? "right" : "wrong";
      say(verdict, saying("strong", words[verdict]), ...marked.why);
      quiz.classList.add("tried");
    } else {
      say("", (field ? words.notANumber : words.choose) ?? "");
    }
    return marked;
  }

  function check() {
    const marked = mark();
    if (marked) record(quiz.id, marked.isRight, field ? field.value : ticked().join());
    status.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} response */
  function put(response) {
    if (field) field.value = response;
    else for (const input of inputs) input.checked = response.split(",").includes(input.value);
  }

  part(quiz, ".quiz-check").addEventListener("click", check);
  controls.addEventListener("input", () => say(""));
  controls.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target instanceof HTMLInputElement) check();
  });
  addEventListener("quizzes-cleared", () => {
    put("");
    say("");
    quiz.classList.remove("tried");
    part(quiz, ".solution").removeAttribute("open");
  });

  const saved = results()[quiz.id];
  if (typeof saved?.response === "string") {
    put(saved.response);
    mark();
  }
}

export function startQuizzes() {
  for (const quiz of document.querySelectorAll(".quiz:not(.without-key)")) start(/** @type {HTMLElement} */ (quiz));
}
