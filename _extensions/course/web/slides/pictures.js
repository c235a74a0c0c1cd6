// Gives a picture the size at which its labels can be read. The build has measured them.

import { hasContent } from "./cuts.js";
import { all, contentOf, continuation, copyOf, make, one, READABLE, roomIn, spills, word } from "./parts.js";

const GAP = 8;
const NARROWEST_CAPTION = 120;
const MOST_ENLARGED = 2;
const MOST_DETAILS = { across: 3, down: 3 };
// So that a label cut by the edge of one detail is whole in the next.
const OVERLAP = 0.12;

/** @param {HTMLElement} frame `least` is the scale that its labels need, or 0 if none were found. */
function measures(frame) {
  const image = one("img", frame);
  const [width, height] = ["width", "height"].map((side) => Number(image.getAttribute(side)));
  const lettering = Number(frame.dataset.lettering);
  /** @param {number} scale */
  const setScale = (scale) => Object.assign(image.style, { width: `${width * scale}px`, height: `${height * scale}px` });
  /** @type {(across: number, down: number) => number} */
  const scaleIn = (across, down) => Math.min(across / width, down / height, lettering ? Infinity : MOST_ENLARGED);
  return { image, width, height, least: lettering ? READABLE / lettering : 0, setScale, scaleIn };
}

/** @type {(frame: HTMLElement) => HTMLElement} With its caption. */
const wholeOf = (frame) => frame.closest("figure") ?? frame;

/** @param {HTMLElement} slide */
export function hasOnlyPicture(slide) {
  const content = contentOf(slide);
  const frames = all(".picture", content);
  if (frames.length !== 1 || frames[0].closest("table, .intact")) return false;
  const whole = wholeOf(frames[0]);
  const others = copyOf(whole);
  for (const part of all("figcaption", others)) part.remove();
  const isHeldBack = Boolean(whole.closest(".fragment"));
  const isAmongText = hasContent(content, whole, "before") || hasContent(content, whole, "after");
  return !isHeldBack && !isAmongText && !others.textContent?.trim();
}

/** @param {HTMLElement} slide Each picture as small as it can be read at. */
export function sizeAmongText(slide) {
  const room = roomIn(slide);
  for (const frame of all(".picture", contentOf(slide))) {
    const { width, height, least, setScale } = measures(frame);
    const across = frame.closest(".column")?.clientWidth ?? room.width;
    setScale(least || Math.min(1, across / width, (0.55 * room.height) / height));
  }
}

/** @param {HTMLElement} slide The caption goes below, or beside, or else to the notes. */
export function fillWithPicture(slide) {
  const content = contentOf(slide);
  const frame = one(".picture", content);
  const whole = wholeOf(frame);
  const [caption] = all("figcaption", whole);
  const figure = make("figure", "", frame, ...(caption ? [caption] : []));
  if (whole !== frame && whole.id) figure.id = whole.id;
  content.replaceChildren(figure);
  slide.classList.add("pictured");

  const { least, setScale, scaleIn } = measures(frame);
  const name = all(".label", figure)[0]?.textContent?.replace(/\.$/, "") ?? "";
  const withCaption = caption ? placeCaption(caption, frame, slide) : 0;
  if (caption && !withCaption) {
    one(".slide-head", slide).append(make("span", "tag", name));
    caption.remove();
    one(".slide-body", slide).after(make("aside", "notes", make("p", "", ...caption.childNodes)));
  }
  const room = roomIn(slide);
  const scale = withCaption || scaleIn(room.width, room.height);
  setScale(scale);
  if (scale < least) addDetails(slide, frame, withCaption ? name : "");
}

/** @type {(caption: HTMLElement, frame: HTMLElement, slide: HTMLElement) => number} The picture's scale, or 0 if there is no room. */
function placeCaption(caption, frame, slide) {
  const { least, setScale, scaleIn } = measures(frame);
  const room = roomIn(slide);
  const largest = scaleIn(room.width, room.height);
  const needed = least && least <= largest ? least : 0.7 * largest;
  const below = scaleIn(room.width, room.height - caption.offsetHeight - GAP);
  const beside = scaleIn(room.width - NARROWEST_CAPTION - GAP, room.height);
  if (below >= Math.max(needed, 0.8 * beside)) return below;
  slide.classList.add("beside");
  for (const scale of beside >= needed ? [beside, needed] : []) {
    setScale(scale);
    if (caption.offsetHeight <= room.height && !spills(caption)) return scale;
  }
  slide.classList.remove("beside");
  return below >= needed ? below : 0;
}

/** @type {(slide: HTMLElement, frame: HTMLElement, name: string) => void} After the whole, its parts at a size that can be read. */
function addDetails(slide, frame, name) {
  const { width, height, least } = measures(frame);
  const room = roomIn(slide);
  /** @type {(window: number, count: number) => number} */
  const covered = (window, count) => window * (count - (count - 1) * OVERLAP);
  const scale = Math.min(least, covered(room.width, MOST_DETAILS.across) / width, covered(room.height, MOST_DETAILS.down) / height);
  /** @type {(length: number, window: number) => number[]} */
  function offsets(length, window) {
    let count = 1;
    while (covered(window, count) < length - 0.5) count++;
    return Array.from({ length: count }, (_, at) => (at && (at * (length - window)) / (count - 1)));
  }
  const corners = offsets(height * scale, room.height).flatMap((top) =>
    offsets(width * scale, room.width).map((left) => ({ top, left })),
  );
  for (const [at, { top, left }] of [...corners.entries()].reverse()) {
    const part = copyOf(frame);
    const { image, setScale } = measures(part);
    setScale(scale);
    image.style.margin = `${-top}px 0 0 ${-left}px`;
    Object.assign(part.style, { maxWidth: `${room.width}px`, maxHeight: `${room.height}px` });
    const detail = continuation(slide, make("figure", "", part));
    detail.classList.add("detail");
    detail.classList.remove("beside");
    const tag = word("detail").replace("{part}", `${at + 1}`).replace("{parts}", `${corners.length}`);
    one(".slide-head", detail).append(make("span", "tag", `${name} ${tag}`));
  }
}
