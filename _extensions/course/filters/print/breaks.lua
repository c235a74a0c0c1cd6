-- Where a page may end: what stays with the next block, and what may move to the next page.

local context = require("shared.context")
local extent = require("print.extent")
local roles = require("shared.roles")
local typst = require("print.typst")

local function is_formula(block)
  local first = block.t == "Para" and block.content[1] or {}
  return first.mathtype == "DisplayMath" or roles.of(first) == "equation"
end

local function introduces(block)
  if block.t ~= "Para" then
    return block.t == "Header"
  end
  return pandoc.utils.stringify(block):sub(-1) == ":" or #block.content == 1 and block.content[1].t == "Strong"
end

-- Moving much to the next page would leave a gap worse than the break.
local function stays_with(block, following)
  if block.t == "CodeBlock" then
    return roles.of(following) == "result" and (extent({ block }) < 10 or extent({ following }) < 4)
  end
  local leads = block.t == "Para" and (introduces(block) or is_formula(following) and not is_formula(block))
  return leads and (extent({ block }) < 4 or extent({ following }) < 8) and extent({ block }) < 10
end

local function keeping_together(blocks)
  local kept = pandoc.Blocks({})
  for at, block in ipairs(blocks) do
    local stays = blocks[at + 1] and stays_with(block, blocks[at + 1])
    kept:extend(stays and typst.block("with-next", "", { block }) or { block })
  end
  return #kept > #blocks and kept or nil
end

-- Not a table: a short one leaves a short gap, a long one breaks, and a note may follow it.
local function may_drift(block)
  if roles.of(block) == "cell" and #block.content == 1 then
    return may_drift(block.content[1])
  end
  return roles.of(block) == "lab" or roles.of(block) == "float" and block.attributes.kind == "fig"
end

local function drifting(blocks)
  local loosened, has_lab = pandoc.Blocks({}), false
  for at, block in ipairs(blocks) do
    -- A lab has no number to be found by, so it may not leave its section.
    if has_lab and block.t == "Header" then
      loosened:extend(typst.block("place.flush", ""))
    end
    has_lab = roles.of(block) == "lab" or has_lab and block.t ~= "Header"
    if at > 1 and may_drift(block) and not introduces(blocks[at - 1]) then
      local may_be_too_tall = roles.of(block) == "lab" or extent({ block }) > 26
      local name = typst.quoted(context.stem .. ":" .. at)
      loosened:extend(typst.block("drift", ("%s, %s"):format(name, may_be_too_tall), { block }))
    else
      loosened:insert(block)
    end
  end
  return loosened
end

return function(doc)
  doc.blocks = drifting(doc.blocks)
  return doc:walk({ Blocks = keeping_together })
end
