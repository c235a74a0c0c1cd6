-- Writes a page's body.

local blocks, context, layout = require("html.blocks"), require("shared.context"), require("html.layout")

function Pandoc(doc)
  context.load(doc)
  -- Blocks go first, so that the layout reaches what they add.
  return blocks.unmarked(layout(blocks.drawn(doc)))
end
