-- Writes a page as Typst. The course's blocks are in blocks.lua; here are Pandoc's own.

local context = require("shared.context")
local extent = require("print.extent")
local roles = require("shared.roles")
local tables = require("print.tables")
local typst = require("print.typst")
local block, inline, quoted = typst.block, typst.inline, typst.quoted

-- Those that Typst shares with CSS. Any other width is in pixels.
local UNITS = { ["%"] = true, cm = true, mm = true, ["in"] = true, pt = true, em = true }

local SIDES = { left = true, center = true, right = true }

local function Link(link)
  if link.target:match("^%a[%w+.-]*:") then
    return nil
  end
  local path, id = link.target:match("^([^#]*)#?(.*)$")
  local stem = path:match("^([^/]+)%.html$")
  local address = path ~= "" and context.language .. "/" .. link.target or ""
  local name = id ~= "" and id or stem and "page:" .. stem or ""
  return inline("reference", quoted(name) .. ", " .. quoted(address), link.content)
end

local function Image(image)
  local asked = image.attributes["shown-width"] or ""
  local amount, unit = asked:match("^(%d*%.?%d+)(.*)$")
  local width = UNITS[unit] and asked or ("%.1fpt"):format(0.75 * tonumber(amount or image.attributes.width))
  local alt = pandoc.utils.stringify(image.caption)
  local picture = inline("picture", ("%s, %s, %s"):format(quoted(image.src), quoted(alt), width))
  local side = image.attributes["fig-align"]
  if image.attributes["in-sentence"] then
    return inline("box", "", picture)
  end
  return SIDES[side] and inline("align", side, picture) or picture
end

-- A picture among words would otherwise take a line of its own.
local function in_sentence(paragraph)
  local has_words = paragraph.content:find_if(function(each) return each.t == "Str" end)
  return has_words and paragraph:walk({
    Image = function(image)
      image.attributes["in-sentence"] = "true"
      return image
    end,
  }) or nil
end

local function Div(div)
  local ink = div.attributes.ink
  return ink and block("text", ("fill: rgb(%s)"):format(quoted(ink)), div.content) or div.content
end

local function Span(span)
  if roles.of(span) == "pagebreak" then
    return inline("colbreak", "weak: true")
  end
  local content = span.classes:includes("label") and inline("caption-label", "", span.content) or span.content
  if span.attributes.ink then
    content = inline("text", ("fill: rgb(%s)"):format(quoted(span.attributes.ink)), content)
  end
  content = span.classes:includes("mark") and inline("highlight", "", content) or content
  return typst.anchored_inlines(span.identifier, content)
end

local function Header(header)
  local arguments = ("%d, %s"):format(header.level, quoted(header.attributes.number or ""))
  local call = inline("section-title", arguments, header.content)
  if header.identifier ~= "" then
    call:insert(pandoc.RawInline("typst", ("#label(%s)"):format(quoted(header.identifier))))
  end
  return pandoc.Plain(call)
end

local function CodeBlock(code)
  local arguments = ("%s, %.0f"):format(not code.classes:includes("output"), extent({ code }))
  code.classes = { code.classes[1] }
  return block("listing", arguments, { code })
end

local function Table(tbl)
  local shown = pandoc.Blocks({})
  for _, part in ipairs(tables.fit(tbl)) do
    local has_head = #tbl.head.rows > 0
    local arguments = ("%.1fpt, %.1fpt, %.0f, %s"):format(part.size, part.padding, extent({ part.table }), has_head)
    shown:extend(block("ruled-table", arguments, { part.table }))
  end
  return shown
end

local function Str(str)
  -- At the start of a cell or a title, Typst would take these for the mark of a list or a heading.
  if str.text:match("^[-+=/]+$") or str.text:match("^%d+%.$") then
    return pandoc.RawInline("typst", (str.text:gsub("%p", "\\%0")))
  end
  -- "K-means" stays whole: Spanish would break it after the K, and repeat the hyphen.
  return str.text:match("^[^%w]*%a%-%a") and #str.text < 20 and inline("box", "", { str }) or nil
end

local function with_page_references(blocks)
  local _, at = blocks:find_if(function(each) return each.identifier == "page-references" end)
  if not at then
    return blocks
  end
  local listed = { blocks:remove(at), blocks:remove(at) }
  return blocks .. block("page-references", "", listed)
end

function Pandoc(doc)
  context.load(doc)
  doc.blocks = typst.anchored("page:" .. context.stem, with_page_references(doc.blocks))
  doc = require("print.breaks")(require("print.blocks")(doc))
  -- Tables and alt texts come first, while their formulas are still text.
  doc = doc:walk({ Table = Table, Para = in_sentence, Plain = in_sentence })
  doc = require("print.maths")(doc:walk({ Image = Image }))
  return doc:walk({
    Div = Div,
    CodeBlock = CodeBlock,
    Header = Header,
    Link = Link,
    Span = Span,
    Str = Str,
  })
end
