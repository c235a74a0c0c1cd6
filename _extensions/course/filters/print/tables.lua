-- Fits a table to the line: by wrapping, then by smaller type, then by splitting its columns.

local LINE, PADDING, ROOMY = 410, 10, 22 -- points
local NORMAL, SMALL = 9.3, 8
local LETTER = 0.52 -- of the type's size
local LONGEST_WORD = 32 -- figures.typ lets longer ones break

local function rows_of(tbl)
  local rows = pandoc.List():extend(tbl.head.rows)
  for _, body in ipairs(tbl.bodies) do
    rows:extend(body.body)
  end
  return rows
end

-- In letters, each column's longest word and longest cell.
local function measure(tbl)
  local columns = tbl.colspecs:map(function() return { least = 1, most = 1 } end)
  for _, row in ipairs(rows_of(tbl)) do
    for at, cell in ipairs(row.cells) do
      local text, column = pandoc.utils.stringify(cell.contents), columns[at]
      column.most = math.max(column.most, pandoc.text.len(text))
      for word in text:gmatch("[^ ]+") do
        column.least = math.max(column.least, math.min(pandoc.text.len(word), LONGEST_WORD))
      end
    end
  end
  return columns
end

local function width(columns, which, size)
  local total = 0
  for _, column in ipairs(columns) do
    total = total + column[which] * LETTER * size + PADDING
  end
  return total
end

local function share_the_line(tbl, columns, size)
  local least, most = width(columns, "least", size), width(columns, "most", size)
  local stretch = math.max(LINE - least, 0) / math.max(most - least, 1)
  for at, column in ipairs(columns) do
    local letters = column.least + stretch * (column.most - column.least)
    local share = (letters * LETTER * size + PADDING) / math.max(LINE, least)
    local align = tbl.colspecs[at][1]
    tbl.colspecs[at] = { align == pandoc.AlignDefault and pandoc.AlignLeft or align, most > LINE and share or nil }
  end
  local padding = math.min(PADDING + math.max(LINE - most, 0) / #columns, ROOMY)
  return { table = tbl, size = size, padding = padding / 2 }
end

local function keeping(tbl, wanted)
  local function pick(list)
    return wanted:map(function(at) return list[at] end)
  end
  local part = tbl:clone()
  part.colspecs = pick(part.colspecs)
  for _, row in ipairs(rows_of(part)) do
    row.cells = pick(row.cells)
  end
  return part
end

-- A pandas Styler's colours and bold.
local function keep_styles(tbl)
  for _, row in ipairs(rows_of(tbl)) do
    for _, cell in ipairs(row.cells) do
      local style = " " .. (cell.attributes.style or "")
      local fill, ink = style:match(" background%-color: (#%x+)"), style:match(" color: (#%x+)")
      cell.attributes["typst:fill"] = fill and ('rgb("%s")'):format(fill)
      cell.attributes["typst:text:fill"] = ink and ('rgb("%s")'):format(ink)
      cell.attributes["typst:text:weight"] = style:match(" font%-weight: bold") and '"semibold"'
    end
  end
end

-- The tables to print, each with the first column, and each one's type size and padding.
local function fit(tbl)
  keep_styles(tbl)
  local columns = measure(tbl)
  for _, size in ipairs({ NORMAL, SMALL }) do
    if width(columns, "least", size) <= LINE then
      return { share_the_line(tbl, columns, size) }
    end
  end
  local groups = pandoc.List({ pandoc.List({ 1 }) })
  for at = 2, #columns do
    local tried = (groups[#groups] .. { at }):map(function(each) return columns[each] end)
    if width(tried, "least", SMALL) > LINE then
      groups:insert(pandoc.List({ 1 }))
    end
    groups[#groups]:insert(at)
  end
  return groups:map(function(group)
    local part = keeping(tbl, group)
    return share_the_line(part, measure(part), SMALL)
  end)
end

return { fit = fit }
