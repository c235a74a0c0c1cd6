// Starts a deck: lays its slides out for the screen's shape, and hands them to reveal.js.

import { startLive } from "../scripts/live.js";
import { followClicker, isForTheDeck } from "./keys.js";
import { takeSlides } from "./pages.js";
import { all, one, word } from "./parts.js";
import { openSpeakerView, updateSpeakerView } from "./speaker.js";
import { startTools } from "./tools.js";

// Half of 1280×720 and of 1024×768. At twice its size, what was made for a page reads from afar.
const WIDE = { width: 640, height: 360 };
const NARROW = { width: 512, height: 384 };
const OPTIONS = {
  margin: 0,
  minScale: 0.1,
  maxScale: 20,
  center: false,
  controls: false,
  help: false,
  transition: "none",
  backgroundTransition: "none",
  scrollActivationWidth: null,
  postMessage: false,
  keyboardCondition: isForTheDeck,
};

const shapeOfScreen = () => (innerWidth > 1.5 * innerHeight ? WIDE : NARROW);
const printedPage = document.head.appendChild(document.createElement("style"));

/** @param {typeof WIDE} shape */
function takeShape({ width, height }) {
  document.documentElement.dataset.shape = width === WIDE.width ? "wide" : "narrow";
  printedPage.textContent = `:root { --width: ${width}px; --height: ${height}px; }
    @page { size: ${2 * width}px ${2 * height}px; margin: 0; }`;
}

function arrived() {
  const slide = Reveal.getCurrentSlide();
  // reveal.js would write the address from the page's <base>.
  history.replaceState(history.state, "", new URL(`#${slide.id}`, location.href));
  // On the page, a heavy lab waits to be asked for.
  for (const offer of all(".lab-offer button", slide)) offer.click();
  updateSpeakerView();
}

async function start() {
  // Any slide prints as it is, so reveal.js's own view for printing is not wanted.
  if (location.search.includes("print-pdf")) history.replaceState(null, "", location.href.replace(location.search, ""));
  let shape = shapeOfScreen();
  takeShape(shape);
  // Laying the text out is what asks for its fonts.
  one(".slides").getBoundingClientRect();
  await Promise.all([...document.fonts].filter(({ family }) => family.includes("Book")).map((face) => face.load()));
  await document.fonts.ready;
  for (const stage of all("[data-kind=stage] .intact")) {
    stage.dataset.preventSwipe = "";
    stage.style.setProperty("--only-live", JSON.stringify(word("only-live")));
  }
  startLive();
  const layOut = takeSlides();
  layOut();
  await Reveal.initialize({ ...OPTIONS, ...shape });

  for (const event of ["slidechanged", "fragmentshown", "fragmenthidden"]) Reveal.on(event, arrived);
  addEventListener("lab-started", arrived);
  Reveal.addKeyBinding({ keyCode: 83, key: "S" }, openSpeakerView);
  followClicker();
  startTools();
  arrived();

  addEventListener("resize", () => {
    if (shape === shapeOfScreen() || matchMedia("print").matches) return;
    const { source } = Reveal.getCurrentSlide().dataset;
    const step = Reveal.getIndices().f;
    shape = shapeOfScreen();
    Reveal.toggleOverview(false);
    takeShape(shape);
    layOut();
    Reveal.configure(shape);
    Reveal.slide(all(".slides > section").findIndex(({ id }) => id === source), 0, step);
    arrived();
  });
}

start();
