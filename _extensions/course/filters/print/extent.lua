-- About how many printed lines some blocks take. Having Typst measure them would set them twice.

local LETTERS, PIXELS = 85, 18 -- in a line's width, and in its height

return function(blocks)
  local lines = 0
  local function paragraph(block)
    lines = lines + math.max(math.ceil(#pandoc.utils.stringify(block) / LETTERS), 1) + 0.3
  end
  pandoc.Blocks(blocks):walk({
    traverse = "topdown",
    Para = paragraph,
    Plain = paragraph,
    LineBlock = function(block) lines = lines + #block.content end,
    LineBreak = function() lines = lines + 1 end,
    Image = function(image) lines = lines + (tonumber(image.attributes.height) or 0) / PIXELS end,
    Math = function(maths)
      lines = lines + select(2, maths.text:gsub("\\\\", "")) + (maths.mathtype == "DisplayMath" and 2 or 0)
    end,
    CodeBlock = function(code)
      lines = lines + select(2, code.text:gsub("\n", "")) + #code.text // (4 * LETTERS) + 1
    end,
    Table = function(tbl)
      for _, body in ipairs(tbl.bodies) do
        lines = lines + 1.2 * #body.body
      end
      lines = lines + #pandoc.utils.stringify(tbl) / LETTERS + 1
      return tbl, false
    end,
  })
  return lines
end
