-- Blocks as the Markdown that Jupyter and Colab both show: GitHub's, with $ for maths.

local context = require("shared.context")
local mathjax = require("shared.mathjax")
local roles = require("shared.roles")

local MARKDOWN = "gfm-tex_math_gfm-alerts-emoji-footnotes"

local function content(element)
  return element.content
end

-- A notebook travels alone, so a link within the book needs the published site to lead anywhere.
local function Link(link)
  if link.target:match("^%a[%w+.-]*:") then
    link.attr = pandoc.Attr()
    return link
  elseif context.home == "" or link.target:match("^#ref%-") then
    return link.content
  end
  local page = link.target:match("^#") and context.stem .. ".html" or ""
  return pandoc.Link(link.content, context.home .. page .. link.target)
end

-- Markdown in a notebook counts only in digits, and "part (b)" would then name nothing.
local function OrderedList(list)
  if list.style == "Decimal" or list.style == "DefaultStyle" or list.style == "Example" then
    return nil
  end
  local blocks = pandoc.Blocks({})
  for at, item in ipairs(list.content) do
    local alone = pandoc.OrderedList({ "x" }, pandoc.ListAttributes(list.start + at - 1, list.style, list.delimiter))
    local marker = pandoc.write(pandoc.Pandoc(alone), "markdown"):match("%S+")
    local is_text = item[1] and (item[1].t == "Para" or item[1].t == "Plain")
    -- Raw, since Pandoc would write \(a\), which opens a formula.
    local line = pandoc.Inlines({ pandoc.RawInline("html", marker), pandoc.Space() })
    blocks:insert(pandoc.Para(line:extend(is_text and item:remove(1).content or {})))
    blocks:extend(item)
  end
  return blocks
end

local PLAIN = {
  Div = content,
  Span = content,
  OrderedList = OrderedList,
  -- Jupyter takes a formula's line breaks, and the > that starts a quoted line, as part of it.
  Math = function(maths)
    maths.text = mathjax.tex(maths.text)
    return maths
  end,
  -- Two dollar signs, even escaped, would start a formula unless an element parts them.
  Str = function(str)
    if str.text:find("$", 1, true) then
      return { pandoc.RawInline("html", "<span>"), str, pandoc.RawInline("html", "</span>") }
    end
  end,
  Image = function(image)
    return pandoc.Image(image.caption, image.src)
  end,
  Note = function(note)
    return pandoc.Inlines(" (") .. pandoc.utils.blocks_to_inlines(note.content) .. pandoc.Inlines(")")
  end,
  Header = function(header)
    local number = header.attributes.number
    return pandoc.Header(header.level, pandoc.Inlines(number and number .. " " or "") .. header.content)
  end,
  -- With no class Pandoc would indent the block, which a list or a fold before it would absorb.
  CodeBlock = function(code)
    local language = code.classes[1]
    return pandoc.CodeBlock(code.text, { class = language ~= "output" and language or "text" })
  end,
  Table = function(tbl)
    tbl.attr = pandoc.Attr()
    return tbl
  end,
  DefinitionList = function(list)
    local blocks = pandoc.Blocks({})
    for _, item in ipairs(list.content) do
      blocks:insert(pandoc.Para(pandoc.Strong(item[1])))
      for _, definition in ipairs(item[2]) do
        blocks:extend(definition)
      end
    end
    return blocks
  end,
}

local function numbered(span)
  return roles.of(span) == "equation" and mathjax.numbered(span) or nil
end

return function(blocks)
  local plain = pandoc.Blocks(blocks):walk({ Link = Link, Span = numbered }):walk(PLAIN)
  return (pandoc.write(pandoc.Pandoc(plain), MARKDOWN, { wrap_text = "none" }):gsub("%s+$", ""))
end
