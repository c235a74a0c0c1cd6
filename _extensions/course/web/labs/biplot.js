// Any two components: compare two arrows with their correlation, or open one score term by term.
import { choice, menu, slider, switches } from "./kit/controls.js";
import { box, fill, html } from "./kit/dom.js";
import { labelTips } from "./kit/labels.js";
import { keepLast } from "./kit/motion.js";
import { nearest, Plot } from "./kit/plot.js";
import { fromMiddle, howToUse, live, remark, table, tiles } from "./kit/readouts.js";

export default function biplot(lab) {
  const { data, words } = lab;
  const rows = [...data.membership.keys()];
  // Scores are these products added up, which is lighter to send than the scores themselves.
  const standard = data.columns.map(({ levels, picks }) => picks.map((pick) => levels[pick]));
  const terms = (row, component) => standard.map((z, j) => z[row] * data.loadings[component][j]);
  const scores = data.components.map((_, m) => rows.map((row) => sum(terms(row, m))));
  const ranking = keepLast((m) => [...rows].sort((a, b) => scores[m][a] - scores[m][b]));
  const [first, second] = data.firstPair;
  lab.state = {
    across: 0, up: 1, scaled: 1, first, second,
    shown: data.groups.map(() => true),
    row: ranking(0).at(-1),
    // The slider's place follows the student, who stays the same when the axis changes.
    get rank() {
      return ranking(this.across).indexOf(this.row);
    },
    set rank(place) {
      this.row = ranking(this.across)[place];
    },
  };

  const pair = (state) => comparison(lab, state);
  const student = ({ row, across }) => ({
    row: row + 1,
    group: data.groups[data.membership[row]].name,
    component: data.components[across],
    score: lab.number(scores[across][row], 3),
  });
  lab.describe = () =>
    [fill(words.state, pair(lab.state)), pair(lab.state).verdict,
      fill(words.student_state, student(lab.state))].join(" ");

  const who = () => fill(words.who, student(lab.state));
  const panels = [
    box("panel",
      html("p", { class: "lab-heading" }, words.compare),
      box("pair",
        menu(lab, "first", words.first, data.variables, "second"),
        menu(lab, "second", words.second, data.variables, "first"),
      ),
      tiles(lab, ["angle", "cosine", "correlation"], pair),
      live(lab, "p", { class: "lab-note" }, (state) => fill(words.communalities, pair(state))),
      remark(lab, (state) => pair(state).verdict),
    ),
    box("panel",
      html("p", { class: "lab-heading" }, words.open),
      slider(lab, "rank", words.student, who, rows.length),
      termsTable(lab, standard, terms, student),
    ),
  ];
  lab.show(
    box("row",
      box("pair",
        menu(lab, "across", words.across, data.components, "up"),
        menu(lab, "up", words.up, data.components, "across"),
      ),
      choice(lab, "scaled", words.arrows, [words.unit, words.scaled]),
    ),
    box("stack", picture(lab, scores), switches(lab, "shown", words.groups, data.groups)),
    howToUse(lab),
    ...(lab.isProjected ? [oneAtATime(lab, panels)] : []),
    box("halves", panels),
  );
}

/** A slide has room for one of the two panels. */
function oneAtATime(lab, panels) {
  const { compare, open } = lab.words;
  lab.state.panel = 0;
  lab.onDraw(({ panel }) => panels.forEach((node, position) => (node.hidden = position !== panel)));
  return choice(lab, "panel", `${compare} / ${open}`, [compare, open]);
}

const sum = (values) => values.reduce((a, b) => a + b);
const pairKey = (a, b) => `${Math.min(a, b)},${Math.max(a, b)}`;

function comparison({ data, words }, { across, up, scaled, first, second }) {
  const view = data.planes[pairKey(across, up)];
  const [angle, cosine, verdict] = view.pairs[scaled][pairKey(first, second)];
  return {
    angle, cosine,
    verdict: words[verdict],
    correlation: data.correlations[first][second],
    first: data.variables[first],
    second: data.variables[second],
    first_share: view.communalities[first],
    second_share: view.communalities[second],
  };
}

function picture(lab, scores) {
  const { data } = lab;
  const plot = new Plot(lab, "large", lab.words.picture);
  // Arrows times √λ go with scores over √λ, or projecting a point on an arrow would mislead.
  const points = keepLast((across, up, scaled) =>
    [across, up].map((m) => (scaled ? scores[m].map((z) => z * data.scoreFactors[m]) : scores[m])),
  );
  plot.onTap((x, y) => {
    const { across, up, scaled, shown, row } = lab.state;
    const visible = (i) => shown[data.membership[i]];
    lab.set({ row: nearest(points(across, up, scaled), x, y, visible) ?? row });
  });
  lab.onDraw(({ across, up, scaled, first, second, shown, row }) => {
    const axes = scaled ? data.scaledAxes : data.axes;
    const [xAxis, yAxis] = [axes[across], axes[up]];
    // Arrows have a scale of their own: the circle is length 1, and always fits.
    const radius = 0.33 * Math.max(xAxis.max - xAxis.min, yAxis.max - yAxis.min);
    const widen = (axis) => ({
      ...axis, min: Math.min(axis.min, -1.04 * radius), max: Math.max(axis.max, 1.04 * radius),
    });
    plot.frame(widen(xAxis), widen(yAxis), { equal: true, left: 36 });
    const look = { radius: plot.width < 420 ? 1.7 : 2.3, opacity: 0.42, shown };
    plot.cloud(points(across, up, scaled), data.membership, data.groups, look);
    plot.path(plot.circle([0, 0], radius * plot.unit), "reference");

    const ends = scaled ? data.scaledLoadings : data.loadings;
    const tips = data.variables.map((text, j) => ({
      text,
      x: plot.x(ends[across][j] * radius),
      y: plot.y(ends[up][j] * radius),
      style: j === first || j === second ? "picked" : "",
    }));
    plot.path(wedge(plot, tips[first], tips[second]), "wedge");
    const outlines = tips.map((tip) => arrow(plot, tip));
    plot.path(outlines.join(""), "casing");
    tips.forEach((tip, j) => tip.style || plot.path(outlines[j], "arrow"));
    plot.path(outlines[first] + outlines[second], "arrow picked");
    const [x, y] = points(across, up, scaled).map((places) => places[row]);
    plot.path(plot.through([x, y], [x, 0]), "drop");
    plot.path(plot.circle([x, y], 6), "ring");
    labelTips(plot, tips);
  });
  return plot.node;
}

const heading = (plot, tip) => Math.atan2(tip.y - plot.y(0), tip.x - plot.x(0));
const step = (x, y, angle, far) => `${x + far * Math.cos(angle)} ${y + far * Math.sin(angle)}`;

function arrow(plot, tip) {
  const barb = (side) => step(tip.x, tip.y, heading(plot, tip) + side * 0.42, -7);
  return `${plot.through([0, 0])}L${tip.x} ${tip.y}M${barb(1)}L${tip.x} ${tip.y}L${barb(-1)}`;
}

/** The angle between two arrows, as a slice. */
function wedge(plot, first, second) {
  const [from, to] = [heading(plot, first), heading(plot, second)];
  const rim = (angle) => step(plot.x(0), plot.y(0), angle, 30);
  return `${plot.through([0, 0])}L${rim(from)}A30 30 0 0 ${+(Math.sin(to - from) > 0)} ${rim(to)}z`;
}

function termsTable(lab, standard, terms, student) {
  const { data, words } = lab;
  const term = (j, { row, across }) => terms(row, across)[j];
  const largest = ({ row, across }) => Math.max(1, ...terms(row, across).map(Math.abs));
  const columns = [
    { title: words.z, width: 3.4, text: (j, { row }) => lab.number(standard[j][row]) },
    { title: words.loading, width: 4.1, text: (j, { across }) => data.loadingTexts[across][j] },
    {
      title: words.term,
      style: "lab-signed",
      text: (j, state) => lab.number(term(j, state), 3),
      span: (j, state) => fromMiddle(term(j, state), largest(state)),
    },
  ];
  const footer = [
    live(lab, "th", { scope: "row", colspan: 3 }, (state) => fill(words.sum, student(state))),
    html("td", {}, box("cell",
      live(lab, "span", { class: "lab-figures", "data-shows": "score" }, (s) => student(s).score),
    )),
  ];
  return table(lab, data.variables, columns, { title: words.variable, footer });
}
