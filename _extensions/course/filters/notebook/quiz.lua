-- A quiz in a notebook: its choices, then its solution, folded.

local fold = require("notebook.fold")
local roles = require("shared.roles")
local word = require("shared.context").word

return function(div)
  local is_numeric, choices, feedback = div.classes:includes("numeric"), pandoc.List(), pandoc.Blocks({})
  for at, option in ipairs(roles.having("option", div.content):map(roles.option)) do
    local name = pandoc.Inlines(is_numeric and {} or { pandoc.Strong(("%c)"):format(96 + at)), pandoc.Space() })
    local verdict = pandoc.Strong(word("blocks." .. option.verdict) .. ".")
    choices:insert(pandoc.Para(name .. option.label))
    feedback:insert(pandoc.Para(name .. option.label .. { pandoc.LineBreak(), verdict }))
    feedback:extend(option.feedback)
  end
  return div.content[1].content:extend(is_numeric and {} or choices) .. { fold(word("quiz.solution"), feedback) }
end
