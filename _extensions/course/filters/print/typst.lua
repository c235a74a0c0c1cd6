-- Calls to the functions of ../print/, around content that stays a Pandoc tree.

local function quoted(text)
  return '"' .. text:gsub('[\\"]', "\\%0"):gsub("%c", " ") .. '"'
end

-- `#name(arguments)[body][body]`, of blocks or of inlines.
local function caller(Raw, List)
  return function(name, arguments, ...)
    local call = List({ Raw("typst", ("#%s(%s)"):format(name, arguments)) })
    for _, body in ipairs({ ... }) do
      call[#call].text = call[#call].text .. "["
      call:extend(List(body))
      call:insert(Raw("typst", "]"))
    end
    -- Without it, a bracket or a point that follows would be read as more of the call.
    call[#call].text = call[#call].text .. ";"
    return call
  end
end

local function anchor(id)
  return id ~= "" and ("#metadata(none)#label(%s);"):format(quoted(id)) or ""
end

return {
  quoted = quoted,
  block = caller(pandoc.RawBlock, pandoc.Blocks),
  inline = caller(pandoc.RawInline, pandoc.Inlines),
  -- Some blocks, or inlines, that a link can lead to.
  anchored = function(id, blocks)
    return pandoc.Blocks({ pandoc.RawBlock("typst", anchor(id)) }) .. blocks
  end,
  anchored_inlines = function(id, inlines)
    return pandoc.Inlines({ pandoc.RawInline("typst", anchor(id)) }) .. inlines
  end,
}
