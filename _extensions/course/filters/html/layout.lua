-- What stock Quarto would lay out itself:
-- headings, floats, pictures, equations, callouts, tabs, and the boxes in which wide things scroll.

local elements = require("shared.elements")
local roles = require("shared.roles")
local word = require("shared.context").word

local function header(element)
  local number = element.attributes.number
  element.attributes.number = nil
  if number and number ~= "" then
    element.content = { pandoc.Span(number, { class = "number" }), pandoc.Space() } .. element.content
  end
  return element
end

local function float(div)
  local caption = elements.around("figcaption", {}, div.content:remove().content)
  local is_table = div.attributes.kind ~= "fig"
  local attributes = { id = elements.id(div), class = is_table and "float float-table" or "float" }
  caption = pandoc.utils.stringify(caption) ~= "" and caption or pandoc.Blocks({})
  return elements.around("figure", attributes, is_table and caption .. div.content or div.content .. caption)
end

local function details(div, is_open, summary)
  local title = elements.around("summary", summary, { pandoc.Plain(roles.take_title(div)) })
  local attributes = { id = elements.id(div), class = table.concat(div.classes, " "), open = is_open and "" }
  return elements.around("details", attributes, title .. div.content)
end

local function callout(div)
  div.classes = pandoc.List({ "callout" }) .. div.classes .. { "block" }
  if div.attributes.collapse then
    return details(div, div.attributes.collapse:lower() == "false", { class = "block-label" })
  end
  div.attributes.role = "note"
  div.content[1].classes = { "block-label" }
  return div
end

return function(doc)
  local tabsets = 0

  local function scrolling(what)
    -- A list of pairs keeps its order from run to run; a Lua table would not.
    local attributes = { { "tabindex", "0" }, { "role", "group" }, { "aria-label", word("site." .. what) } }
    return pandoc.Attr("", { "scroll", "scroll-" .. what }, attributes)
  end

  local function tabset(div)
    tabsets = tabsets + 1
    local tabs, panels = pandoc.Blocks({}), pandoc.Blocks({})
    for index, tab in ipairs(div.content) do
      local id, name = ("tab-%d-%d"):format(tabsets, index), tab.attributes.name
      tabs:extend(elements.text("button", {
        type = "button",
        role = "tab",
        id = id,
        ["aria-controls"] = id .. "-panel",
        ["aria-selected"] = tostring(index == 1),
      }, name))
      panels:extend(elements.around("div", {
        class = index == 1 and "tab chosen" or "tab",
        role = "tabpanel",
        id = id .. "-panel",
        ["aria-labelledby"] = id,
        ["data-name"] = name,
      }, tab.content))
    end
    local list = elements.around("div", { role = "tablist", ["aria-label"] = word("site.tabs") }, tabs)
    local attributes = { class = "tabs", id = elements.id(div), ["data-group"] = div.attributes.group }
    return elements.around("div", attributes, list .. panels)
  end

  return doc:walk({
    Header = header,
    Image = function(image)
      image.attributes.loading = "lazy"
      return image
    end,
    Math = function(maths)
      -- The TeX as text: coursebook has KaTeX set it.
      if maths.mathtype == "InlineMath" then
        return pandoc.Span(pandoc.Str(maths.text), { class = "math inline" })
      end
      return pandoc.Span(pandoc.Span(pandoc.Str(maths.text), { class = "math display" }), scrolling("formula"))
    end,
    Span = function(span)
      if roles.of(span) == "equation" then
        span.content:insert(pandoc.Span("(" .. span.attributes.number .. ")", { class = "number" }))
        span.classes, span.attributes = { "equation" }, {}
        return span
      end
    end,
    CodeBlock = function(code)
      local what = code.classes:includes("output") and "output" or "code"
      return pandoc.Div(pandoc.Div(code, scrolling(what)), { class = "listing listing-" .. what })
    end,
    Table = function(element)
      return pandoc.Div(element, scrolling("table"))
    end,
    Div = function(div)
      if roles.of(div) == "float" then
        return float(div)
      elseif roles.of(div) == "callout" then
        return callout(div)
      elseif roles.of(div) == "tabs" then
        return tabset(div)
      elseif roles.of(div) == "fold" then
        div.classes = { "fold" }
        return details(div, div.attributes.open, {})
      end
    end,
  })
end
