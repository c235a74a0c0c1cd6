"""A formula's TeX, respelt so that the page, the PDF and the notebook all show the same."""

import re

TEXT_IN_MATHS = re.compile(r"\\(?:text(?:rm|it|bf|sf|normal)?|mbox)\s*\{(?:[^{}]|\{[^{}]*\})*\}")
# KaTeX would number their rows. As in Quarto, only a label gives a formula a number.
_NUMBERING = re.compile(r"\\(begin|end)\{(align|alignat|gather|equation)\*?\}")
_INNER = {"align": "aligned", "alignat": "alignedat", "gather": "gathered", "equation": "gathered"}
# TeX puts a space after any comma. In English, (0,1) is a pair.
_COMMA_NUMBERS = {
    "es": r"\d+(?:\.\d{3})*,\d+",
    "en": r"(?:[1-9]\d{0,2}(?:,\d{3})+|(?<![(\[{])\d+,\d+)",
}


def respelt(tex: str, language: str) -> str:
    # Only the starred forms take a tag on each row.
    names = {name: f"{name}*" for name in _INNER} if r"\tag" in tex else _INNER
    tex = _NUMBERING.sub(lambda found: rf"\{found[1]}{{{names[found[2]]}}}", tex)
    tex = re.sub(r"\\mbox\b", r"\\text", tex)
    number = rf"(?<![\d,])(?<!_\{{){_COMMA_NUMBERS[language]}(?!\d|,\S)"
    return re.sub(number, lambda found: found[0].replace(",", "{,}"), tex)
