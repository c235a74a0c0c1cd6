// The cloud and its plane in 3D. Plotly is large, so the still picture stays until it is asked for.
import { button, slider } from "./kit/controls.js";
import { box, fill, html } from "./kit/dom.js";
import { followDrag } from "./kit/drag.js";
import { keepLast } from "./kit/motion.js";
import { clamp } from "./kit/plot.js";
import { howToUse, legend, remark } from "./kit/readouts.js";

const RADIANS = Math.PI / 180;
const NEAR = Math.cos(3 * RADIANS) ** 2;
const KEYS = { ArrowLeft: [5, 0], ArrowRight: [-5, 0], ArrowUp: [0, -5], ArrowDown: [0, 5] };

export default function plane(lab) {
  const { words } = lab;
  const status = html("p", { class: "lab-note", role: "status" }, words.weight);
  const ask = button(words.ask, async () => {
    if (!document.createElement("canvas").getContext("webgl")) {
      status.textContent = words.no_webgl;
      return;
    }
    ask.disabled = true;
    status.textContent = words.loading;
    try {
      if (!window.Plotly) await loadScript(lab.library);
    } catch {
      ask.disabled = false;
      status.textContent = words.not_loaded;
      return;
    }
    offer.remove();
    open(lab);
  });
  ask.classList.add("lab-primary");
  const offer = box("offer", ask, status);
  lab.root.prepend(offer);
  return { keepsStill: true };
}

const loadScript = (src) =>
  new Promise((onload, onerror) => document.head.append(html("script", { src, onload, onerror })));

function open(lab) {
  const { data, words } = lab;
  // Both are sliders' positions: `tilt` counts from straight below.
  const look = ([turn, tilt]) => ({
    turn: (Math.round(turn) + 720) % 360,
    tilt: clamp(Math.round(tilt), -data.steepest, data.steepest) + data.steepest,
  });
  const angles = () => [lab.state.turn, lab.state.tilt - data.steepest];
  lab.state = look(data.views.start);
  const verdict = () => {
    const facing = dot(eye(...angles()), eye(...data.views.face)) ** 2;
    if (facing > NEAR) return words.face_remark;
    return facing < 1 - NEAR ? words.edge_remark : words.free_remark;
  };
  lab.describe = () => {
    const said = { turn: data.turns[lab.state.turn], tilt: data.tilts[lab.state.tilt] };
    return `${fill(words.state, said)} ${verdict()}`;
  };

  const onkeydown = (event) => {
    if (!(event.key in KEYS)) return;
    event.preventDefault();
    lab.set(look(angles().map((angle, i) => angle + KEYS[event.key][i])));
  };
  const scene = html("div", {
    class: "lab-scene", tabindex: 0, role: "img", "aria-label": words.picture, onkeydown,
  });
  // Plotly's own dragging would take over the page's scrolling, and leave the sliders behind.
  followDrag(scene, (press) => {
    const [turn, tilt] = angles();
    return ({ clientX, clientY }) =>
      lab.set(look([turn - (clientX - press.clientX) / 2, tilt + (clientY - press.clientY) / 2]));
  });
  const config = { displayModeBar: false, scrollZoom: false };
  const build = keepLast((theme, width, height) => {
    const { data: traces, layout } = structuredClone(data.figures[theme]);
    layout.font.family = getComputedStyle(scene).fontFamily;
    // Plotly fits the scene to the height alone, and on a phone the axes' names need the width.
    const shrink = Math.min(1, (0.88 * width) / height);
    for (const side of "xyz") layout.scene.aspectratio[side] *= shrink;
    return Plotly.newPlot(scene, traces, { ...layout, width, height }, config);
  });
  lab.onDraw(async () => {
    await build(lab.theme, scene.clientWidth, scene.clientHeight);
    const [x, y, z] = eye(...angles()).map((part) => 2 * part);
    Plotly.relayout(scene, { "scene.camera.eye": { x, y, z } });
  });
  lab.show(
    legend(lab, data.groups),
    scene,
    box("pair",
      slider(lab, "turn", words.turn, data.turns),
      slider(lab, "tilt", words.tilt, data.tilts),
    ),
    box("buttons",
      Object.entries(data.views).map(([name, view]) => button(words[name], () => lab.set(look(view)))),
    ),
    howToUse(lab),
    remark(lab, verdict),
  );
  lab.replaceStill();
  lab.draw();
  // On a slide it opens by itself, and must not take the arrow keys.
  if (!lab.isProjected) scene.focus({ preventScroll: true });
}

/** The direction from the cloud to the viewer. */
function eye(turn, tilt) {
  const [around, above] = [turn * RADIANS, tilt * RADIANS];
  return [Math.cos(above) * Math.cos(around), Math.cos(above) * Math.sin(around), Math.sin(above)];
}

const dot = (a, b) => a.reduce((total, part, i) => total + part * b[i], 0);
