-- The course's blocks, with what a notebook's Markdown has. One marked `apart` gets its own cells.

local code = require("notebook.code")
local context = require("shared.context")
local fold = require("notebook.fold")
local quiz = require("notebook.quiz")
local roles = require("shared.roles")
local word = context.word

local function bold(inlines)
  return pandoc.Blocks(pandoc.Para(pandoc.Strong(inlines)))
end

-- What only the web can show becomes a pointer to it.
local function elsewhere(key)
  return pandoc.Para(pandoc.Emph(pandoc.Link(word("notebook." .. key), context.stem .. ".html")))
end

local function task(body)
  return function(div)
    local heading = bold(roles.take_heading(div, " · "))
    return pandoc.Div(heading .. (body and body(div) or div.content), { class = "apart" })
  end
end

local function with_attempt(div)
  local _, at = div.content:find_if(function(block)
    return roles.of(block) == "answer" or roles.of(block) == "blank"
  end)
  div.content:insert(at or #div.content + 1, code.cell("", "attempt"))
  return div.content
end

local DRAW = {
  task = task(),
  exercise = task(with_attempt),
  theorem = task(),
  lab = task(),
  quiz = task(quiz),
  hint = function(div) return fold(div.attributes.opener, div.content) end,
  answer = function(div, language)
    local shown, cells = code.taken_out(div, language, "solution")
    div.content = pandoc.Blocks(fold(div.attributes.opener, shown.content)) .. cells
    return div
  end,
  callout = function(div)
    local title = roles.take_title(div)
    local is_folded = (div.attributes.collapse or ""):lower() == "true"
    return is_folded and fold(pandoc.utils.stringify(title), div.content)
      or pandoc.BlockQuote(bold(title) .. div.content)
  end,
  -- Folded code has no title here: it is a cell.
  fold = function(div)
    local title = roles.take_title(div)
    return title and fold(pandoc.utils.stringify(title), div.content) or nil
  end,
  margin = function(div) return pandoc.BlockQuote(div.content) end,
  float = function(div) return pandoc.Div(div.content, { class = "apart" }) end,
  caption = function(div)
    return pandoc.Para(div.content[1].content:walk({
      Span = function(span) return span.classes:includes("label") and pandoc.Strong(span.content) or nil end,
    }))
  end,
  tab = function(div) return bold(div.attributes.name) .. div.content end,
  mount = function() return elsewhere("lab") end,
  slot = function(div) return elsewhere(div.classes:includes("downloads") and "downloads" or "quiz-progress") end,
}

return function(blocks, language)
  return blocks:walk({
    Div = function(div)
      local draw = DRAW[roles.of(div)]
      return draw and draw(div, language) or nil
    end,
  })
end
