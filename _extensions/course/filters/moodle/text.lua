-- Words, code and formulas as HTML that comes through Moodle's filters meaning the same.

local mathjax = require("shared.mathjax")

local function entity(character)
  return ("&#%d;"):format(character:byte())
end

-- Between { and the next }, the MathJax filter would turn tags into text.
local function escaped(text)
  return (text:gsub('[&<>"{}]', entity))
end

-- The emoticon filter would draw "f(n)" with a thumb, and @@PLUGINFILE@@ is an address.
local function literal(text)
  return (escaped(text):gsub("[()@-]", entity))
end

local function raw(html)
  return pandoc.RawInline("html", html)
end

return {
  -- MathJax finds no delimiter that an element cuts in two.
  Str = function(str)
    return raw((literal(str.text):gsub("[\\$]", "<span>%0</span>")))
  end,
  Code = function(code)
    return raw("<code>" .. literal(code.text):gsub("[\\$]", entity) .. "</code>")
  end,
  CodeBlock = function(code)
    return pandoc.RawBlock("html", "<pre><code>" .. literal(code.text):gsub("[\\$]", entity) .. "</code></pre>")
  end,
  Math = function(maths)
    local form = maths.mathtype == "InlineMath" and "\\(%s\\)" or "\\[%s\\]"
    return raw(form:format(escaped(mathjax.tex(maths.text))))
  end,
}
