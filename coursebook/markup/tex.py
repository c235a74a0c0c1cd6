"""A formula's TeX, respelt so that the page, the PDF and the notebook all show the same."""

import re

TEXT_IN_MATHS = re.compile(r"\\(?:text(?:rm|it|bf|sf|normal)?|mbox)\s*\{(?:[^{}]|\{[^{}]*\})*\}")
# KaTeX would number their rows. As in Quarto, only a label gives a formula a number.
_NUMBERING = re.compile(r"\\(begin|end)\{(align|alignat|flalign|gather|equation|multline)\*?\}")
_INNER = {
    **dict.fromkeys(("align", "flalign"), "aligned"),
    **dict.fromkeys(("gather", "equation", "multline"), "gathered"),
    "alignat": "alignedat",
}
_STARRED = {name: f"{name}*" for name in _INNER} | {"flalign": "align*", "multline": "gather*"}
# What MathJax or LaTeX knows, as KaTeX would have it.
_SAME = {
    r"\\mbox\b": r"\\text",
    r"\\begin\{eqnarray\*?\}": r"\\begin{darray}{rcl}",
    r"\\end\{eqnarray\*?\}": r"\\end{darray}",
    r"\\(?:begin|end)\{displaymath\}|\\(?:label|require)\{[^{}]*\}|\\hfill?\b": "",
    r"([_^])(\\(?:vec|(?:wide)?(?:hat|tilde)|bar|overline|dot|bm|boldsymbol|operatorname)"
    r"(?:\{(?:[^{}]|\{[^{}]*\})*\}|\\[A-Za-z]+| \w))": r"\1{\2}",
    r"(\\begin\{array\})\[[tbc]\]": r"\1",
    r"\\ensuremath\b": "",
    r"\\mathbbm\b": r"\\mathbb",
    r"\\(?:textsc|textsl)\b": r"\\text",
    # A comment, unlike the sign of 50%, starts its line or follows a row's end.
    r"(?m)(^|\\\\)[ \t]*%.*\n": r"\1\n",
}
# TeX puts a space after any comma. In English, (0,1) is a pair.
_COMMA_NUMBERS = {
    "es": r"\d+(?:\.\d{3})*,\d+",
    "en": r"(?:[1-9]\d{0,2}(?:,\d{3})+|(?<![(\[{])\d+,\d+)",
}


def respelt(tex: str, language: str) -> str:
    # Only the starred forms take a tag on each row.
    names = _STARRED if r"\tag" in tex else _INNER
    tex = _NUMBERING.sub(lambda found: rf"\{found[1]}{{{names[found[2]]}}}", tex)
    for written, same in _SAME.items():
        tex = re.sub(written, same, tex)
    number = rf"(?<![\d,])(?<!_\{{){_COMMA_NUMBERS[language]}(?!\d|,\S)"
    return re.sub(number, lambda found: found[0].replace(",", "{,}"), tex)
