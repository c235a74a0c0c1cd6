// Brings each lab to life as it nears the screen. Until then, and in print, its still figure shows.
import { load } from "../scripts/load.js";
import biplot from "./biplot.js";
import { html } from "./kit/dom.js";
import { Lab } from "./kit/lab.js";
import neighbours from "./neighbours.js";
import plane from "./plane.js";
import profiles from "./profiles.js";
import reconstruction from "./reconstruction.js";
import scaling from "./scaling.js";
import turningLine from "./turning-line.js";

const LABS = {
  biplot, neighbours, plane, profiles, reconstruction, scaling, "turning-line": turningLine,
};

/** A built site keeps the data in a file of its own; stock Quarto keeps it inline. */
const dataOf = (mount) =>
  mount.dataset.file ? load(mount.dataset.file) : JSON.parse(mount.firstElementChild.textContent);

async function start(mount) {
  const lab = new Lab(await dataOf(mount));
  lab.isProjected = Boolean(mount.closest(".slides"));
  const picture = mount.closest(".lab")?.querySelector("img");
  // Once hidden, a picture that loads lazily would be missing from the printed page.
  picture?.setAttribute("loading", "eager");
  const still = picture?.closest("a, button") ?? picture;
  lab.library = mount.dataset.library ?? document.querySelector("script[data-lab-library]")?.src;
  lab.replaceStill = () => still?.classList.add("lab-still");
  // After the paragraph that may hold the picture, since a paragraph cannot hold the lab.
  (still?.closest("p") ?? still ?? mount).after(lab.root);
  try {
    if (!LABS[mount.dataset.lab](lab)?.keepsStill) lab.replaceStill();
    lab.draw();
    dispatchEvent(new Event("lab-started"));
  } catch (error) {
    lab.root.remove();
    still?.classList.remove("lab-still");
    throw error;
  }
}

// The margin lets the exchange happen before the reader gets there, so that nothing seen jumps.
const approach = { rootMargin: "600px 0px" };

function watch(mount) {
  const block = mount.closest(".lab") ?? mount;
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    start(mount).catch((error) => {
      block.classList.add("lab-failed");
      mount.append(html("p", { class: "lab-note", role: "status" }, mount.dataset.failure));
      console.error(error);
    });
  }, approach);
  observer.observe(block);
}

const watchAll = () => document.querySelectorAll(".lab-mount").forEach(watch);
if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", watchAll);
else watchAll();
