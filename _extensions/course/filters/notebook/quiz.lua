-- A quiz in a notebook: its choices, then its solution, folded, or a line in its place.

local fold = require("notebook.fold")
local roles = require("shared.roles")
local word = require("shared.context").word

local function remark(key)
  return pandoc.Para(pandoc.Emph(word("quiz." .. key)))
end

return function(div)
  local is_numeric, is_several = div.classes:includes("numeric"), div.attributes.choose == "several"
  local choices, feedback = pandoc.Blocks(is_several and { remark("several") } or {}), pandoc.Blocks({})
  local box = pandoc.Inlines(is_several and { pandoc.Str("□"), pandoc.Space() } or {})
  for at, option in ipairs(roles.having("option", div.content):map(roles.option)) do
    local name = pandoc.Inlines(is_numeric and {} or { pandoc.Strong(("%c)"):format(96 + at)), pandoc.Space() })
    choices:insert(pandoc.Para(box .. name .. option.label))
    if option.verdict then
      local verdict = pandoc.Strong(word("blocks." .. option.verdict) .. ".")
      feedback:insert(pandoc.Para(name .. option.label .. { pandoc.LineBreak(), verdict }))
      feedback:extend(option.feedback)
    end
  end
  local solution = #feedback > 0 and fold(word("quiz.solution"), feedback) or remark("not-published")
  return div.content[1].content:extend(is_numeric and {} or choices) .. { solution }
end
