-- The course's blocks as calls to ../../print/blocks.typ.

local extent = require("print.extent")
local quiz = require("print.quiz")
local roles = require("shared.roles")
local typst = require("print.typst")
local word = require("shared.context").word
local block = typst.block

local MOST_RULES = 8

local function lines(blocks)
  return ("%d"):format(math.ceil(extent(blocks)))
end

-- What the student gets to write on.
local function rules(blank)
  return math.min(math.ceil(blank.attributes.lines * 0.7) + 1, MOST_RULES)
end

-- `body` gives its content, once it has no title.
local function task(body)
  return function(div)
    local heading, ruled = { pandoc.Plain(roles.take_heading(div, ": ")) }, 0
    local content = body(div)
    for _, blank in ipairs(roles.having("blank", content)) do
      ruled = ruled + rules(blank)
    end
    return block("task", ("%s, %d"):format(lines(content), ruled), heading, content)
  end
end

local function content_of(div)
  return div.content
end

-- Its title and opening words stay on the page of its figure.
local function lab(div)
  local opening, rest = pandoc.Blocks({}), div.content
  while rest[1] and rest[1].t == "Para" do
    opening:insert(rest:remove(1))
  end
  return block("lab-opening", "", opening) .. rest
end

-- Draws each of a block's lists of these kinds, and leaves the rest.
local function lists(kinds, draw)
  return function(div)
    local shown = pandoc.Blocks({})
    for _, each in ipairs(div.content) do
      shown:extend(kinds[each.t] and draw(each) or { each })
    end
    return shown
  end
end

local function cards(size)
  return lists({ BulletList = true, OrderedList = true }, function(list)
    local items = list.content:map(function(item)
      local opening = item[1] and (item[1].t == "Para" or item[1].t == "Plain") and item[1].content or {}
      local head = opening[1] and opening[1].t == "Strong" and opening:remove(1).content or {}
      return block("card", size, { pandoc.Plain(head) }, item)
    end)
    return block("cards", math.min(#items, 4), table.unpack(items))
  end)
end

local function definitions(list)
  return list.content:map(function(item)
    local body = pandoc.Blocks({})
    item[2]:map(function(each) body:extend(each) end)
    return block("definition", "", { pandoc.Plain(item[1]) }, body)
  end)
end

local DRAW = {
  task = task(content_of),
  exercise = task(content_of),
  theorem = task(content_of),
  lab = task(lab),
  quiz = task(quiz),
  hint = function(div) return block("hint", "", div.content) end,
  answer = function(div)
    local label = typst.quoted(div.attributes.label or word("blocks.answer"))
    return block("answer", ("%s, %s"):format(lines(div.content), label), div.content)
  end,
  blank = function(div) return block("blank", rules(div)) end,
  callout = function(div)
    local title = roles.take_title(div)
    return block("callout", lines(div.content), { pandoc.Plain(title) }, div.content)
  end,
  float = function(div)
    local caption = div.content:remove().content
    local arguments = ("%s, %s"):format(typst.quoted(div.attributes.kind), lines(div.content))
    return block("captioned", arguments, typst.anchored(div.identifier, div.content), caption)
  end,
  fold = function(div)
    local title = roles.take_title(div)
    return title and block("tag", "", { pandoc.Plain(title) }) .. div.content or div.content
  end,
  columns = function(div)
    local shares = div.content:map(function(column) return column.attributes.share .. "fr," end)
    local bodies = div.content:map(function(column) return { column } end)
    return block("side-by-side", ("(%s)"):format(table.concat(shares)), table.unpack(bodies))
  end,
  margin = function(div) return block("margin-note", "", div.content) end,
  centred = function(div) return block("centred", "", div.content) end,
  front = function(div) return block("under-title", "", div.content) end,
  tiles = cards("19pt"),
  cards = cards("10.5pt"),
  sheet = lists({ DefinitionList = true }, function(list)
    return block("cheat-sheet", "", table.unpack(definitions(list)))
  end),
  tab = function(div) return block("tag", "", { pandoc.Plain(div.attributes.name) }) .. div.content end,
  slot = function(div)
    return div.classes:includes("downloads") and { pandoc.Para(pandoc.Emph(word("print.downloads"))) } or {}
  end,
  works = function(div) return block("works", "", div.content) end,
  work = function(div)
    local words = pandoc.utils.blocks_to_inlines(div.content)
    return block("work", "", { pandoc.Plain(typst.anchored_inlines(div.identifier, words)) })
  end,
}

local function Div(div)
  local role = roles.of(div)
  local blocks = (DRAW[role] or content_of)(div)
  local needs_anchor = div.identifier ~= "" and role ~= "float" and role ~= "work"
  -- Still a Div, so that the walk goes on into what it held, and later ones know its role.
  div.content = needs_anchor and typst.anchored(div.identifier, blocks) or blocks
  return div
end

local function DefinitionList(list)
  local blocks = pandoc.Blocks({})
  definitions(list):map(function(each) blocks:extend(each) end)
  return pandoc.Div(blocks)
end

return function(doc)
  return doc:walk({ traverse = "topdown", Div = Div, DefinitionList = DefinitionList })
end
