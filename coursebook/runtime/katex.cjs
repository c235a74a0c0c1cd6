// Answers each line of [[tex, displayed], …] with a line of [{html} or {error}, …].
/** @type {{renderToString(tex: string, options: object): string}} */
const katex = require(process.argv[2]);
// TeX's \message and \show would write among the answers.
console.log = () => {};

/** @param {[string, boolean]} formula */
function typeset([tex, displayMode]) {
  try {
    return { html: katex.renderToString(tex, { displayMode, strict: "ignore" }) };
  } catch (error) {
    const { rawMessage, message } = /** @type {Error & {rawMessage?: string}} */ (error);
    return { error: rawMessage ?? message };
  }
}

require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => process.stdout.write(`${JSON.stringify(JSON.parse(line).map(typeset))}\n`));
