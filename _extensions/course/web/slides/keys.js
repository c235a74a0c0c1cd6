// A control that has the focus keeps the keys that it uses. A clicker's keys always turn the slides.

const CLICKER = { PageDown: () => Reveal.next(), PageUp: () => Reveal.prev() };
const TAKES_KEYS = "input, select, textarea, [contenteditable], .intact [tabindex]";

/** @param {KeyboardEvent} event Whether reveal.js may act on it. */
export function isForTheDeck({ target, key }) {
  if (!(target instanceof Element)) return true;
  const presses = (key === " " || key === "Enter") && target.closest("button, summary");
  return !presses && !target.closest(TAKES_KEYS);
}

/** Escape, too, gives the keys back to the deck. */
export function followClicker() {
  /** @param {KeyboardEvent} event */
  function pressed(event) {
    const control = event.target instanceof HTMLElement && event.target.closest(TAKES_KEYS) ? event.target : null;
    const turn = CLICKER[/** @type {keyof typeof CLICKER} */ (event.key)];
    if (!control || event.ctrlKey || event.metaKey || !(turn || event.key === "Escape")) return;
    event.preventDefault();
    event.stopPropagation();
    control.blur();
    turn?.();
  }
  addEventListener("keydown", pressed, { capture: true });
}
