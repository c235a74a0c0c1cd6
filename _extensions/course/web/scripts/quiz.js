// Marks a quiz (filters/html/quiz.lua writes it) and says why the attempt is right or wrong.

import { all, element } from "./dom.js";
import { readings } from "./readings.js";
import { record, results } from "./results.js";

// Binary fractions: 54.3 − 54.2 is a hair over 0.1.
const SLACK = 1e-9;

function numericOption(options, numbers) {
  const fits = ({ dataset: { value, tolerance } }) =>
    numbers.some((number) => Math.abs(number - value) <= Number(tolerance) + SLACK);
  const fitting = options.filter(fits);
  return fitting.find((option) => option.dataset.verdict === "right") ?? fitting[0];
}

function start(quiz) {
  const options = all(".solution > ul > li", quiz);
  const controls = quiz.querySelector(".quiz-controls");
  const status = quiz.querySelector(".quiz-status");
  const field = quiz.querySelector(".quiz-number input");
  const radios = all(".quiz-choice input", quiz);
  const response = () => (field ?? radios.find((radio) => radio.checked))?.value;

  function say(verdict, ...content) {
    controls.dataset.verdict = verdict;
    status.replaceChildren(...content);
  }

  /** The verdict, or nothing when there is no attempt to mark. */
  function mark() {
    const numbers = field && readings(response());
    if (field && !numbers.length) return say("", status.dataset.notANumber);
    if (response() === undefined) return say("", status.dataset.choose);
    const option = field ? numericOption(options, numbers) : options[response()];
    const verdict = option?.dataset.verdict ?? "wrong";
    const why = option?.querySelector(".quiz-feedback").cloneNode(true);
    say(verdict, element("strong", {}, status.dataset[verdict]), why ?? element("p", {}, status.dataset.unforeseen));
    quiz.classList.add("tried");
    return verdict;
  }

  function check() {
    const verdict = mark();
    if (verdict) record(quiz.id, verdict === "right", response());
    status.scrollIntoView({ block: "nearest" });
  }

  function put(saved) {
    if (field) field.value = saved ?? "";
    for (const radio of radios) radio.checked = radio.value === saved;
  }

  quiz.querySelector(".quiz-check").addEventListener("click", check);
  controls.addEventListener("input", () => say(""));
  controls.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target.matches("input")) check();
  });
  addEventListener("quizzes-cleared", () => {
    put(undefined);
    say("");
    quiz.classList.remove("tried");
    quiz.querySelector(".solution").open = false;
  });

  const saved = results()[quiz.id];
  if (saved) {
    put(saved.response);
    mark();
  }
}

export function startQuizzes() {
  all(".quiz").forEach(start);
}
