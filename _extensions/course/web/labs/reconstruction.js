// One student's values rebuilt from M components, beside the whole table's error.
import { slider } from "./kit/controls.js";
import { box, fill } from "./kit/dom.js";
import { clamp, Plot } from "./kit/plot.js";
import { howToUse, table, tiles } from "./kit/readouts.js";

export default function reconstruction(lab) {
  const { data, words } = lab;
  lab.state = { m: 1, student: data.students.length - 1 };
  const student = () => data.students[lab.state.student];
  const reading = ({ m }) => ({
    m: data.counts[m],
    error: data.errorTexts[m],
    own_error: student().errors[m],
    kept: data.kept[m],
  });
  lab.describe = () => fill(words.state, { ...reading(lab.state), student: student().name });

  const columns = [
    { title: words.real, width: 3.8, text: (j) => student().real[j] },
    {
      title: words.rebuilt,
      style: "lab-gap",
      text: (j, { m }) => student().rebuilt[m][j],
      span: (j, { m }) => [student().places.at(-1)[j], student().places[m][j]],
      mark: (j) => student().places.at(-1)[j],
    },
  ];
  const plot = new Plot(lab, "wide", words.picture);
  plot.onDrag((x) => lab.set({ m: clamp(Math.round(x), 0, data.counts.length - 1) }));
  lab.onDraw(({ m }) => {
    plot.frame(data.x, data.y, { grid: "y", left: 44 });
    plot.bars(data.errors, 0, (place) => (place === m ? "lost-bar" : "idle-bar"));
    plot.text(plot.x(m), plot.y(data.errors[m]) - 9, data.errorTexts[m], "halo picked");
  });
  lab.show(
    box("beside",
      box("stack",
        slider(lab, "m", words.m, data.counts),
        table(lab, data.variables, columns, { title: words.variable }),
        slider(lab, "student", words.student, data.students.map(({ name }) => name)),
      ),
      box("stack", tiles(lab, ["error", "own_error", "kept"], reading), plot.node, howToUse(lab)),
    ),
  );
}
