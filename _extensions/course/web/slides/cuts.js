// Where a slide's content may be cut, and the cut itself.

import { all, contentOf, continuation, copyOf, make, roomIn } from "./parts.js";
import { withoutSpans } from "./tables.js";

const WHOLE = ".intact, .katex, .equation, .picture, tr, thead, figcaption, .block-label, .tiles li, .line";
const KEPT_WITH_NEXT = ".block-label, .option-name, figcaption, caption, colgroup, dt, thead";
// What a cut costs, as the share of a slide that it is worth leaving empty to avoid it.
const COST = { block: 0, result: 0.4, gap: 0.6, row: 0.7, sentence: 0.6, word: 1.1, needless: 1.4 };
const REPEATED = 25;

/** @typedef {{node: Node, offset?: number, height: number, cost: number}} Cut `height` is of what stays. */

/**
 * Moves the end of a slide to a new one, and tells whether it could.
 * @param {HTMLElement} slide
 * @param {string} [only] The elements before which to cut, if not anywhere.
 */
export function cutToFit(slide, only) {
  const content = contentOf(slide);
  const { height } = roomIn(slide);
  if (!only) all("table:has([rowspan], [colspan])", content).forEach(withoutSpans);
  const cuts = [...betweenBlocks(content, only ?? "*", height), ...(only ? [] : betweenWords(content, height))];
  // Even parts, so that no line is left alone on the last. The later ones repeat their headings.
  const aim = REPEATED + content.offsetHeight / Math.ceil(content.offsetHeight / height);
  /** @param {Cut} cut */
  const price = (cut) => cut.cost + Math.abs(cut.height - aim) / height;
  const [best] = cuts.filter((cut) => cut.height <= height).sort((a, b) => price(a) - price(b));
  const chosen = best ?? (only ? undefined : cuts.sort((a, b) => a.height - b.height)[0]);
  if (!chosen) return false;
  const next = moveOn(slide, chosen.node, chosen.offset);
  const isWithin = chosen.cost > COST.result;
  next.classList.toggle("cut", isWithin);
  if (isWithin) slide.classList.add("cut");
  return true;
}

/** @param {HTMLElement} slide Towards giving each picture a slide to itself. */
export function cutAroundPicture(slide) {
  const content = contentOf(slide);
  const picture = all(".picture", content).find((each) => !each.closest("table, .intact"));
  if (!picture) return false;
  all("figure", content).filter((figure) => all(".picture", figure).length > 1).forEach(shareCaption);
  const whole = picture.closest("figure") ?? picture;
  const next = hasContent(content, whole, "before") ? whole : following(whole, content);
  if (next) moveOn(slide, next);
  return Boolean(next);
}

/** @param {HTMLElement} figure Each of its pictures becomes a figure, with this one's caption before any of its own. */
function shareCaption(figure) {
  const [caption] = all(":scope > figcaption", figure);
  caption?.remove();
  for (const picture of all(".picture", figure)) {
    if (picture.closest("figure") === figure) {
      const own = make("figure", "");
      picture.before(own);
      own.append(picture);
    }
    const own = /** @type {HTMLElement} */ (picture.closest("figure"));
    const words = own.querySelector("figcaption") ?? own.appendChild(make("figcaption", ""));
    words.prepend(...(caption ? copyOf(caption).childNodes : []), " ");
  }
  if (figure.id) all("figure", figure)[0].id = figure.id;
  figure.replaceWith(...figure.childNodes);
}

/** @type {(content: HTMLElement, node: Element, side: "before" | "after") => boolean} */
export function hasContent(content, node, side) {
  const range = document.createRange();
  range.selectNodeContents(content);
  if (side === "before") range.setEndBefore(node);
  else range.setStartAfter(node);
  const part = range.cloneContents();
  for (const label of all(".block-label", part)) label.remove();
  return Boolean(part.textContent?.trim() || part.querySelector("img, .intact"));
}

/** @type {(node: Element, content: HTMLElement) => Element | null} */
function following(node, content) {
  if (node === content || !hasContent(content, node, "after")) return null;
  return node.nextElementSibling ?? following(/** @type {Element} */ (node.parentElement), content);
}

/** @type {(content: HTMLElement, onScreen: number, within: Element | null) => number} */
function heightTo(content, onScreen, within) {
  const { top, width } = content.getBoundingClientRect();
  let height = ((onScreen - top) * content.offsetWidth) / width;
  for (let box = within; box && box !== content; box = box.parentElement) {
    const { paddingBottom, borderBottomWidth } = getComputedStyle(box);
    height += parseFloat(paddingBottom) + parseFloat(borderBottomWidth);
  }
  return height;
}

/** @type {(content: HTMLElement, selector: string, room: number) => Cut[]} */
function betweenBlocks(content, selector, room) {
  const cuts = [];
  for (const node of all(selector, content)) {
    const before = node.previousElementSibling;
    if (!before || before.matches(KEPT_WITH_NEXT) || node.localName === "figcaption") continue;
    if (node.parentElement?.closest(WHOLE) || getComputedStyle(node).display.startsWith("inline")) continue;
    const height = heightTo(content, before.getBoundingClientRect().bottom, node.parentElement);
    cuts.push({ node, height, cost: costBefore(node, room) });
    if (height > room) break;
  }
  return cuts;
}

/** @type {(node: Element, room: number) => number} */
function costBefore(node, room) {
  if (!node.matches("tr, .line")) return node.matches(".cell-output") ? COST.result : COST.block;
  const whole = /** @type {HTMLElement} */ (node.closest("figure") ?? node.closest("table, pre"));
  if (whole.offsetHeight < 0.8 * room) return COST.needless;
  return node.previousElementSibling?.textContent?.trim() ? COST.row : COST.gap;
}

/** @type {(content: HTMLElement, room: number) => Cut[]} */
function betweenWords(content, room) {
  const cuts = [];
  const texts = document.createTreeWalker(content, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    if (node.parentElement?.closest(WHOLE)) continue;
    for (const space of (node.textContent ?? "").matchAll(/(?<=(\S))[ \n]+(?=\S)/g)) {
      range.setStart(node, space.index - 1);
      range.setEnd(node, space.index);
      const height = heightTo(content, range.getBoundingClientRect().bottom, node.parentElement) + 2;
      const cost = ".?!".includes(space[1]) ? COST.sentence : COST.word;
      if (height > room) return cuts;
      cuts.push({ node, offset: space.index + space[0].length, height, cost });
    }
  }
  return cuts;
}

/** @type {(slide: HTMLElement, start: Node, offset?: number) => HTMLElement} */
function moveOn(slide, start, offset) {
  const content = contentOf(slide);
  const range = document.createRange();
  range.selectNodeContents(content);
  if (offset === undefined) range.setStartBefore(start);
  else range.setStart(start, offset);
  const opened = [];
  for (let box = start.parentElement; box && box !== content; box = box.parentElement) opened.unshift(box);
  const rest = range.extractContents();

  /** @type {ParentNode} */
  let parent = rest;
  for (const box of opened) {
    const twin = /** @type {HTMLElement} */ ([...parent.children].find((child) => !child.matches(".repeated")));
    goOn(box, twin);
    parent = twin;
  }
  for (const box of opened.reverse()) {
    if (!box.querySelector(":scope > :not(.block-label)") && !hasOwnText(box)) box.remove();
  }
  // The key press that brings the slide is the one that shows the answer.
  if (start instanceof Element) start.classList.remove("fragment");
  return continuation(slide, rest);
}

/** @type {(box: Element) => boolean} */
const hasOwnText = (box) => [...box.childNodes].some((node) => node instanceof Text && node.data.trim());

/** @type {(box: HTMLElement, twin: HTMLElement) => void} The second half of a box says what it is, as the first did. */
function goOn(box, twin) {
  twin.removeAttribute("id");
  twin.classList.remove("fragment");
  if (box instanceof HTMLOListElement) twin.setAttribute("start", `${box.start + box.children.length}`);
  const [heading] = all(":scope > :is(.block-label, thead, figcaption):first-child", box);
  if (!heading) return;
  const label = heading.matches("figcaption") && all(".label", heading)[0];
  const repeated = label ? make("figcaption", "", copyOf(label)) : copyOf(heading);
  repeated.classList.add("repeated");
  twin.prepend(repeated);
}
