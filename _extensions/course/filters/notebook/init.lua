-- Writes a page as cells. It gets a Div for each version, with its `name` and the language of its
-- `code`, and leaves only JSON:
--   { "NAME": [{ "role": "text" | "code" | "attempt" | "solution", "source": "…" }], … }

local code = require("notebook.code")
local context = require("shared.context")
local drawn = require("notebook.blocks")
local markdown = require("notebook.markdown")

local function cells(page, language)
  local result, prose = pandoc.List(), pandoc.Blocks({})

  local function flush()
    local source = #prose > 0 and markdown(prose) or ""
    if source ~= "" then
      result:insert({ role = "text", source = source })
    end
    prose = pandoc.Blocks({})
  end

  local function add(blocks)
    for _, block in ipairs(blocks) do
      if block.t == "CodeBlock" and (block.attributes.cell or code.runs(block, language)) then
        flush()
        result:insert({ role = block.attributes.cell or "code", source = block.text })
      elseif block.t == "Div" and block.classes:includes("apart") then
        flush()
        add(block.content)
        flush()
      elseif block.t == "Div" and not block.classes:includes("fold") then
        -- The student's own run prints some results.
        add(block.attributes.rerun == language and {} or block.content)
      else
        if block.t == "Header" then
          flush()
        end
        local shown, after = code.taken_out(block, language, "code")
        prose:insert(shown)
        add(after)
      end
    end
  end

  add(drawn(page, language))
  flush()
  return result
end

function Pandoc(doc)
  context.load(doc)
  local notebooks = {}
  for _, version in ipairs(doc.blocks) do
    notebooks[version.attributes.name] = cells(version.content, version.attributes.code)
  end
  return pandoc.Pandoc(pandoc.RawBlock("plain", pandoc.json.encode(notebooks)))
end
