"""What KaTeX's MathML means by its letters, signs, accents and words."""

import re
import unicodedata

from lxml.etree import _Element as Element

from coursebook.outputs.print.formulas.notation import call, classed, ems, plain, string, symbol
from coursebook.outputs.print.formulas.spacing import Role

APPLIED = "\u2061"
"""Follows the name of a function."""
SPACES = {
    **{"\u200a": 1 / 18, "\u2009": 3 / 18, "\u2005": 4 / 18, "\u2005\u200a": 5 / 18},
    **{"\u200a\u2063": -1 / 18, "\u2009\u2063": -3 / 18, "\u205f\u2063": -4 / 18},
    **{"\u2005\u2063": -5 / 18, "\xa0": 0.25},
}
ACCENTS = dict(
    zip(
        "ˋˊ^ˆ~˜ˉ˘˙¨˚˝ˇ¸\u20d7→⇒←↔↼⇀",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327"
        "\u20d7\u20d7\u20d7\u20d6\u20e1\u20d0\u20d1",
        strict=True,
    )
)
ACCENTS_BELOW = {"~": "\u0330", "→": "\u20ef", "←": "\u20ee", "↔": "\u034d"}
LARGE = "∑∏∐∫∬∭∮∯∰⋀⋁⋂⋃⨀⨁⨂⨄⨆"
_SIGNS: dict[Role, str] = {
    "op": LARGE,
    "bin": "+−±∓×÷⋅∗⋆∘∙∖∩∪∧∨⊓⊔⊎⊕⊖⊗⊘⊙⊚⊛⊝⊞⊟⊠⊡⊺⊻⊼⋄⋇⋉⋊⋋⋌⋎⋏⋒⋓∔≀⨿⩞†‡◯△▽◃▹⊲⊳⊴⊵⋖⋗&",
    "open": "([{⟨⌊⌈⟦⦃⟮⎰⌜⌞",
    "close": ")]}⟩⌋⌉⟧⦄⟯⎱⌝⌟!?",
    "inner": "…⋯⋱",
    "ord": "′″‴",
}
_ROLES = {sign: role for role, signs in _SIGNS.items() for sign in signs}
# The bars that can grow, and the stroke that KaTeX keeps in a private place of its font.
_GLYPHS = str.maketrans("∣∥\ue020", "|‖/")
_FONTS = {
    "normal": ("upright",),
    "italic": ("italic",),
    "bold": ("upright", "bold"),
    "bold-italic": ("bold",),
    "double-struck": ("upright", "bb"),
    "script": ("cal",),
    "fraktur": ("frak",),
    "monospace": ("mono",),
    "sans-serif": ("upright", "sans"),
    "bold-sans-serif": ("upright", "sans", "bold"),
    "sans-serif-italic": ("italic", "sans"),
    "sans-serif-bold-italic": ("italic", "sans", "bold"),
}


def role_of(sign: Element) -> Role:
    """That of an `mo`."""
    text = sign.text or ""
    if sign.get("rspace"):
        return "bin" if ems(sign.get("lspace")) else "punct" if ems(sign.get("rspace")) else "ord"
    if sign.get("separator"):
        return "punct"
    if sign.get("fence") == "false":
        return "ord"
    if sign.get("fence") or sign.get("stretchy") == "false":
        return _ROLES.get(text, "bar")
    if len(sign) and "".join(sign.itertext()).isalpha():
        return "op"
    return _ROLES.get(text, "rel")


def drawn(token: Element) -> str:
    text = re.sub(r"[^\S\u2009]", " ", token.text or "").translate(_GLYPHS)
    variant = token.get("mathvariant", "")
    is_words = token.tag in ("mtext", "mn") or len(text) != 1 or not text.strip()
    if "\u0338" in text[1:]:
        return call("cancel", _letter(text[0]), length="100%", angle="20deg")
    if is_words and variant in ("bold", "italic", "bold-italic"):
        # The maths font has these shapes for unaccented letters only.
        weight, style = 700 if "bold" in variant else 400, "italic" * ("italic" in variant)
        font = f'font:"New Computer Modern",weight:{weight},style:"{style or "normal"}"'
        return f"#box(text({font},{string(text)}));"
    code = string(text) if is_words else _letter(text)
    for font in _FONTS.get(
        variant or ("italic" if "Α" <= text <= "Ω" and not is_words else ""), ()
    ):
        code = call(font, code)
    return code if text.isascii() and text.isalnum() else plain(code)


def join_words(row: Element) -> None:
    """KaTeX splits a word at each accented letter."""
    run: list[Element] = []
    runs = [run]
    for node in list(row):
        if len(node) == 2 and node[0].tag == "mtext" and node.get("accent"):
            letter = (node[0].text or "").replace("ı", "i") + ACCENTS.get(node[1].text or "", "  ")
            if len(letter := unicodedata.normalize("NFC", letter)) == 1:
                variant = node[0].get("mathvariant", "")
                node.clear()
                node.tag, node.text = "mtext", letter
                node.set("mathvariant", variant)
        if node.tag != "mtext" or node.text in SPACES:
            runs.append(run := [])
        elif run and run[0].get("mathvariant", "") != node.get("mathvariant", ""):
            runs.append(run := [node])
        else:
            run.append(node)
    for run in filter(None, runs):
        run[0].text = "".join(node.text or "" for node in run)
        for node in run[1:]:
            row.remove(node)


def _letter(character: str) -> str:
    return classed("large", symbol(character)) if character in LARGE else symbol(character)
