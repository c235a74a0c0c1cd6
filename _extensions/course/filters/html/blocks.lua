-- The course's own blocks, for `coursebook build` and stock Quarto alike.

local elements = require("shared.elements")
local fold = require("html.fold").fold
local quiz = require("html.quiz")
local roles = require("shared.roles")
local word = require("shared.context").word

local function task(draw)
  return function(div)
    local label = pandoc.Inlines(pandoc.Span(div.attributes.label, { class = "block-kind" }))
    local title = roles.take_title(div)
    label:extend(title and { pandoc.Space(), pandoc.Span(title, { class = "block-title" }) } or {})
    local heading = pandoc.Blocks(pandoc.Div(pandoc.Plain(label), { class = "block-label" }))
    div.content = heading .. (draw and draw(div) or div.content)
    div.classes:insert("block")
    div.attributes.tolerance = nil
    return div
  end
end

local function folded(div)
  local role = roles.of(div)
  local attributes = { class = role, id = elements.id(div), lang = div.attributes.lang }
  return fold(attributes, div.attributes.opener, div.content)
end

local DRAW = {
  task = task(),
  exercise = task(),
  theorem = task(),
  lab = task(),
  quiz = task(quiz),
  answer = folded,
  hint = folded,
  -- Keeps its role, for a quiz to find.
  blank = function(div)
    div.attributes.lines, div.classes, div.content = nil, { "withheld" }, { pandoc.Plain(word("blocks.withheld")) }
    return div
  end,
}

local function unmark(element)
  for _, name in ipairs({ "course-role", "label", "rerun", "number", "share", "ink" }) do
    element.attributes[name] = nil
  end
  return element
end

return {
  drawn = function(doc)
    return doc:walk({
      Div = function(div)
        local draw = DRAW[roles.of(div)]
        return draw and draw(div) or nil
      end,
    })
  end,
  -- Without what was said only to the writer.
  unmarked = function(doc)
    return doc:walk({ Div = unmark, Span = unmark })
  end,
}
