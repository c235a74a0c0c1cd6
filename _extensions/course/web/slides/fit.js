// Makes a slide fit: in the largest type that does, or else on more slides. Only a browser knows
// how much room a text takes, with the reader's fonts and the shape of their screen.

import { cutAroundPicture, cutToFit } from "./cuts.js";
import { all, contentOf, isTooTall, isTooWide, READABLE, roomIn, spills } from "./parts.js";
import { fillWithPicture, hasOnlyPicture, sizeAmongText } from "./pictures.js";
import { cutColumns } from "./tables.js";

const ROOMY = [20, 18, 16, 15];
const TIGHT = [14, 13, READABLE];
const TITLE_LINE = 22;
// Here a second slide is better than smaller type.
const NATURAL_BREAKS = ".fragment, .slide-content > :is(ul, ol) > li";

/** @param {HTMLElement} slide What does not fit is left on new slides right after it. */
export function fit(slide) {
  const [title] = all(".slide-head h2", slide);
  if (title?.offsetHeight > TITLE_LINE && slide.dataset.kind !== "section") slide.classList.add("long-title");
  if (slide.dataset.kind === "stage" || slide.classList.contains("detail")) return;
  if (hasOnlyPicture(slide)) return fillWithPicture(slide);
  slide.classList.remove("wrapped");
  sizeAmongText(slide);
  // The parts of one table, listing or paragraph are set alike.
  const isCut = slide.classList.contains("cut");
  if (!isCut && fitsIn(ROOMY, slide)) return;
  if (!isCut && isTooTall(slide) && cutToFit(slide, NATURAL_BREAKS)) return fit(slide);
  if (fitsIn(isCut ? [READABLE] : TIGHT, slide)) return;
  if (cutAroundPicture(slide)) return fit(slide);
  slide.classList.add("wrapped");
  if (slide.dataset.kind === "formula" && fitsIn([...ROOMY, ...TIGHT], slide)) return;
  for (const box of all(".scroll-table", contentOf(slide)).filter(spills)) cutColumns(box);
  if (isTooTall(slide) && cutToFit(slide)) return fit(slide);
  shrink(slide);
}

/** @type {(sizes: number[], slide: HTMLElement) => boolean} It is left in the last one tried. */
const fitsIn = (sizes, slide) =>
  sizes.some((size) => {
    slide.style.setProperty("--size", `${size}px`);
    return !isTooTall(slide) && !isTooWide(slide);
  });

/** @param {HTMLElement} slide The last resort, for what cannot be cut: small is better than unseen. */
function shrink(slide) {
  const content = contentOf(slide);
  for (const box of all(".scroll", content).filter(spills)) {
    for (const child of all(":scope > *", box)) child.style.zoom = `${(0.98 * box.clientWidth) / box.scrollWidth}`;
  }
  const { height } = roomIn(slide);
  const factor = Math.min(height / content.offsetHeight, content.clientWidth / content.scrollWidth);
  if (factor < 1) {
    content.style.scale = `${factor}`;
    slide.classList.add("shrunk");
  }
}
