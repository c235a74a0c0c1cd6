import { clamp } from "./plot.js";

const HEIGHT = 15;
const DISTANCES = [4, 14, 28, 44, 62, 84, 110];
// For each pixel that a name lacks of being a line's height nearer to its own tip than to a rival.
const MISLEADING_COST = 3;
const TURNS = [0, 0.35, -0.35, 0.7, -0.7, 1.1, -1.1, 1.6, -1.6, 2.2, -2.2, Math.PI];

/**
 * Names the tips of arrows that leave the origin, each at the nearest free spot, with a thin
 * leader when that is far. A tip is {x, y, text, style}, in pixels.
 */
export function labelTips(plot, tips) {
  const origin = { x: plot.x(0), y: plot.y(0) };
  const nodes = tips.map((tip) => plot.text(0, 0, tip.text, `halo ${tip.style}`));
  const widths = nodes.map((node) => node.getComputedTextLength() + 4);
  const taken = tips.flatMap((tip) =>
    [0.25, 0.5, 0.75, 1].map((along) => ({
      x: origin.x + (tip.x - origin.x) * along,
      y: origin.y + (tip.y - origin.y) * along,
      width: 3,
      height: 3,
    })),
  );
  const reach = (tip) => Math.hypot(tip.x - origin.x, tip.y - origin.y);
  for (const i of [...tips.keys()].sort((a, b) => reach(tips[b]) - reach(tips[a]))) {
    const tip = tips[i];
    const heading = Math.atan2(tip.y - origin.y, tip.x - origin.x);
    const spots = candidates(tip, heading, widths[i], plot.area, tips);
    const spot = spots.find((s) => !taken.some((other) => overlap(s, other))) ?? spots[0];
    taken.push(spot);
    nodes[i].setAttribute("x", spot.x);
    nodes[i].setAttribute("y", spot.y);
    if (gap(spot, tip) > 9) {
      const [x, y] = edge(spot, tip);
      plot.path(`M${tip.x} ${tip.y}L${x} ${y}`, "leader", plot.clipped);
    }
  }
}

function candidates(tip, heading, width, area, tips) {
  // Tips that all but coincide cannot be told apart by where their names go.
  const rivals = tips.filter(({ x, y }) => Math.hypot(x - tip.x, y - tip.y) > HEIGHT);
  const spots = DISTANCES.flatMap((distance) =>
    TURNS.map((turn) => {
      const [cos, sin] = [Math.cos(heading + turn), Math.sin(heading + turn)];
      const x = tip.x + distance * cos + (clamp(2 * cos, -1, 1) * width) / 2;
      const y = tip.y + (distance + HEIGHT / 2) * sin;
      const spot = {
        x: clamp(x, area.left + width / 2, area.right - width / 2),
        y: clamp(y, area.top + HEIGHT / 2, area.bottom - HEIGHT / 2),
        width,
        height: HEIGHT,
      };
      const lead = Math.min(...rivals.map((rival) => gap(spot, rival))) - gap(spot, tip);
      const misleading = Math.max(0, HEIGHT - lead);
      return { ...spot, cost: distance + 14 * Math.abs(turn) + MISLEADING_COST * misleading };
    }),
  );
  return spots.sort((a, b) => a.cost - b.cost);
}

/** The point of a name that is closest to a tip. */
const edge = (spot, tip) => [
  clamp(tip.x, spot.x - spot.width / 2, spot.x + spot.width / 2),
  clamp(tip.y, spot.y - HEIGHT / 3, spot.y + HEIGHT / 3),
];

function gap(spot, tip) {
  const [x, y] = edge(spot, tip);
  return Math.hypot(x - tip.x, y - tip.y);
}

const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;
