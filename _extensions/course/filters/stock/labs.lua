-- Makes the labs live under stock Quarto, which keeps their data inline and their modules unbundled.

local context = require("shared.context")

local function add_plotly()
  -- A browser does not fetch a script of an unknown type: the lab only reads its address.
  local script = { path = context.plotly, attribs = { type = "text/plain", ["data-lab-library"] = "plotly" } }
  quarto.doc.add_html_dependency({ name = "lab-plotly", version = "1", scripts = { script } })
end

-- `resources(folder, prefix, ending)` lists a folder's files. They keep their folders, since the
-- modules import one another.
return function(lab, web, resources)
  local files = pandoc.List()
  for _, folder in ipairs({ "labs", "labs/kit", "scripts" }) do
    files:extend(resources(web .. "/" .. folder, folder .. "/", ".js"))
  end
  quarto.doc.add_html_dependency({
    name = "labs",
    version = "1",
    scripts = { { name = "labs/index.js", path = web .. "/labs/index.js", attribs = { type = "module" } } },
    stylesheets = resources(web .. "/labs/styles", "", ".css"),
    resources = files,
  })
  lab:walk({
    RawBlock = function(raw)
      if raw.text:find('data-needs="plotly"', 1, true) then
        add_plotly()
      end
    end,
  })
end
