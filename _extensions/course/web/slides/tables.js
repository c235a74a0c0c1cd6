// Tables that are larger than a slide.

import { all, copyOf, spills } from "./parts.js";

/** @param {HTMLElement} table A cell that spans rows or columns is repeated in each, so that any cut is clean. */
export function withoutSpans(table) {
  const rows = [.../** @type {HTMLTableElement} */ (table).rows];
  rows.forEach((row, at) => {
    for (let column = 0; column < row.cells.length; column++) {
      const cell = row.cells[column];
      const { colSpan, rowSpan } = cell;
      cell.removeAttribute("colspan");
      cell.removeAttribute("rowspan");
      for (const [down, spanned] of rows.slice(at, at + rowSpan).entries()) {
        const copies = Array.from({ length: down ? colSpan : colSpan - 1 }, () => copyOf(cell));
        if (down) insertAt(spanned, column, copies);
        else cell.after(...copies);
      }
    }
  });
}

/** @type {(row: HTMLTableRowElement, column: number, cells: HTMLElement[]) => void} */
function insertAt(row, column, cells) {
  if (row.cells[column]) row.cells[column].before(...cells);
  else row.append(...cells);
}

/** @param {HTMLElement} box The columns that do not fit go to tables below, each with the first column again. */
export function cutColumns(box) {
  for (const columns of all("colgroup", box)) columns.remove();
  all("table", box).forEach(withoutSpans);
  const rest = copyOf(box);
  let kept = Math.max(...all("tr", box).map((row) => row.children.length));
  const count = kept;
  for (; kept > 2 && spills(box); kept--) {
    for (const cell of all(`tr > :nth-child(${kept})`, box)) cell.remove();
  }
  if (kept === count) return;
  for (const cell of all(`tr > :nth-child(n + 2):nth-child(-n + ${kept})`, rest)) cell.remove();
  box.after(rest);
  if (spills(rest)) cutColumns(rest);
}
