-- HTML elements that Pandoc has no node for, around content that stays a Pandoc tree.

local ESCAPES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }

local function escape(text)
  return (tostring(text):gsub('[&<>"]', ESCAPES))
end

-- Attributes are sorted, since Lua's order changes from run to run and pages must not.
local function open(name, attributes)
  local written = pandoc.List()
  for key, value in pairs(attributes or {}) do
    if value then
      written:insert((' %s="%s"'):format(key, escape(value)))
    end
  end
  written:sort()
  return "<" .. name .. table.concat(written) .. ">"
end

local function raw(html)
  return pandoc.Blocks({ pandoc.RawBlock("html", html) })
end

return {
  -- An element that holds blocks.
  around = function(name, attributes, blocks)
    return raw(open(name, attributes)) .. pandoc.Blocks(blocks) .. raw("</" .. name .. ">")
  end,
  -- An element that holds plain text.
  text = function(name, attributes, text)
    return raw(open(name, attributes) .. escape(text) .. "</" .. name .. ">")
  end,
  -- An element that holds nothing.
  void = function(name, attributes)
    return raw(open(name, attributes))
  end,
  -- A block's id as an attribute's value: none when it is empty.
  id = function(element)
    return element.identifier ~= "" and element.identifier
  end,
}
