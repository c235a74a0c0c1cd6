-- A formula for MathJax, which sets them in Jupyter, Colab and Moodle.

-- Commands of KaTeX's that MathJax lacks.
local SYNONYMS = {
  ["\\argmax"] = "\\operatorname*{arg\\,max}",
  ["\\argmin"] = "\\operatorname*{arg\\,min}",
  ["\\bm"] = "\\boldsymbol",
  ["\\degree"] = "{}^\\circ",
  ["\\lang"] = "\\langle",
  ["\\rang"] = "\\rangle",
  ["\\N"] = "\\mathbb{N}",
  ["\\R"] = "\\mathbb{R}",
  ["\\Z"] = "\\mathbb{Z}",
}

local mathjax = {}

-- On one line.
function mathjax.tex(text)
  return text:gsub("\\\\?%a*", SYNONYMS):gsub("%s+", " "):match("^ ?(.-) ?$")
end

-- A Span of the role `equation` as a formula that holds its number.
function mathjax.numbered(span)
  return pandoc.Math("DisplayMath", ("%s \\qquad \\text{(%s)}"):format(span.content[1].text, span.attributes.number))
end

return mathjax
