// A plot measured in screen pixels, so that its text is as large on a phone as anywhere else.
// Clouds go on a canvas, and everything else in an SVG above it.
import { box, html, svg } from "./dom.js";
import { followDrag } from "./drag.js";
import { stamp } from "./markers.js";
import { keepLast } from "./motion.js";

const TICK_GAP = { x: 21, y: 18 };
const PROJECTED_DENSITY = 3;

export class Plot {
  #canvas = html("canvas");
  #marks = svg("svg");

  /** Its shape comes from the class `lab-NAME`, so that the space is there before it is drawn. */
  constructor(lab, name, description) {
    this.lab = lab;
    this.node = box(`plot lab-${name}`, this.#canvas, this.#marks);
    this.node.setAttribute("role", "img");
    this.node.setAttribute("aria-label", description);
  }

  /** Starts a drawing. An axis is {min, max, ticks, title}; `equal` keeps angles true. */
  frame(xAxis, yAxis, { equal = false, left = 40, grid = "xy" } = {}) {
    const { clientWidth: width, clientHeight: height } = this.node;
    const bare = !xAxis.ticks;
    const area = bare
      ? { left: 1, top: 1, right: width - 1, bottom: height - 1 }
      : { left, top: 8, right: width - 12, bottom: height - 36 };
    const [wide, tall] = [area.right - area.left, area.bottom - area.top];
    let [xUnit, yUnit] = [wide / (xAxis.max - xAxis.min), tall / (yAxis.max - yAxis.min)];
    if (equal) xUnit = yUnit = Math.min(xUnit, yUnit);
    const xZero = area.left + wide / 2 - (xUnit * (xAxis.min + xAxis.max)) / 2;
    const yZero = area.top + tall / 2 + (yUnit * (yAxis.min + yAxis.max)) / 2;
    Object.assign(this, { area, width, height, unit: xUnit });
    this.x = (value) => xZero + value * xUnit;
    this.y = (value) => yZero - value * yUnit;
    this.valueAt = (x, y) => [(x - xZero) / xUnit, (yZero - y) / yUnit];
    this.#marks.replaceChildren();
    if (!bare) this.#axes(xAxis, yAxis, grid, { x: xUnit, y: yUnit });
    // An inner svg clips what it holds to the plotting area.
    const window = { x: area.left, y: area.top, width: wide, height: tall };
    this.clipped = this.add("svg", { ...window, viewBox: Object.values(window).join(" ") });
  }

  #axes(xAxis, yAxis, grid, units) {
    const { left, right, top, bottom } = this.area;
    for (const [value, text] of spaced(xAxis.ticks, TICK_GAP.x / units.x)) {
      const x = this.x(value);
      if (x < left - 1 || x > right + 1) continue;
      if (grid.includes("x")) this.path(`M${x} ${top}V${bottom}`, value ? "grid" : "zero");
      this.text(x, bottom + 11, text, "tick");
    }
    for (const [value, text] of spaced(yAxis.ticks, TICK_GAP.y / units.y)) {
      const y = this.y(value);
      if (y < top - 1 || y > bottom + 1) continue;
      if (grid.includes("y")) this.path(`M${left} ${y}H${right}`, value ? "grid" : "zero");
      this.text(left - 5, y, text, "tick end");
    }
    this.text((left + right) / 2, bottom + 28, xAxis.title, "name");
    const upright = `translate(7 ${(top + bottom) / 2}) rotate(-90)`;
    this.text(0, 0, yAxis.title, "name").setAttribute("transform", upright);
  }

  add(tag, attributes, parent = this.#marks) {
    return parent.appendChild(svg(tag, attributes));
  }

  path(d, style, parent) {
    return this.add("path", { d, class: classes(style) }, parent);
  }

  text(x, y, text, style = "") {
    const node = this.add("text", { x, y, class: classes(style) });
    node.textContent = text;
    return node;
  }

  /** Path data through points given in the axes' units. */
  through(...points) {
    return "M" + points.map(([x, y]) => `${this.x(x).toFixed(1)} ${this.y(y).toFixed(1)}`).join("L");
  }

  /** Path data for a circle at a point in the axes' units, with a radius in pixels. */
  circle(point, radius) {
    const arc = `a${radius} ${radius} 0 0 0`;
    return `${this.through(point)}m${-radius} 0${arc} ${2 * radius} 0${arc} ${-2 * radius} 0`;
  }

  /** One bar for each value, at 0, 1, 2… from `first`; `styleOf` takes the bar's place. */
  bars(values, first, styleOf) {
    values.forEach((value, i) => {
      const [from, to] = [first + i - 0.36, first + i + 0.36];
      const corners = [[from, 0], [from, value], [to, value], [to, 0]];
      this.path(this.through(...corners), styleOf(first + i));
    });
  }

  /** Points [xs, ys], each with its group's style. It is repainted only when something changed. */
  cloud(points, membership, styles, { radius, opacity, shown }) {
    const view = [this.width, this.height, this.x(0), this.y(0), this.unit, this.lab.theme].join();
    this.#paint(points, membership, styles, radius, opacity, shown, view);
  }

  #paint = keepLast(([xs, ys], membership, styles, radius, opacity, shown) => {
    const density = this.lab.isProjected ? PROJECTED_DENSITY : Math.min(devicePixelRatio, 2);
    this.#canvas.width = this.width * density;
    this.#canvas.height = this.height * density;
    const pen = this.#canvas.getContext("2d");
    const stamps = styles.map((s) => stamp(s.marker, this.lab.tone(s.colour), radius * density));
    const half = stamps[0].width / 2;
    pen.globalAlpha = opacity;
    membership.forEach((group, i) => {
      if (shown && !shown[group]) return;
      const [x, y] = [this.x(xs[i]) * density, this.y(ys[i]) * density];
      pen.drawImage(stamps[group], Math.round(x - half), Math.round(y - half));
    });
  });

  #pointed(event) {
    const { left, top, width } = this.node.getBoundingClientRect();
    const scale = this.lab.isProjected ? width / this.node.offsetWidth : 1;
    return this.valueAt((event.clientX - left) / scale, (event.clientY - top) / scale);
  }

  /** Calls back with the point tapped or clicked, in the axes' units. */
  onTap(callback) {
    this.node.classList.add("lab-tappable");
    this.node.addEventListener("click", (event) => callback(...this.#pointed(event)));
  }

  /** As `onTap`, and all along a drag. */
  onDrag(callback) {
    this.onTap(callback);
    this.node.classList.add("lab-draggable");
    followDrag(this.node, () => (event) => callback(...this.#pointed(event)));
  }

  /** A knob that a finger can drag any way. Returns the function that places it. */
  handle() {
    const knob = this.node.appendChild(box("handle"));
    return (x, y) => (knob.style.translate = `${this.x(x)}px ${this.y(y)}px`);
  }
}

/** The point of [xs, ys] closest to (x, y), among those allowed. */
export function nearest([xs, ys], x, y, allowed = () => true) {
  let [best, least] = [undefined, Infinity];
  for (let i = 0; i < xs.length; i++) {
    const distance = Math.hypot(xs[i] - x, ys[i] - y);
    if (distance < least && allowed(i)) [best, least] = [i, distance];
  }
  return best;
}

export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

const classes = (style) => style.replace(/\S+/g, "mark-$&");

/** Every tick, or every second or third, so that their labels have room. */
function spaced(ticks, room) {
  const step = ticks.length > 1 ? ticks[1][0] - ticks[0][0] : room;
  const every = Math.ceil(room / step - 1e-9);
  return ticks.filter(([value]) => Math.round(value / step) % every === 0);
}
