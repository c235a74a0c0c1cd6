"""Pieces of Typst's maths. All are escapes, strings or calls, so they join with no space, which
Typst might print, and no character of a formula is ever read as code."""

import re

from PIL import ImageColor

_EMS = {
    "em": 1,
    "ex": 0.431,
    "mu": 1 / 18,
    "pt": 0.1,
    "pc": 1.2,
    "mm": 0.285,
    "cm": 2.85,
    "in": 7.2,
}
_LONGEST = 100


def call(function: str, *contents: str, **options: object) -> str:
    """The contents are maths, and the options are code."""
    named = [f"{name.replace('_', '-')}:#({value})" for name, value in options.items()]
    return f"{function}({','.join(named + [content or string('') for content in contents])})"


def string(text: str) -> str:
    return '"' + re.sub(r"[^A-Za-z0-9 ]", lambda found: symbol(found[0]), text) + '"'


def symbol(character: str) -> str:
    return f"\\u{{{ord(character):x}}}"


def classed(name: str, body: str) -> str:
    return call("class", f'"{name}"', body)


def plain(body: str) -> str:
    """As one piece, around which Typst puts no space of its own."""
    return classed("normal", body)


def space(width: float) -> str:
    return f"std.h(#({width:.4f}em))"


def ems(length: str | None) -> float:
    found = re.match(r"([-+]?\d*\.?\d+)([a-z]{2})", length or "")
    size = float(found[1]) * _EMS.get(found[2], 0.1) if found else 0
    return max(-_LONGEST, min(size, _LONGEST))


def colour(name: str | None) -> str | None:
    """Nothing for a name that CSS lacks, which a browser ignores too."""
    try:
        return f"rgb{ImageColor.getrgb('#0000' if name == 'transparent' else name or '')}"
    except ValueError:
        return None


def boxed(body: str, padding: float = 0, rise: float = 0, look: str = "") -> str:
    """Typst stands a box on the baseline, so it is lowered by the depth of its contents."""
    return (
        f"#context{{{_between_edges(body)};"
        f'let depth=measure(part(0pt,"bounds")).height+{padding - rise:.4f}em;'
        f'box(part("bounds","bounds"),baseline:depth,inset:{padding}em,{look})}};'
    )


def smashed(body: str, top: bool, bottom: bool) -> str:
    """With no height, or no depth."""
    upper, lower = ("0pt" if gone else '"bounds"' for gone in (top, bottom))
    depth = f"measure(part(0pt,{lower})).height"
    return f"#context{{{_between_edges(body)};box(part({upper},{lower}),baseline:{depth})}};"


def overlapping(body: str, leftwards: float) -> str:
    """With no width; that share of it lies to the left."""
    return (
        f"#context{{let it=${plain(body)}$;let width=measure(it).width;"
        f"h(-{leftwards}*width);it;h({leftwards - 1}*width)}};"
    )


def _between_edges(body: str) -> str:
    # An equation may overhang its edges by most of the leading: with so much, they alone count.
    edges = "set par(leading:999em);set text(top-edge:top,bottom-edge:bottom)"
    return f"let part(top,bottom)={{{edges};${plain(body)}$}}"
