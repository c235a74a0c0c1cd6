-- The filter for stock `quarto render --to html`: the course's blocks, with their styles and scripts.

local here = pandoc.path.directory(PANDOC_SCRIPT_FILE)
package.path = here .. "/?.lua;" .. package.path

local add_labs = require("stock.labs")
local blocks = require("html.blocks")
local context = require("shared.context")
local roles = require("shared.roles")
local with_roles = require("stock.roles")

local theme = pandoc.path.join({ here, ".." })
local web = theme .. "/web"

-- A folder's files, named as pages will ask for them.
local function resources(folder, prefix, ending)
  local found = pandoc.List()
  for _, name in ipairs(pandoc.system.list_directory(folder)) do
    if name:sub(-#ending) == ending then
      found:insert({ name = prefix .. name, path = folder .. "/" .. name })
    end
  end
  return found
end

local function add_modules(name, entry, stylesheets, files)
  quarto.doc.add_html_dependency({
    name = name,
    version = "1",
    scripts = { { path = entry, attribs = { type = "module" } } },
    stylesheets = stylesheets,
    resources = files,
  })
end

-- Chromium sets bare MathML poorly.
local function add_katex()
  quarto.doc.add_html_dependency({
    name = "katex",
    version = "1",
    scripts = { context.katex .. "/katex.min.js", web .. "/stock/maths.js" },
    stylesheets = { context.katex .. "/katex.min.css" },
  })
end

function Pandoc(doc)
  if not quarto.doc.is_format("html") then
    return nil
  end
  doc = with_roles(doc, theme)
  local styles = pandoc.List({ "styles/theme.css", "styles/blocks.css", "styles/quiz.css", "stock/stock.css" })
    :map(function(path) return web .. "/" .. path end)
  add_modules("course", web .. "/scripts/stock.js", styles, resources(web .. "/scripts", "", ".js"))
  add_katex()

  return blocks.unmarked(blocks.drawn(doc):walk({
    Div = function(div)
      if roles.of(div) == "lab" then
        add_labs(div, web, resources)
      elseif roles.of(div) == "slot" then
        return pandoc.Para(pandoc.Emph(context.word("site.built-only")))
      end
    end,
    -- Stock Quarto makes no downloads.
    Link = function(link)
      return link.target:match("^downloads/") and link.content or nil
    end,
  }))
end
