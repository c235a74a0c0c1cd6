-- What coursebook tells a writer beside the tree: `language`, `stem`, `words`, and its own settings.

local context = {}

function context.load(doc)
  for name, value in pairs(pandoc.json.decode(doc.meta.context, false)) do
    context[name] = value
  end
end

-- `word("blocks.answer")` is `answer` of ../../words/blocks.toml.
function context.word(key)
  return context.words[key] or error(("the theme's words have no %q"):format(key), 0)
end

return context
