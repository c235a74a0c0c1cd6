// Answers each line of [[tex, displayed], …] with a line of [{html} or {error}, …].
const katex = require(process.argv[2]);

function typeset([tex, displayMode]) {
  try {
    return { html: katex.renderToString(tex, { displayMode, strict: "ignore" }) };
  } catch (error) {
    return { error: error.rawMessage ?? error.message };
  }
}

require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => console.log(JSON.stringify(JSON.parse(line).map(typeset))));
