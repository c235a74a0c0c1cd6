-- A quiz for a show of hands: lettered options, and the right ones with their reasons on the next key
-- press. Why the others are wrong is for the speaker. A copy without answers has only the options.

local elements = require("shared.elements")
local roles = require("shared.roles")
local steps = require("slides.steps")
local word = require("shared.context").word

local function letter(index)
  return index <= 26 and string.char(64 + index) or tostring(index)
end

-- `name` is its letter, or nothing for a number, which names itself.
local function explained(option, name)
  local label = pandoc.Strong(option.label:walk({ Note = function() return {} end }))
  local heading = name and { pandoc.Strong(name .. ". "), label } or { label }
  local class = name and "option-name" or "option-value"
  return pandoc.Blocks(pandoc.Div(pandoc.Para(heading), { class = class })) .. (option.feedback or {})
end

return function(div)
  local is_numeric = div.classes:includes("numeric")
  local listed, right, wrong = pandoc.Blocks({}), pandoc.Blocks({}), pandoc.Blocks({})
  for index, option in ipairs(roles.having("option", div.content):map(roles.option)) do
    local name = not is_numeric and letter(index) or nil
    if name then
      local attributes = { ["data-verdict"] = option.verdict, ["data-letter"] = name }
      listed:extend(elements.around("li", attributes, { pandoc.Para(option.label) }))
    end
    if option.verdict then
      (option.verdict == "right" and right or wrong):extend(explained(option, name))
    end
  end
  local content = div.content:filter(function(block) return roles.of(block) ~= "option" end)
  if div.attributes.choose == "several" then
    content:extend(elements.text("p", { class = "quiz-several" }, word("quiz.several")))
  end
  content:extend(#listed > 0 and elements.around("ol", { class = "options" }, listed) or {})
  content:extend(#right > 0 and steps.step("answer", word("blocks.answer"), right, {}) or {})
  content:extend(steps.aside(wrong))
  div.content = content
  div.attributes["course-role"], div.attributes.reread, div.attributes.choose = "task", nil, nil
  return div
end
