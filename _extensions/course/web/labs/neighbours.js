// The same rows under t-SNE, UMAP and PCA, and the same methods on a table of pure noise.
import { choice, slider } from "./kit/controls.js";
import { box, fill } from "./kit/dom.js";
import { glider } from "./kit/motion.js";
import { nearest, Plot } from "./kit/plot.js";
import { howToUse, legend, remark, tiles } from "./kit/readouts.js";

export default function neighbours(lab) {
  const { data, words } = lab;
  lab.state = { table: 0, method: 0, seed: 0, followed: 0 };
  for (const method of data.methods) lab.state[method.key] = method.usual;
  const table = () => data.tables[lab.state.table];
  const method = () => data.methods[lab.state.method];
  const map = () => {
    const bySeed = table().maps[lab.state.method][lab.state[method().key]];
    return bySeed[lab.state.seed] ?? bySeed[0];
  };
  const reading = () => ({
    table: table().name,
    method: method().name,
    trust: map().trust,
    kept: data.outOf[map().kept[lab.state.followed]],
  });
  const verdict = (state) => (state.table ? words.noise_remark : words.data_remark);
  lab.describe = () => `${fill(words.state, reading())} ${verdict(lab.state)}`;

  const plot = new Plot(lab, "square lab-framed", words.picture);
  const glide = glider(lab);
  plot.onTap((x, y) => lab.set({ followed: nearest(map().points, x, y) }));
  lab.onDraw(({ followed }) => {
    plot.frame(data.axis, data.axis, { equal: true });
    const points = glide(map().points);
    const at = (i) => [points[0][i], points[1][i]];
    const look = { radius: plot.width < 340 ? 2.5 : 3, opacity: 0.8 };
    plot.cloud(points, table().membership, table().groups, look);
    const near = table().nearest[followed];
    plot.path(near.map((i) => plot.through(at(followed), at(i))).join(""), "tie");
    plot.path(near.map((i) => plot.circle(at(i), 4.5)).join(""), "tie");
    plot.path(plot.circle(at(followed), 7), "ring");
  });

  // PCA has nothing to set. Its stand-in keeps the place, so that no control moves.
  const settings = data.methods.map(({ key, options }) => slider(lab, key, words[key], options));
  const seed = choice(lab, "seed", words.seed, data.seeds);
  const legends = data.tables.map(({ groups }) => legend(lab, groups));
  lab.onDraw((state) => {
    settings.forEach((node, position) => (node.hidden = position !== state.method));
    legends.forEach((node, position) => (node.hidden = position !== state.table));
    seed.disabled = settings[state.method].control.disabled = method().options.length === 1;
  });
  const names = (list) => list.map(({ name }) => name);
  lab.show(
    box("beside",
      box("stack", legends, plot.node),
      box("stack",
        settings,
        box("pair lab-uneven", choice(lab, "method", words.method, names(data.methods)), seed),
        choice(lab, "table", words.table, names(data.tables)),
        tiles(lab, ["trust", "kept"], reading),
        slider(lab, "followed", words.followed, (i) => `${i + 1}`, table().nearest.length),
      ),
    ),
    howToUse(lab),
    remark(lab, verdict),
  );
}
