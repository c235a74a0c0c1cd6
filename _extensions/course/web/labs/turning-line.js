// A line turns through a cloud: the variance along it and the squared distances to it add up.
import { button, slider } from "./kit/controls.js";
import { box, fill } from "./kit/dom.js";
import { glider, prefersStillness } from "./kit/motion.js";
import { clamp, Plot } from "./kit/plot.js";
import { howToUse, meter, remark } from "./kit/readouts.js";

const FIRST_ANGLE = 160;
const DEGREES_PER_SECOND = 24;
// With reduced motion, Play steps through still pictures.
const STILL_STEP = 15;

export default function turningLine(lab) {
  const { data, words } = lab;
  lab.state = { angle: FIRST_ANGLE, correlation: data.real };
  const cloud = () => data.clouds[lab.state.correlation];
  const reading = ({ angle }) => ({
    angle: data.angles[angle],
    correlation: cloud().correlation,
    kept: cloud().kept[angle],
    lost: cloud().lost[angle],
    total: data.total,
  });
  const share = ({ angle }) => cloud().shares[angle];
  const verdict = (state) => {
    if (cloud().best === null) return words.no_best;
    if (state.angle === cloud().best) return words.best;
    return state.angle === (cloud().best + 90) % 180 ? words.worst : words.keep_turning;
  };
  lab.describe = () => `${fill(words.state, reading(lab.state))} ${verdict(lab.state)}`;

  const [play, pause] = player(lab);
  const turnTo = (angle) => {
    pause();
    lab.set({ angle });
  };
  const angle = slider(lab, "angle", words.angle, data.angles);
  angle.addEventListener("input", pause);
  const correlations = data.clouds.map(({ correlation }, position) =>
    position === data.real ? fill(words.real, { correlation }) : correlation,
  );
  lab.show(
    box("beside",
      cloudPlot(lab, cloud, turnTo),
      box("stack",
        box("sum",
          meter(lab, "kept", reading, share),
          meter(lab, "lost", reading, share),
          meter(lab, "total", reading, share),
        ),
        angle,
        box("buttons", play, button(words.find, () => turnTo(cloud().best ?? lab.state.angle))),
        slider(lab, "correlation", words.correlation, correlations),
      ),
      curvePlot(lab, cloud, turnTo),
      remark(lab, verdict),
    ),
    howToUse(lab),
  );
}

function cloudPlot(lab, cloud, turnTo) {
  const { data } = lab;
  const plot = new Plot(lab, "square", lab.words.picture);
  plot.onDrag((x, y) => turnTo((Math.round((Math.atan2(y, x) * 180) / Math.PI) + 360) % 180));
  const handles = [plot.handle(), plot.handle()];
  const glide = glider(lab);
  const most = Math.max(...data.counts);
  lab.onDraw(({ angle }) => {
    plot.frame(data.x, data.y, { equal: true });
    const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
    const along = (distance) => [distance * cos, distance * sin];
    const [xs, ys] = glide(cloud().points);
    const layers = { "residual rare": "", "point rare": "", residual: "", point: "" };
    let projections = "";
    data.counts.forEach((count, i) => {
      const [point, foot] = [[xs[i], ys[i]], along(xs[i] * cos + ys[i] * sin)];
      // Most places hold a handful of rows. Drawn in full, they would pass for the bulk.
      const weight = count < most / 80 ? " rare" : "";
      const radius = Math.max(1.5, 0.24 * plot.unit * Math.sqrt(count / most));
      layers[`residual${weight}`] += plot.through(point, foot);
      layers[`point${weight}`] += plot.circle(point, radius);
      projections += plot.circle(foot, weight ? 1.8 : 3);
    });
    layers.line = plot.through(along(-2 * data.x.max), along(2 * data.x.max));
    layers.projection = projections;
    for (const [style, d] of Object.entries(layers)) plot.path(d, style, plot.clipped);
    handles.forEach((place, end) => place(...along((end ? -0.86 : 0.86) * data.x.max)));
  });
  return plot.node;
}

/** Variance along the line at every angle, under a ceiling that is the total. */
function curvePlot(lab, cloud, turnTo) {
  const { angleAxis, shareAxis } = lab.data;
  const plot = new Plot(lab, "strip", lab.words.curve);
  plot.onDrag((x) => turnTo(clamp(Math.round(x), 0, 179)));
  lab.onDraw(({ angle }) => {
    plot.frame(angleAxis, shareAxis, { grid: "", left: 40 });
    const total = shareAxis.max;
    const curve = [...cloud().shares, cloud().shares[0]].map((share, at) => [at, share * total]);
    plot.path(plot.through([0, total], ...curve, [180, total]), "lost-area");
    plot.path(plot.through([0, 0], ...curve, [180, 0]), "kept-area");
    plot.path(plot.through(...curve), "curve");
    plot.path(plot.through([angle, total], curve[angle]), "line lost");
    plot.path(plot.through([angle, 0], curve[angle]), "line");
    plot.path(plot.circle(curve[angle], 4), "dot");
  });
  return plot.node;
}

function player(lab) {
  let frame = 0;
  const pause = () => {
    cancelAnimationFrame(frame);
    frame = 0;
    control.textContent = lab.words.play;
  };
  const play = () => {
    const [from, began] = [lab.state.angle, performance.now()];
    const step = prefersStillness() ? STILL_STEP : 1;
    const advance = () => {
      if (lab.root.closest("[inert]")) return pause();
      const turned = ((performance.now() - began) / 1000) * DEGREES_PER_SECOND;
      const angle = (from + step * Math.floor(turned / step)) % 180;
      // Straight into the state: a screen reader hears where it stops, not every degree.
      if (angle !== lab.state.angle) lab.redraw();
      lab.state.angle = angle;
      frame = requestAnimationFrame(advance);
    };
    control.textContent = lab.words.pause;
    advance();
  };
  const control = button(lab.words.play, () => {
    if (!frame) return play();
    pause();
    lab.set({});
  });
  control.classList.add("lab-primary");
  new IntersectionObserver(([seen]) => seen.isIntersecting || pause()).observe(lab.root);
  return [control, pause];
}
