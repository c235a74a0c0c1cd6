// What a lab says in figures and words. Each takes a function that reads the current state.
import { box, html } from "./dom.js";
import { swatch } from "./markers.js";

/** An element whose text follows the state. */
export function live(lab, tag, attributes, read) {
  const node = html(tag, attributes);
  lab.onDraw((state) => (node.textContent = read(state)));
  return node;
}

export const howToUse = (lab) => html("p", { class: "lab-note lab-how" }, lab.words.how);

export const remark = (lab, read) => live(lab, "p", { class: "lab-remark" }, read);

const figure = (lab, key, read) => live(lab, "dd", { "data-shows": key }, (s) => read(s)[key]);

/** Large numbers: for each key, the word of that name and the text that `read` gives for it. */
export function tiles(lab, keys, read) {
  const tile = (key) => html("div", {}, html("dt", {}, lab.words[key]), figure(lab, key, read));
  return html("dl", { class: "lab-tiles" }, keys.map(tile));
}

/** A labelled number over a bar; `share` gives the bar's dividing point, from 0 to 1. */
export function meter(lab, key, read, share) {
  const value = figure(lab, key, read);
  const node = html("dl", { class: `lab-meter lab-${key}` }, html("dt", {}, lab.words[key]), value);
  lab.onDraw((state) => node.style.setProperty("--share", share(state)));
  return node;
}

export const legend = (lab, styles) =>
  box("legend", styles.map((style) => html("span", {}, swatch(lab, style), style.name)));

/**
 * A table with a heading for each row. A column is {title, width, text, span, mark}. The last three
 * are functions of the row: `span` gives a bar's two ends and `mark` a place, all from 0 to 1.
 * Widths are fixed, so that nothing shifts as the numbers change.
 */
export function table(lab, headings, columns, { title, width = 8.4, count, emphasis, footer }) {
  const head = [{ title, width }, ...columns].map((column) => {
    const style = column.width && `width: ${column.width}em`;
    return html("th", { scope: "col", style, class: column.span && "lab-over-bars" }, column.title);
  });
  const rows = headings.map((heading, row) => {
    const cells = columns.map((column) => cell(column));
    const node = html("tr", {}, html("th", { scope: "row" }, heading), cells.map((c) => c.node));
    lab.onDraw((state) => {
      node.hidden = count ? row >= count(state) : false;
      if (node.hidden) return;
      node.classList.toggle("lab-emphasis", emphasis?.(state) === row);
      for (const { update } of cells) update(row, state);
    });
    return node;
  });
  const parts = [html("thead", {}, html("tr", {}, head)), html("tbody", {}, rows)];
  if (footer) parts.push(html("tfoot", {}, html("tr", {}, footer)));
  return html("table", { class: "lab-table" }, parts);
}

function cell({ text, span, mark, style = "" }) {
  const figures = html("span", { class: "lab-figures" });
  const track = box(`track ${style}`, box("bar"), mark ? box("mark") : []);
  const node = html("td", {}, span ? box("cell", figures, track) : figures);
  const update = (row, state) => {
    figures.textContent = text(row, state);
    if (!span) return;
    const [from, to] = span(row, state);
    track.style.setProperty("--from", from);
    track.style.setProperty("--to", to);
    if (mark) track.style.setProperty("--mark", mark(row, state));
  };
  return { node, update };
}

/** The span of a bar that grows left or right from the middle, up to ±limit. */
export const fromMiddle = (value, limit) => [0.5, 0.5 + value / (2 * limit)];
