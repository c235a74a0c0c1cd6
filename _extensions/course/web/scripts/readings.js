// What a typed number may mean. Readers use either decimal mark whatever the page's language,
// so "4.424" is read both ways and counts as right if either reading is.

const DECIMAL = /^[+-]?(\d+[.,]?\d*|[.,]\d+)$/;
/** @type {[RegExp, string][]} */
const GROUPED = [
  [/^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?$/, "."],
  [/^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/, ","],
];

/** @param {string} typed */
export function readings(typed) {
  const text = typed.trim().replace(/[−–]/, "-").replace(/\s*[%°º]$/, "").replace(/\s(?=\d{3}\b)/g, "");
  const plain = GROUPED.filter(([form]) => form.test(text)).map(([, mark]) => text.replaceAll(mark, ""));
  if (DECIMAL.test(text)) plain.push(text);
  return plain.map((each) => Number(each.replace(",", ".")));
}
