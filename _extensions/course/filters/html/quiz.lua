-- A quiz as HTML. Without JavaScript it is a question with a folded solution;
-- web/scripts/quiz.js marks the reader's attempt with the feedback that it finds in that solution.
-- Without its key it is only the question and its choices.

local elements = require("shared.elements")
local folds = require("html.fold")
local roles = require("shared.roles")
local word = require("shared.context").word

local function choices(options, id, is_several)
  local rows = pandoc.Blocks({})
  for index, option in ipairs(options) do
    local box = elements.void("input", { type = is_several and "checkbox" or "radio", name = id, value = index - 1 })
    local label = elements.around("span", {}, { pandoc.Plain(option.label) })
    rows:extend(elements.around("label", { class = "quiz-choice" }, box .. label))
  end
  local group = { class = "quiz-choices", role = is_several and "group" or "radiogroup" }
  group["aria-labelledby"] = id .. "-question"
  group["aria-describedby"] = is_several and id .. "-help"
  local help = elements.text("p", { class = "quiz-several", id = id .. "-help" }, word("quiz.several"))
  return (is_several and help or pandoc.Blocks({})) .. elements.around("div", group, rows)
end

local function number_field(id)
  -- Not inputmode="decimal": that keypad has no minus sign on iPhones, and loadings need one.
  local field = elements.void("input", {
    type = "text",
    name = id,
    autocomplete = "off",
    ["aria-describedby"] = id .. "-question " .. id .. "-help",
  })
  local label = elements.text("span", {}, word("quiz.your-number")) .. field
  return elements.around("label", { class = "quiz-number" }, label)
    .. elements.text("p", { class = "quiz-help", id = id .. "-help" }, word("quiz.number-help"))
end

local function solution(options)
  local items = pandoc.Blocks({})
  for _, option in ipairs(options) do
    local heading = { pandoc.Strong(word("blocks." .. option.verdict) .. ":"), pandoc.Space() }
    items:extend(elements.around("li", {
      ["data-verdict"] = option.verdict,
      ["data-value"] = option.value,
      ["data-tolerance"] = option.tolerance,
    }, {
      pandoc.Para(pandoc.Inlines(heading) .. option.label:walk({ Note = function() return {} end })),
      pandoc.Div(folds.with_own_notes(option.feedback), { class = "quiz-feedback" }),
    }))
  end
  return folds.fold({ class = "solution" }, word("quiz.solution"), elements.around("ul", {}, items))
end

local function marking(is_several)
  local status = { class = "quiz-status", role = "status" }
  local remarks = is_several and { "well-chosen", "ill-chosen", "missed" } or { "unforeseen", "not-a-number" }
  for _, key in ipairs({ "right", "wrong", table.unpack(remarks) }) do
    status["data-" .. key] = word("quiz." .. key)
  end
  status["data-choose"] = word(is_several and "quiz.choose-some" or "quiz.choose")
  return elements.text("button", { type = "button", class = "button quiz-check" }, word("quiz.check"))
    .. elements.text("div", status, "")
end

return function(div)
  local options, id = roles.having("option", div.content):map(roles.option), div.identifier
  local is_numeric, is_several = div.classes:includes("numeric"), div.attributes.choose == "several"
  local question = pandoc.Div(div.content[1].content, { id = id .. "-question", class = "quiz-question" })
  local function asked(controls)
    return pandoc.Blocks({ question, pandoc.Div(controls, { class = "quiz-controls" }) })
  end
  if not (options[1] and options[1].verdict) then
    div.classes:insert("without-key")
    local notice = elements.text("p", { class = "quiz-help" }, word("quiz.not-published"))
    return asked(is_numeric and notice or choices(options, id, is_several) .. notice)
  end
  local entry = is_numeric and number_field(id) or choices(options, id, is_several)
  return asked(entry .. marking(is_several)) .. solution(options)
end
