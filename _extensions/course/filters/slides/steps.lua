-- What the room does not see at once: an answer, until the next key press, and the speaker's notes.

local elements = require("shared.elements")
local roles = require("shared.roles")
local with_own_notes = require("html.fold").with_own_notes

local steps = {}

-- `role` is "answer" or "hint".
function steps.step(role, name, blocks, attributes)
  attributes.class = "fragment " .. role
  local label = elements.text("div", { class = "block-label" }, name)
  return elements.around("div", attributes, label .. with_own_notes(blocks))
end

function steps.held_back(div)
  local attributes = { id = elements.id(div), lang = div.attributes.lang }
  return steps.step(roles.of(div), div.attributes.label, div.content, attributes)
end

function steps.aside(blocks)
  return #blocks > 0 and elements.around("aside", { class = "notes" }, with_own_notes(blocks)) or pandoc.Blocks({})
end

return steps
