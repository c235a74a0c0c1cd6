-- What starts folded in a notebook.

local elements = require("shared.elements")

return function(summary, blocks)
  local details = elements.around("details", {}, elements.text("summary", {}, summary) .. blocks)
  return pandoc.Div(details, { class = "fold" })
end
