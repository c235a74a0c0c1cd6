-- A quiz as HTML. Without JavaScript it is a question with a folded solution;
-- web/scripts/quiz.js marks the reader's attempt with the feedback that it finds in that solution.

local elements = require("shared.elements")
local folds = require("html.fold")
local roles = require("shared.roles")
local word = require("shared.context").word

local function choices(options, id)
  local rows = pandoc.Blocks({})
  for index, option in ipairs(options) do
    local radio = elements.void("input", { type = "radio", name = id, value = index - 1 })
    local label = elements.around("span", {}, { pandoc.Plain(option.label) })
    rows:extend(elements.around("label", { class = "quiz-choice" }, radio .. label))
  end
  local group = { class = "quiz-choices", role = "radiogroup" }
  group["aria-labelledby"] = id .. "-question"
  return elements.around("div", group, rows)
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

return function(div)
  local options, id = roles.having("option", div.content):map(roles.option), div.identifier
  local status = { class = "quiz-status", role = "status" }
  for _, key in ipairs({ "right", "wrong", "unforeseen", "choose", "not-a-number" }) do
    status["data-" .. key] = word("quiz." .. key)
  end
  local controls = (div.classes:includes("numeric") and number_field(id) or choices(options, id))
    .. elements.text("button", { type = "button", class = "button quiz-check" }, word("quiz.check"))
    .. elements.text("div", status, "")
  return pandoc.Blocks({
    pandoc.Div(div.content[1].content, { id = id .. "-question", class = "quiz-question" }),
    pandoc.Div(controls, { class = "quiz-controls" }),
  }) .. solution(options)
end
