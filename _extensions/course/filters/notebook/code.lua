-- The code that gets a cell of its own. Its `cell` says which kind: code, attempt or solution.

local code = {}

function code.cell(text, kind)
  return pandoc.CodeBlock(text, { cell = kind })
end

function code.runs(block, language)
  return block.t == "CodeBlock" and block.classes:includes("cell-code") and block.classes[1] == language
end

-- Code inside a fold or a list is shown where it stands, and runs in a cell after it.
function code.taken_out(block, language, kind)
  local after = pandoc.Blocks({})
  local shown = block:walk({
    CodeBlock = function(listing)
      if listing.attributes.cell then
        after:insert(listing)
        return {}
      elseif code.runs(listing, language) then
        after:insert(code.cell(listing.text, kind))
        listing.classes = { language }
        return listing
      end
    end,
  })
  return shown, after
end

return code
