// The slides as the build wrote them, and the pages that they make on a screen of some shape.

import { fit } from "./fit.js";
import { all, make, one } from "./parts.js";

const INTACT = ".intact:not(.intact *)";

/** Takes the slides out of the document. The function that it returns lays them out, as often as needed. */
export function takeSlides() {
  const holder = one(".slides");
  const sources = all(":scope > section", holder).map((section) => {
    section.append(...all(".slide-content .notes", section));
    // A lab keeps its state by being moved, never copied.
    const intact = all(INTACT, section);
    for (const each of intact) each.replaceWith(make("div", "intact"));
    section.remove();
    return { section, intact };
  });

  return () => {
    holder.replaceChildren();
    for (const { section, intact } of sources) {
      const first = /** @type {HTMLElement} */ (section.cloneNode(true));
      for (const [at, place] of all(INTACT, first).entries()) place.replaceWith(intact[at]);
      holder.append(first);
      /** @type {Element | null} */
      let slide = first;
      for (let part = 1; slide instanceof HTMLElement; part++, slide = slide.nextElementSibling) {
        slide.id = part > 1 ? `${section.id}-${part}` : section.id;
        slide.dataset.source = section.id;
        fit(slide);
      }
    }
    for (const [at, slide] of all(":scope > section", holder).entries()) {
      slide.querySelector(".slide-head")?.setAttribute("data-page", `${at + 1}`);
    }
  };
}
