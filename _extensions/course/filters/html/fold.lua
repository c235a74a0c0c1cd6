-- What is folded takes its footnotes with it, or the foot of the page would give it away.

local elements = require("shared.elements")

local count = 0

local function with_own_notes(blocks)
  local notes = pandoc.List()
  local kept = blocks:walk({
    Note = function(note)
      count = count + 1
      notes:insert(pandoc.Div(note.content, { id = "folded-note-" .. count }))
      local letter = pandoc.Superscript(#notes <= 26 and string.char(96 + #notes) or tostring(#notes))
      return pandoc.Link(letter, "#folded-note-" .. count, "", { role = "doc-noteref" })
    end,
  })
  local list = pandoc.OrderedList(notes, pandoc.ListAttributes(1, "LowerAlpha", "Period"))
  return #notes > 0 and kept .. { pandoc.Div(list, { class = "footnotes" }) } or kept
end

return {
  with_own_notes = with_own_notes,
  fold = function(attributes, summary, blocks)
    return elements.around("details", attributes, elements.text("summary", {}, summary) .. with_own_notes(blocks))
  end,
}
