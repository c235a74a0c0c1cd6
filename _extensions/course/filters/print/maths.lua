-- Formulas, which coursebook has put into Typst's notation from what KaTeX shows online.

local context = require("shared.context")
local roles = require("shared.roles")
local typst = require("print.typst")

local function translated(maths)
  return pandoc.RawInline("typst", context.formulas[maths.mathtype][maths.text])
end

local function displayed(id, number, maths)
  return typst.inline("formula", typst.quoted(number), typst.anchored_inlines(id, {}), { translated(maths) })
end

local function Span(span)
  if roles.of(span) == "equation" then
    return displayed(span.identifier, span.attributes.number, span.content[1]), false
  end
end

local function Math(maths)
  if maths.mathtype == "DisplayMath" then
    return displayed("", "", maths), false
  end
  return #maths.text > 60 and typst.inline("long-formula", "", { translated(maths) }) or translated(maths), false
end

return function(doc)
  return doc:walk({ traverse = "topdown", Span = Span, Math = Math })
end
