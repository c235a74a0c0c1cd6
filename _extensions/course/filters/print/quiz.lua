-- A quiz on paper: its choices, then its solution or room to write.

local block = require("print.typst").block
local roles = require("shared.roles")
local word = require("shared.context").word

return function(div)
  local is_numeric, labels, solution = div.classes:includes("numeric"), pandoc.List(), pandoc.Blocks({})
  for at, option in ipairs(roles.having("option", div.content):map(roles.option)) do
    labels:insert({ pandoc.Plain(option.label) })
    if option.feedback then
      local name = is_numeric and option.label .. { pandoc.Str(":") } or pandoc.Inlines(string.char(96 + at) .. ")")
      local verdict = name .. pandoc.Inlines(" " .. word("blocks." .. option.verdict) .. ".")
      local lead = (option.verdict == "right" and pandoc.Strong or pandoc.Emph)(verdict)
      local first = option.feedback[1].t == "Para" and option.feedback:remove(1).content or {}
      solution:insert(pandoc.Para(pandoc.Inlines({ lead, pandoc.Space() }) .. first))
      solution:extend(option.feedback)
    end
  end
  local choices = is_numeric and {} or block("choices", "", table.unpack(labels))
  if div.attributes.choose == "several" then
    choices = block("several-choices", "", { pandoc.Plain(word("quiz.several")) }, table.unpack(labels))
  end
  local answer = #solution > 0 and { pandoc.Div(solution, { ["course-role"] = "answer" }) }
  return div.content[1].content:extend(choices):extend(answer or roles.having("blank", div.content))
end
