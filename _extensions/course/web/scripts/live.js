// What is too heavy or too foreign to load with the page: plots, videos, frames, remote pictures.

import { load, loadScript } from "./load.js";

/** @typedef {{data: object[], layout?: Record<string, unknown>, frames?: object[], config?: object}} Figure */
/** @typedef {{newPlot(where: Element, figure: Figure): Promise<unknown>}} Plotly */

/** Its description stays if it cannot be drawn, and is its name for a screen reader if it can.
 * @param {HTMLElement} mount */
async function drawPlot(mount) {
  const { library = "", file = "" } = mount.dataset;
  /** @type {[Figure, unknown]} */
  const [figure] = await Promise.all([load(file), loadScript(library)]);
  /** @type {Plotly} */
  const plotly = Reflect.get(window, "Plotly");
  const plot = document.createElement("div");
  mount.append(plot);
  // The column decides the width, so that a phone shows all of it.
  const layout = { ...figure.layout, width: undefined, height: undefined, autosize: true };
  const config = { ...figure.config, responsive: true, displaylogo: false };
  mount.classList.add("drawn");
  await plotly.newPlot(plot, { ...figure, layout, config });
}

/** @param {HTMLAnchorElement} link */
function embedded(link) {
  const { embed, player, name } = link.dataset;
  const title = name || link.textContent || "";
  if (embed === "picture") return Object.assign(new Image(), { src: link.href, alt: title });
  if (embed === "frame") {
    const frame = document.createElement("iframe");
    const allow = "fullscreen; picture-in-picture; encrypted-media";
    return Object.assign(frame, { src: player ?? link.href, title, allow });
  }
  const media = document.createElement(embed === "audio" ? "audio" : "video");
  return Object.assign(media, { src: link.href, title, controls: true, autoplay: true });
}

export function startLive() {
  for (const link of document.querySelectorAll("a.live")) {
    if (!(link instanceof HTMLAnchorElement)) continue;
    link.addEventListener(
      "click",
      (click) => {
        if (click.ctrlKey || click.metaKey || click.shiftKey) return;
        click.preventDefault();
        const thing = embedded(link);
        thing.className = "embedded";
        // The link stays, as a way out where the other site refuses to be shown in a frame.
        link.before(thing);
        link.classList.add("loaded");
      },
      { once: true },
    );
  }
  const watcher = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (!isIntersecting || !(target instanceof HTMLElement)) continue;
        watcher.unobserve(target);
        drawPlot(target).catch(() => target.classList.remove("drawn"));
      }
    },
    { rootMargin: "200px" },
  );
  for (const mount of document.querySelectorAll(".plot-mount")) watcher.observe(mount);
}
