-- coursebook has decided what each Div is, and a writer draws it by that role alone.
-- Those of ../../blocks.toml have their name for readers as `label`. The build adds:
--
--   title      a block's first child, if it has one     float    its `kind`; ends with a `caption`
--   cell       code, then each `result` or `mount`      tab      its `name`; inside `tabs`
--   question   a quiz's, before each `option`           option   its label, then its `feedback`
--   blank      the `lines` of an answer left out        works    each `work` cited
--
-- and, for a Span, `equation` and `pagebreak`.

local roles = {}

function roles.of(element)
  return (element.t == "Div" or element.t == "Span") and element.attributes["course-role"] or nil
end

function roles.having(role, blocks)
  return blocks:filter(function(block) return roles.of(block) == role end)
end

-- Takes a block's title out of it: its inlines, or nothing.
function roles.take_title(div)
  local is_titled = div.content[1] and roles.of(div.content[1]) == "title"
  return is_titled and div.content:remove(1).content[1].content or nil
end

-- Its label, and any title after the separator.
function roles.take_heading(div, separator)
  local title = roles.take_title(div)
  return pandoc.Inlines(div.attributes.label) .. (title and pandoc.Inlines(separator) .. title or {})
end

function roles.option(div)
  return {
    verdict = div.attributes.verdict,
    label = div.content[1].content,
    feedback = div.content[2] and div.content[2].content,
    value = div.attributes.value,
    tolerance = div.attributes.tolerance,
  }
end

return roles
