// Buttons for a mouse or a finger. They show while the pointer moves, or when one has the focus.

import { all, one } from "./parts.js";
import { openSpeakerView } from "./speaker.js";

const SHOWN_MS = 2000;

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  previous: () => Reveal.prev(),
  next: () => Reveal.next(),
  notes: openSpeakerView,
  "full-screen": () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.(),
};

export function startTools() {
  const tools = one(".deck-tools");
  for (const button of all("button", tools)) {
    button.addEventListener("click", ({ detail }) => {
      // After a click, Space must turn the slide, and not press the button again.
      if (detail) button.blur();
      ACTIONS[button.getAttribute("name") ?? ""]();
    });
  }
  let timer = 0;
  /** @param {PointerEvent} event */
  function show({ target }) {
    // Never over a lab that is being used.
    if (target instanceof Element && target.closest(".intact")) return;
    tools.classList.add("shown");
    clearTimeout(timer);
    timer = window.setTimeout(() => tools.classList.remove("shown"), SHOWN_MS);
  }
  addEventListener("pointermove", show);
  addEventListener("pointerdown", show);
}
