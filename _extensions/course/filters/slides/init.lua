-- Writes a chapter's slides. coursebook has decided what is on each: a Div of the role `slide` and a
-- `kind`, which holds its `heading`, what is `shown`, and its `notes`. A `named` Div was a tab.

local blocks, layout = require("html.blocks"), require("html.layout")
local context = require("shared.context")
local elements = require("shared.elements")
local quiz = require("slides.quiz")
local roles = require("shared.roles")
local steps = require("slides.steps")
local with_own_notes = require("html.fold").with_own_notes

local count = 0

local function heading(div)
  local number = div.attributes.number
  local prefix = number ~= "" and { pandoc.Span(number, { class = "number" }), pandoc.Space() } or {}
  return elements.around("h2", {}, { pandoc.Plain(pandoc.Inlines(prefix) .. div.content[1].content) })
end

local function slide(div)
  local title, shown, notes = table.unpack(div.content)
  local kind = div.attributes.kind
  local face = kind == "cover" and pandoc.Blocks(pandoc.RawBlock("html", context.cover))
    or elements.around("div", { class = "slide-head" }, heading(title))
      .. elements.around("div", { class = "slide-body" },
        elements.around("div", { class = "slide-content" }, with_own_notes(shown.content)))
  count = count + 1
  return elements.around("section", { id = "slide-" .. count, ["data-kind"] = kind },
    face .. steps.aside(notes.content))
end

-- What has a life of its own in the browser is never cut or copied.
local function intact(block)
  return elements.around("div", { class = "intact" }, { block })
end

local function embed(paragraph)
  local first = paragraph.content[1]
  return #paragraph.content == 1 and first.t == "Link" and first.classes:includes("live") and intact(paragraph) or nil
end

local function named(div)
  local name = elements.text("div", { class = "block-label" }, div.attributes.name)
  return elements.around("div", { class = "named" }, name .. div.content)
end

local DRAW = {
  slide = slide,
  quiz = quiz,
  answer = steps.held_back,
  hint = steps.held_back,
  named = named,
  tabs = function(div)
    local drawn = pandoc.Blocks({})
    for _, tab in ipairs(div.content) do
      drawn:extend(named(tab))
    end
    return drawn
  end,
}

function Pandoc(doc)
  context.load(doc)
  local own = doc:walk({ RawBlock = intact }):walk({ Para = embed, Plain = embed }):walk({
    Div = function(div)
      local draw = DRAW[roles.of(div)]
      return draw and draw(div) or nil
    end,
  })
  return blocks.unmarked(layout(blocks.drawn(own)))
end
