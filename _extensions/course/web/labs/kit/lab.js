import { html } from "./dom.js";

const QUIET_MS = 350;

/** One live lab: its state, and the painters that redraw it at most once a frame. */
export class Lab {
  #painters = [];
  #frame = 0;
  #speech = 0;
  #status = html("p", { class: "lab-unseen", role: "status" });
  state = {};
  /** Whether it is on a slide, which is enlarged to fill the screen. */
  isProjected = false;
  /** The state as a sentence, for a screen reader. */
  describe = () => "";

  constructor(data) {
    this.data = data;
    this.words = data.words;
    this.root = html("div", { class: "lab-live", "data-lab": data.name }, this.#status);
    new MutationObserver(() => this.draw()).observe(document.documentElement, {
      attributeFilter: ["data-theme"],
    });
  }

  /** Lays the lab out; it is drawn as soon as it has a width, and again when that changes. */
  show(...parts) {
    this.#status.before(...parts);
    let width;
    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width !== width) this.redraw();
      width = contentRect.width;
    }).observe(this.root);
    document.fonts.ready.then(() => this.redraw());
  }

  onDraw(painter) {
    this.#painters.push(painter);
  }

  /** Changes the state. It is spoken once the reader pauses, and not while the lab animates. */
  set(changes) {
    Object.assign(this.state, changes);
    this.redraw();
    clearTimeout(this.#speech);
    this.#speech = setTimeout(() => (this.#status.textContent = this.describe()), QUIET_MS);
  }

  redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.draw();
    });
  }

  draw() {
    if (!this.root.offsetWidth) return;
    const dark = document.documentElement.dataset.theme === "dark";
    this.theme = dark ? "dark" : "light";
    for (const [name, colour] of Object.entries(this.data.palette)) {
      this.root.style.setProperty(`--lab-${name}`, this.tone(colour));
    }
    for (const painter of this.#painters) painter(this.state);
  }

  /** The current theme's version of a colour from the data. */
  tone(colour) {
    return colour[this.theme];
  }

  /** For the few numbers that have too many cases to come ready-made from Python. */
  number(value, digits = 2) {
    const text = Math.abs(value).toFixed(digits);
    return (value < 0 && Number(text) ? "−" : "") + text.replace(".", this.data.decimalMark);
  }
}
