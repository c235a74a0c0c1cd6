-- Under stock Quarto too, coursebook decides what the course's blocks are. The rest stays Quarto's.

local context = require("shared.context")

-- Visits the page's headings and its outermost blocks, each of which `visit` may replace.
local function each_part(doc, names, visit)
  return doc:walk({
    traverse = "topdown",
    Header = function(header)
      visit(header)
    end,
    Div = function(div)
      if div.classes:find_if(function(class) return names[class] end) then
        return visit(div) or div, false
      end
    end,
  })
end

return function(doc, theme)
  local names, parts = {}, pandoc.Blocks({})
  for name in pandoc.system.read_file(theme .. "/blocks.toml"):gmatch("\n%[([%w_-]+)%]") do
    names[name] = not (name:match("^content%-") or name == "no-slide")
  end
  each_part(doc, names, function(part) parts:insert(part) end)

  local language = pandoc.utils.stringify(doc.meta.lang):match("^%a+")
  local command = { "-m", "coursebook.stock", theme, language }
  local asked = pandoc.write(pandoc.Pandoc(parts), "json")
  local answer = pandoc.read(pandoc.pipe(os.getenv("QUARTO_PYTHON") or "python", command, asked), "json")
  context.load(answer)
  local at = 0
  return each_part(doc, names, function()
    at = at + 1
    return answer.blocks[at]
  end)
end
