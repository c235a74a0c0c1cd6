-- Writes a question's fields. It gets a Div for each, and ends each one's HTML with `separator`.
-- Moodle has none of the book's styles or scripts; the classes here are those of its own theme.

local context = require("shared.context")
local elements = require("shared.elements")
local mathjax = require("shared.mathjax")
local roles = require("shared.roles")
local text = require("moodle.text")

local function bold(inlines)
  return pandoc.Blocks(pandoc.Para(pandoc.Strong(inlines)))
end

local DRAW = {
  title = function(div) return bold(div.content[1].content) end,
  caption = function(div) return pandoc.Para(div.content[1].content) end,
  tab = function(div) return bold(div.attributes.name) .. div.content end,
  callout = function(div) return pandoc.BlockQuote(div.content) end,
  hint = function(div)
    local summary = elements.text("summary", {}, div.attributes.opener)
    return elements.around("details", {}, summary .. div.content)
  end,
  -- A lab's still figure stands for it.
  mount = function() return {} end,
}

local PLAIN = {
  Div = function(div)
    local draw = DRAW[roles.of(div)]
    return draw and draw(div) or div.content
  end,
  Span = function(span)
    if roles.of(span) == "equation" then
      return mathjax.numbered(span)
    end
    return span.classes:includes("label") and pandoc.Strong(span.content) or span.content
  end,
  Note = function(note)
    return pandoc.Inlines(" (") .. pandoc.utils.blocks_to_inlines(note.content) .. pandoc.Inlines(")")
  end,
  -- In another tab, so that the attempt stays open.
  Link = function(link)
    return pandoc.Link(link.content, link.target, "", { target = "_blank" })
  end,
  Image = function(image)
    local width = image.attributes["shown-width"] or image.attributes.width
    local attributes = { { "alt", pandoc.utils.stringify(image.caption) }, width and { "width", width } or nil }
    return pandoc.Image({}, image.src, "", pandoc.Attr("", { "img-fluid" }, attributes))
  end,
  Table = function(tbl)
    tbl.attr = pandoc.Attr("", { "table", "table-sm", "w-auto" })
    return tbl
  end,
}

function Pandoc(doc)
  context.load(doc)
  local blocks = pandoc.Blocks({})
  for _, field in ipairs(doc.blocks) do
    blocks:extend(field.content):insert(pandoc.RawBlock("html", context.separator))
  end
  return pandoc.Pandoc(blocks:walk(PLAIN):walk(text))
end
