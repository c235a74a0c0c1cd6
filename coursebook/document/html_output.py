"""The HTML that a cell returns, made ready for Pandoc to read."""

import re
from contextlib import suppress
from typing import NamedTuple

from lxml import html
from lxml.html import HtmlElement

from coursebook.markup.html import as_pandoc_reads, parse

_ACTIVE = (
    ".//script | .//canvas | .//svg | .//object | .//select | .//button"
    # Unless it has an address to link to.
    " | (.//iframe | .//embed | .//video | .//audio)"
    "[@srcdoc or not((@src | source/@src)[not(starts-with(., 'data:'))])]"
)
_KEPT_ATTRIBUTES = (
    "href",
    "src",
    "alt",
    "colspan",
    "rowspan",
    "start",
    "type",
    "width",
    "data-embed",
)
_RULE = re.compile(r"([^{}]+)\{([^{}]*)\}")
_DECLARATION = re.compile(r"([\w-]+)\s*:\s*([^;]+)")
# Those of a pandas Styler that mean something.
_KEPT_STYLES = ("color", "background-color", "background", "font-weight", "font-style")


class PlainHtml(NamedTuple):
    text: str
    is_read_everywhere: bool
    """Online too: tables are drawn alike, and pictures are published or wait for a click."""


def plain_html(markup: str) -> PlainHtml | None:
    """Without its styles, but for those of a table's cells. Nothing, if it needs a browser."""
    body = parse(markup)
    if body.xpath(_ACTIVE):
        return None
    styles = _styles_by_id(body)
    as_pandoc_reads(body)
    for element in list(body.iter("*")):
        style = styles.get(element.get("id", ""), "") + element.get("style", "")
        for name in set(element.keys()).difference(_KEPT_ATTRIBUTES):
            del element.attrib[name]
        if element.tag in ("td", "th") and (kept := meaningful_style(style)):
            element.set("style", kept)
        elif element.tag in ("style", "input"):
            element.drop_tree()
        elif element.tag in ("h1", "h2", "h3", "h4", "h5", "h6"):
            element.tag = "p"
    return PlainHtml(html.tostring(body, encoding="unicode"), bool(body.xpath(".//table | .//img")))


def _styles_by_id(body: HtmlElement) -> dict[str, str]:
    styles: dict[str, str] = {}
    for selectors, declarations in _RULE.findall("".join(s.text or "" for s in body.iter("style"))):
        for name in (each.strip().removeprefix("#") for each in selectors.split(",")):
            styles[name] = f"{styles.get(name, '')}{declarations};"
    return styles


def meaningful_style(style: str) -> str:
    """With colours as #rrggbb, which print can read too."""
    from PIL import ImageColor

    kept = {
        name: value.strip() for name, value in _DECLARATION.findall(style) if name in _KEPT_STYLES
    }
    if "background-color" in kept:
        # Or the dark theme's light text would be lost on it.
        kept.setdefault("color", "black")
    for name in kept.keys() & {"color", "background-color"}:
        with suppress(ValueError):
            kept[name] = "#" + bytes(ImageColor.getrgb(kept[name])[:3]).hex()
    return "; ".join(f"{name}: {value}" for name, value in kept.items())
