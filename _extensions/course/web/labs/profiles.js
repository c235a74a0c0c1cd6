// K-means on the first M scores: how the profiles, their rates and the silhouette follow k and M.
import { slider } from "./kit/controls.js";
import { box, fill, html } from "./kit/dom.js";
import { swatch } from "./kit/markers.js";
import { keepLast } from "./kit/motion.js";
import { clamp, Plot } from "./kit/plot.js";
import { howToUse, table, tiles } from "./kit/readouts.js";

export default function profiles(lab) {
  const { data, words } = lab;
  lab.state = { k: data.usualK, m: data.usualM };
  const found = () => data.clusterings[lab.state.k][lab.state.m];
  const reading = ({ k, m }) => ({
    k: data.ks[k],
    m: data.ms[m],
    silhouette: found().silhouette,
    kept: data.kept[m],
    sizes: found().sizes.join("; "),
    rates: found().rateTexts.join("; "),
  });
  lab.describe = () => fill(words.state, reading(lab.state));

  const plot = new Plot(lab, "squat", words.picture);
  const membership = keepLast((digits) => Array.from(digits, Number));
  lab.onDraw(() => {
    plot.frame(data.x, data.y, { equal: true, left: 36 });
    const look = { radius: plot.width < 340 ? 2 : 2.4, opacity: 0.7 };
    plot.cloud(data.points, membership(found().membership), data.groups, look);
    found().centres.forEach((centre, profile) => {
      plot.path(plot.circle(centre, 10), "badge");
      plot.text(plot.x(centre[0]), plot.y(centre[1]), profile + 1, "strong");
    });
  });

  const headings = data.groups.map((style) => html("span", {}, swatch(lab, style), style.name));
  const columns = [
    { title: words.size, width: 4.5, text: (profile) => found().sizes[profile] },
    {
      title: words.rate,
      style: "lab-rate",
      text: (profile) => found().rateTexts[profile],
      span: (profile) => [0, found().rates[profile]],
      mark: () => data.overall,
    },
  ];
  const count = () => found().sizes.length;
  lab.show(
    box("beside",
      box("stack",
        plot.node,
        box("pair", slider(lab, "k", words.k, data.ks), slider(lab, "m", words.m, data.ms)),
      ),
      box("stack",
        tiles(lab, ["silhouette", "kept"], reading),
        box("roomy", table(lab, headings, columns, { title: words.profile, width: 3.6, count })),
        silhouettes(lab),
      ),
    ),
    howToUse(lab),
  );
}

/** The silhouette of every k at the current M. */
function silhouettes(lab) {
  const { data } = lab;
  const plot = new Plot(lab, "strip", lab.words.silhouettes);
  const fewest = data.kAxis.ticks[0][0];
  plot.onDrag((x) => lab.set({ k: clamp(Math.round(x) - fewest, 0, data.ks.length - 1) }));
  lab.onDraw(({ k, m }) => {
    const results = data.clusterings.map((byM) => byM[m]);
    plot.frame(data.kAxis, data.silhouetteAxis, { grid: "y", left: 20 });
    const widths = results.map(({ width }) => width);
    plot.bars(widths, fewest, (place) => (place - fewest === k ? "kept-bar" : "idle-bar"));
    results.forEach(({ width, silhouette }, i) =>
      plot.text(plot.x(fewest + i), plot.y(width) - 9, silhouette));
  });
  return plot.node;
}
