"""Pandoc's time doubles with each bracket that is open at once, as in [0, 1), [1, 2), [2, 3)…

Where many are, those that cannot be markup are disguised while it reads.
"""

import re

_DISGUISES = {"[": "\ue002", "]": "\ue003"}
_FEW = 2
_PARAGRAPH = re.compile(r"(?:.*\S.*\n)+")
_SIGN = re.compile(r"\\.|(`+)[^`]+\1|\$\$[^$]+\$\$|\$(?!\s)[^$]*[^$\s]\$(?!\d)|[\[\]]")
_MAKES_MARKUP = re.compile(r"[(\[{:]")


def disguised(markdown: str) -> str:
    return _PARAGRAPH.sub(lambda paragraph: _disguised(paragraph[0]), markdown)


def revealed(text: str) -> str:
    for bracket, disguise in _DISGUISES.items():
        text = text.replace(disguise, bracket)
    return text


def _disguised(text: str) -> str:
    opened: list[int] = []
    literal: list[int] = []
    deepest = last_closed = 0
    for sign in _SIGN.finditer(text) if "[" in text else ():
        if sign[0] == "[":
            opened.append(sign.start())
            deepest = max(deepest, len(opened))
        elif sign[0] == "]" and opened:
            start, end = opened.pop(), sign.start()
            is_markup = _MAKES_MARKUP.match(text, end + 1) or text[start - 1 : start] == "^"
            if last_closed > start and not is_markup and text.find("@", start, end) < 0:
                literal += start, end
            last_closed = end
    signs = list(text)
    for position in opened + (literal if deepest > _FEW else []):
        signs[position] = _DISGUISES[text[position]]
    return "".join(signs)
