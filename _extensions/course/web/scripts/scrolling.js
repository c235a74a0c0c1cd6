// Wide things scroll in their own box. A box is a stop for the Tab key only while it overflows.

import { all } from "./dom.js";

function fitBox(box) {
  if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  else box.removeAttribute("tabindex");
}

// A formula within a sentence breaks at its signs; one with none may still be wider than a phone.
function fitInlineMaths() {
  const formulas = all(".math.inline");
  const room = (formula) => formula.closest("p, li, dd, td, div").clientWidth;
  const tooWide = formulas.map((formula) => all(".katex-base", formula).some((part) => part.offsetWidth > room(formula)));
  formulas.forEach((formula, index) => {
    formula.classList.toggle("too-wide", tooWide[index]);
    if (tooWide[index]) formula.tabIndex = 0;
    else formula.removeAttribute("tabindex");
  });
}

export function startScrolling() {
  const boxes = all("article .scroll");
  const fit = () => {
    fitInlineMaths();
    boxes.filter((box) => box.clientWidth).forEach(fitBox);
  };
  // The article changes size with the window, and when a tab or an answer opens.
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(document.querySelector("article"));
  document.fonts.addEventListener("loadingdone", fit);
}
