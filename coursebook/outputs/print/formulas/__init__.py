"""A formula in Typst's notation, translated from KaTeX's MathML: only KaTeX ever reads TeX."""

import re
from dataclasses import dataclass, replace

from lxml import etree
from lxml.etree import _Element as Element

from coursebook.outputs.print.formulas import characters, notation
from coursebook.outputs.print.formulas.arrays import array
from coursebook.outputs.print.formulas.characters import drawn, role_of
from coursebook.outputs.print.formulas.notation import call, classed, colour, ems, plain, space
from coursebook.outputs.print.formulas.spacing import Role, Term, spaced

_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_PRIME = '<mo mathvariant="normal">′</mo>'
_STYLES = ("display", "inline", "script", "sscript")
# Typst limits nesting. What lies deeper keeps its characters and loses its layout.
_DEEPEST = 40
_SCRIPTS = {
    "msub": ("br",),
    "msup": ("tr",),
    "msubsup": ("br", "tr"),
    "munder": ("b",),
    "mover": ("t",),
    "munderover": ("b", "t"),
}
_BRACES = {"⏞": "overbrace", "⏟": "underbrace", "⏠": "overparen", "⏡": "underparen"}
_BORDERS = {"box": "0.04em", "actuarial": "(top:0.04em,right:0.04em)"}


def typst_formula(html: str, displayed: bool) -> str:
    """One Typst equation, for what `katex.typeset` made."""
    source = _NOT_XML.sub("", html).replace(' xmlns="http://www.w3.org/1998/Math/MathML"', "", 1)
    for primes, joined in ((3, "‴"), (2, "″")):
        source = source.replace(_PRIME * primes, _PRIME.replace("′", joined))
    root = etree.fromstring(source, etree.XMLParser(recover=True, huge_tree=True))
    _restore_row_tags(root)
    row = next(root.iter("semantics"))[0]
    setting = _Setting(style=0 if displayed else 1, under_display=displayed)
    if row.get("width") == "100%":
        _, formula, _, tag = row[0]
        terms = [*setting.unwrapped(formula[0]), Term("glue", space(2) + setting.row(tag))]
    else:
        terms = setting.unwrapped(row)
    body = spaced(terms) or notation.string("")
    return f"$ {body} $" if displayed else f"${body}$"


def _restore_row_tags(root: Element) -> None:
    """The MathML lacks the `\\tag` of an aligned row, which the HTML has."""
    for table in root.xpath("//mtable[mtr/mtd[@class='mtr-glue']]")[:1]:
        tags = root.xpath("//span[@class='katex-tag']/span/span[1]/span[@class='vlist']/span")
        rows = [(row, "".join(tag.itertext())) for row, tag in zip(table, tags, strict=False)]
        width = max(len(row.xpath("mtd[not(@class)]")) for row in table)
        for row, tag in rows:
            if tag.strip("\u200b"):
                for _ in range(width + 1 - len(row.xpath("mtd[not(@class)]"))):
                    cell = etree.SubElement(row, "mtd")
                etree.SubElement(cell, "mspace", width="2em")
                etree.SubElement(cell, "mtext").text = tag.replace("\u200b", "")


@dataclass(frozen=True)
class _Setting:
    """What a part of a formula inherits from those around it."""

    style: int
    """Its place in `_STYLES`."""
    under_display: bool
    """Then the MathML puts limits under an operator even in a fraction, and the page does not."""
    size: float = 1
    depth: int = 0

    def unwrapped(self, node: Element) -> list[Term]:
        is_group = node.tag == "mrow" and not _is_fenced(node)
        return self.terms(node) if is_group else self.translated(node)

    def row(self, parent: Element) -> str:
        return spaced(self.terms(parent))

    def part(self, node: Element, style: int | None = None) -> str:
        return spaced((self if style is None else replace(self, style=style)).unwrapped(node))

    def terms(self, parent: Element) -> list[Term]:
        characters.join_words(parent)
        terms: list[Term] = []
        for node in parent:
            if node.text != characters.APPLIED:
                terms += self.translated(node)
            elif terms:
                terms[-1] = terms[-1]._replace(role="op")
        return terms

    def translated(self, node: Element) -> list[Term]:
        inner = replace(self, depth=self.depth + 1)
        if self.depth > _DEEPEST:
            return [Term("ord", notation.string("".join(node.itertext())))]
        if node.tag == "mstyle":
            return inner.styled(node)
        return [Term(*inner.term(node), in_script=self.style > 1)]

    def term(self, node: Element) -> tuple[Role, str]:
        match node.tag:
            case "mspace":
                return _blank(node)
            case "mtext" if node.text in characters.SPACES:
                return "glue", space(characters.SPACES[node.text])
            case "mo" if _is_fence(node):
                return _fence(node)
            case "mo" if size := ems(node.get("maxsize")):
                return role_of(node), call("lr", classed("opening", drawn(node)), size=f"{size}em")
            case "mi" | "mn" | "mo" | "mtext":
                code = plain(self.row(node)) if len(node) else drawn(node)
                return role_of(node) if node.tag == "mo" else "ord", code
            case "mrow" if _is_fenced(node):
                is_binomial = len(node) == 3 and node[1].get("linethickness")
                return "ord" if is_binomial else "inner", plain(call("lr", self.row(node)))
            case tag if tag in _SCRIPTS and len(node) == 1 + len(_SCRIPTS[tag]):
                return self.scripted(node, _SCRIPTS[tag])
            case "mfrac" if len(node) == 2:
                parts = [self.part(part, min(self.style + 1, 3)) or '""' for part in node]
                if node.get("linethickness") and not ems(node.get("linethickness")):
                    return "ord", call("mat", ";".join(parts), delim="none", row_gap="0.3em")
                return "ord", call("frac", *parts)
            case "msqrt":
                return "ord", call("sqrt", self.row(node))
            case "mroot" if len(node) == 2:
                return "ord", call("root", self.part(node[1], 3), self.part(node[0]))
            case "mtable":
                return "ord", self.table(node, [])
            case "mphantom":
                terms = self.terms(node)
                return terms[0].role if len(terms) == 1 else "ord", call("std.hide", spaced(terms))
            case "menclose":
                return "ord", self.enclosed(node)
            case "mpadded":
                return "ord" if node.attrib else "inner", self.padded(node)
        return "op" if _is_operator(node) else "ord", plain(self.row(node))

    def styled(self, node: Element) -> list[Term]:
        """Term by term, so that the formula still breaks and is spaced as it would be without."""
        style, size = self.style, ems(node.get("mathsize")) or self.size
        if level := node.get("scriptlevel"):
            style = 0 if node.get("displaystyle") == "true" else int(level) + 1
        options = {"fill": colour(node.get("mathcolor"))}
        options["size"] = f"{size / self.size:.4f}em" if size != self.size else None
        options = {name: value for name, value in options.items() if value}
        function = _STYLES[style] if level else "bold" if node.get("style") else "text"
        under_display = style == 0 if level else self.under_display
        terms = _Setting(style, under_display, size, self.depth).terms(node)
        if function == "text" and not options:
            return terms
        return [term._replace(code=call(function, term.code, **options)) for term in terms]

    def scripted(self, node: Element, places: tuple[str, ...]) -> tuple[Role, str]:
        base, mark = node[0], node[1]
        terms = self.translated(base)
        role = terms[0].role if len(terms) == 1 and terms[0].role != "glue" else "ord"
        code = spaced(terms) or '""'
        is_wide = mark.get("stretchy") == "true" and not mark.get("minsize")
        if places in (("t",), ("b",)) and (is_wide or node.get("accent")):
            below, sign = places == ("b",), mark.text or ""
            if accent := (characters.ACCENTS_BELOW if below else characters.ACCENTS).get(sign):
                size = "100%+0.4em" if is_wide else "0%"
                return "ord", call(
                    "accent", code, notation.string(accent), size=size, dotless="false"
                )
            if is_wide:
                return "ord", call(_BRACES.get(sign, "underline" if below else "overline"), code)
        if base.get("minsize") and not base.get("maxsize"):
            arrow = classed("relation", notation.symbol((base.text or " ")[0]))
            code = call("stretch", arrow, size="100%+0.4em")
        elif self.style and self.under_display and _is_operator(base):
            places = tuple(place[0] + "r" for place in places)
        elif places[0] in ("t", "b"):
            code = call("limits", code)
        smaller = 2 if self.style < 2 else 3
        scripts = [self.part(script, smaller) or '""' for script in node[1:]]
        named = (f"{place}:{script}" for place, script in zip(places, scripts, strict=True))
        return role, plain(call("attach", code, *named))

    def table(self, node: Element, sides: list[str]) -> str:
        # The cells with a class hold KaTeX's own equation numbers; the book gives its own.
        rows = [[self.row(cell) for cell in row if not cell.get("class")] for row in node]
        return array(node, rows, sides)

    def enclosed(self, node: Element) -> str:
        kind = node.get("notation", "")
        if {"top", "bottom", "left", "right"} & set(kind.split()):
            return self.table(node[0], kind.split())
        if "strike" in kind:
            cross, inverted = (str(test).lower() for test in (" " in kind, kind.startswith("down")))
            level = {"angle": "90deg", "length": "100%"} if kind == "horizontalstrike" else {}
            return call("cancel", self.row(node), cross=cross, inverted=inverted, **level)
        stroke = _BORDERS.get(kind, "(left:0.04em,bottom:0.04em)")
        return notation.boxed(self.apart(node), 0.3, look=f"stroke:{stroke}")

    def padded(self, node: Element) -> str:
        width, left = node.get("width"), node.get("lspace", "")
        if fill := node.get("mathbackground"):
            stroke = "0.04em" if node.get("style") else "none"
            look = f"fill:{colour(fill) or 'none'},stroke:{stroke}"
            return notation.boxed(self.apart(node), 0.3, look=look)
        if width in ("0", "0px"):
            share = {"-1width": 1, "-0.5width": 0.5}.get(left, 0)
            return notation.overlapping(self.apart(node), share)
        top, bottom = node.get("height") == "0px", node.get("depth") == "0px"
        if top or bottom:
            return notation.smashed(self.apart(node), top, bottom)
        if rise := ems(node.get("voffset")):
            return notation.boxed(self.apart(node), rise=rise)
        return space(ems(left)) + self.row(node) + space(ems(left))

    def apart(self, node: Element) -> str:
        """For an equation of its own, which inherits no style. Measuring it doubles its cost."""
        return call(_STYLES[self.style], replace(self, depth=self.depth + 5).row(node))


def _is_operator(node: Element) -> bool:
    is_function = len(node) == 2 and node[1].text == characters.APPLIED
    return is_function or node.text in tuple(characters.LARGE)


def _is_fence(node: Element) -> bool:
    return node.get("fence") == "true" and not node.get("minsize")


def _is_fenced(row: Element) -> bool:
    return any(map(_is_fence, row))


def _fence(node: Element) -> tuple[Role, str]:
    if node.get("lspace"):
        return "bar", plain(call("mid", drawn(node)))
    if node.getprevious() is None:
        return "open", classed("opening", drawn(node))
    return "close", classed("closing", drawn(node))


def _blank(node: Element) -> tuple[Role, str]:
    width = ems(node.get("width"))
    if node.get("linebreak") == "newline":
        return "glue", "#linebreak();"
    if fill := node.get("mathbackground"):
        size = f"width:{max(0, width):.4f}em,height:{max(0, ems(node.get('height'))):.4f}em"
        return "ord", f"#box({size},fill:{colour(fill) or 'black'});"
    return "glue", space(width)
