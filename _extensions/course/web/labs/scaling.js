// The two decisions: whether to standardise, and how many components to keep.
import { choice, menu, slider } from "./kit/controls.js";
import { box, fill } from "./kit/dom.js";
import { nearest, Plot } from "./kit/plot.js";
import { fromMiddle, howToUse, remark, table, tiles } from "./kit/readouts.js";

export default function scaling(lab) {
  const { data, words } = lab;
  lab.state = { standardised: 0, variable: 0, unit: data.sameUnit, threshold: data.usualThreshold };
  const fit = () => {
    const { standardised, variable, unit } = lab.state;
    return standardised ? data.standardised : data.raw[variable][unit];
  };
  const reading = ({ threshold }) => ({
    share: fit().cumulativeTexts[0],
    needed: fit().needed[threshold],
    kept: fit().cumulativeTexts[fit().needed[threshold] - 1],
    threshold: data.thresholdTexts[threshold],
    leader: data.variables[fit().leader],
  });
  const verdict = (state) =>
    fill(state.standardised ? words.unmoved : words.taken_over, reading(state));
  lab.describe = () => `${fill(words.state, reading(lab.state))} ${verdict(lab.state)}`;

  const columns = [
    { title: words.variance, width: 5, text: (j) => fit().variances[j] },
    {
      title: words.loading,
      style: "lab-signed",
      text: (j) => fit().loadingTexts[j],
      span: (j) => fromMiddle(fit().loadings[j], 1),
    },
  ];
  const emphasis = ({ variable }) => variable;
  lab.show(
    box("halves",
      box("stack",
        choice(lab, "standardised", words.standardise, [words.no, words.yes]),
        box("pair",
          menu(lab, "variable", words.change, data.variables),
          slider(lab, "unit", words.unit, data.units),
        ),
        table(lab, data.variables, columns, { title: words.variable, emphasis }),
      ),
      box("stack",
        slider(lab, "threshold", words.threshold, data.thresholdTexts),
        scree(lab, fit),
        howToUse(lab),
        tiles(lab, ["share", "needed", "kept"], reading),
      ),
    ),
    remark(lab, verdict),
  );
}

function scree(lab, fit) {
  const { data } = lab;
  const plot = new Plot(lab, "wide", lab.words.picture);
  const levels = [data.thresholds.map(() => 0), data.thresholds];
  plot.onDrag((_, y) => lab.set({ threshold: nearest(levels, 0, y) }));
  const placeHandle = plot.handle();
  lab.onDraw(({ threshold }) => {
    const [level, needed] = [data.thresholds[threshold], fit().needed[threshold]];
    plot.frame(data.x, data.y, { grid: "y", left: 54 });
    plot.bars(fit().shares, 1, (place) => (place <= needed ? "kept-bar" : "idle-bar"));
    plot.path(plot.through([data.x.min, level], [data.x.max, level]), "threshold");
    const climb = fit().cumulative.map((share, i) => [i + 1, share]);
    plot.path(plot.through(...climb), "climb");
    plot.path(climb.map((point) => plot.circle(point, 3)).join(""), "step");
    plot.path(plot.circle(climb[needed - 1], 7), "ring");
    // The last total that falls short can lie too near the threshold to tell by eye.
    if (needed > 1) {
      const [x, y] = climb[needed - 2];
      plot.text(plot.x(x) + 28, plot.y(y) + 13, fit().preciseTexts[needed - 2], "halo");
    }
    placeHandle(data.x.max - 0.2, level);
  });
  return plot.node;
}
