// A slide's parts, and their sizes in the slide's own pixels, however it is scaled on the screen.

/** The smallest text. A slide is 360 pixels high, so this is 24 at 720p. */
export const READABLE = 12;

/** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
export const all = (selector, root = document) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/** @type {(selector: string, root?: ParentNode) => HTMLElement} One that the markup always has. */
export const one = (selector, root = document) => /** @type {HTMLElement} */ (root.querySelector(selector));

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
export function make(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** @type {(key: string) => string} From words/slides.toml. */
export const word = (key) => one(".reveal").getAttribute(`data-${key}`) ?? key;

/** @type {(slide: HTMLElement) => HTMLElement} */
export const contentOf = (slide) => one(".slide-content", slide);

/** @type {(original: HTMLElement) => HTMLElement} Without ids, which must stay unique. */
export function copyOf(original) {
  const copy = /** @type {HTMLElement} */ (original.cloneNode(true));
  for (const each of [copy, ...all("[id]", copy)]) each.removeAttribute("id");
  return copy;
}

/** @param {HTMLElement} slide */
export function roomIn(slide) {
  const body = one(".slide-body", slide);
  const { paddingTop, paddingBottom } = getComputedStyle(body);
  return {
    width: contentOf(slide).clientWidth,
    height: body.clientHeight - parseFloat(paddingTop) - parseFloat(paddingBottom),
  };
}

/** @type {(box: HTMLElement) => boolean} */
export const spills = (box) => box.scrollWidth > box.clientWidth + 1;

/** @type {(slide: HTMLElement) => boolean} */
export const isTooTall = (slide) => contentOf(slide).offsetHeight > roomIn(slide).height;

/** @type {(slide: HTMLElement) => boolean} */
export const isTooWide = (slide) => [contentOf(slide), ...all(".scroll, .column", contentOf(slide))].some(spills);

/** @type {(slide: HTMLElement, ...content: Node[]) => HTMLElement} Adds one like it, to go on in. */
export function continuation(slide, ...content) {
  const next = /** @type {HTMLElement} */ (slide.cloneNode(false));
  const body = make("div", "slide-body", make("div", "slide-content", ...content));
  next.append(...all(":scope > .slide-head", slide).map(copyOf), body, ...all(":scope > .notes", slide).map(copyOf));
  slide.after(next);
  return next;
}
