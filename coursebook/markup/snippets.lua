-- A reader for many short texts at once: JSON of [[format, text], …], to a Div for each.

function Reader(input)
  return pandoc.Pandoc(pandoc.json.decode(tostring(input)):map(function(snippet)
    return pandoc.Div(pandoc.read(snippet[2], snippet[1]).blocks)
  end))
end
