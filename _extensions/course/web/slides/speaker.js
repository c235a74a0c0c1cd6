// The speaker's window: the notes, this slide and the next, and the time. This page writes it
// directly, so it needs no server and shows the very slides that the room sees.

import { all, copyOf, make, one, word } from "./parts.js";

const PREVIEW_WIDTH = 400;
const BACK = ["ArrowLeft", "ArrowUp", "PageUp"];
const ON = ["ArrowRight", "ArrowDown", "PageDown", " "];

/** @type {Window | null} */
let view = null;

export function openSpeakerView() {
  if (view && !view.closed) return view.focus();
  view = window.open("", "", "popup,width=1100,height=700");
  if (!view) return alert(word("blocked"));
  const page = view.document;
  page.open();
  page.write("<!doctype html>");
  page.close();
  page.documentElement.lang = document.documentElement.lang;
  const base = Object.assign(page.createElement("base"), { href: document.baseURI, target: "_blank" });
  page.head.append(base, ...all("head > :is(link[rel=stylesheet], style)").map(copyOf));
  page.title = `${word("notes")} · ${document.title}`;
  const clock = make("p", "clock", "0:00");
  page.body.className = "speaker";
  page.body.append(make("div", "previews"), make("div", "", clock, make("div", "spoken")));

  const began = Date.now();
  view.setInterval(() => {
    const seconds = Math.round((Date.now() - began) / 1000);
    clock.textContent = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
  }, 1000);
  view.addEventListener("keydown", (event) => {
    if (![...ON, ...BACK].includes(event.key)) return;
    event.preventDefault();
    if (ON.includes(event.key)) Reveal.next();
    else Reveal.prev();
  });
  addEventListener("pagehide", () => view?.close());
  updateSpeakerView();
}

export function updateSpeakerView() {
  if (!view || view.closed) return;
  const slide = Reveal.getCurrentSlide();
  const waiting = all(".fragment:not(.visible)", slide).length;
  const next = waiting ? slide : slide.nextElementSibling;
  const shown = all(".fragment.visible", slide).length;
  one(".previews", view.document).replaceChildren(
    ...preview(word("now"), slide, shown),
    ...(next instanceof HTMLElement ? preview(word("coming"), next, waiting ? shown + 1 : 0) : []),
  );
  const notes = all(":scope > .notes, .lab-how", slide).map((each) => make("div", "", ...copyOf(each).childNodes));
  one(".spoken", view.document).replaceChildren(...(notes.length ? notes : [word("no-notes")]));
  view.scrollTo(0, 0);
}

/** @type {(name: string, slide: HTMLElement, steps: number) => HTMLElement[]} */
function preview(name, slide, steps) {
  const copy = copyOf(slide);
  copy.hidden = false;
  for (const [at, step] of all(".fragment", copy).entries()) step.style.visibility = at < steps ? "visible" : "hidden";
  const frame = make("div", "slides", copy);
  frame.inert = true;
  const { offsetWidth: width, offsetHeight: height } = slide;
  frame.style.cssText = `--width: ${width}px; --height: ${height}px; zoom: ${PREVIEW_WIDTH / width}`;
  return [make("p", "eyebrow", name), frame];
}
