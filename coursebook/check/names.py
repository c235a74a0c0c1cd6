"""The names that a page defines and the names that it uses."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from coursebook.markup.conditions import FORMATS, formats_showing
from coursebook.markup.draft import VALUE
from coursebook.markup.nodes import Node, Tree
from coursebook.markup.reader import Reading
from coursebook.problems import Place

_PREFIXES = {
    "Header": ("sec-",),
    "Math": ("eq-",),
    **dict.fromkeys(("Div", "Cell", "Figure", "Image", "Table"), ("fig-", "tbl-")),
}
_BRACKETED = re.compile(r"(?<![\w\]])\[(\w[\w:.-]*)(?:[,;][^\]\n]*)?\]")


class Name(NamedTuple):
    role: str
    """Defined: "label", or "anchor" for one that Pandoc makes up from a heading's words.
    A label that `@` can refer to is "numbered".
    Used: "citation", "link", "image", "reread", or "bracketed" for a word that may lack its @."""
    text: str
    place: Place
    formats: tuple[str, ...]
    """Those that show it."""


def is_reference(key: str) -> bool:
    return key.lower().startswith(("sec-", "fig-", "tbl-", "eq-"))


def label_name(cited: str) -> str:
    """Quarto also takes `@Fig-name`."""
    return cited[:1].lower() + cited[1:]


def written_id(reading: Reading, heading: Node) -> str:
    typed = re.search(r"\{[^{}]*#", reading.draft.text[heading.start : heading.end])
    return heading.id if typed else ""


def names(tree: Tree, language: str, reading: Reading | None = None) -> Iterator[Name]:
    for node, formats in formats_showing(tree, language).items():
        place = node.place
        if node.kind == "Cell":
            place = node.detail.option_place("label")
            formats = () if node.detail.options.get("include") is False else formats
        if node.id.startswith(_PREFIXES.get(node.kind, ())):
            yield Name("numbered", node.id, place, formats)
        elif node.id:
            made_up = node.kind == "Header" and not (reading and written_id(reading, node))
            yield Name("anchor" if made_up else "label", node.id, place, formats)
        if formats and "reread" in node.attributes:
            yield Name("reread", node.attributes["reread"], place, ("html",) * ("html" in formats))
        # An address that is computed is looked for once it is known.
        if formats and node.kind in ("Citation", "Link", "Image") and not VALUE.search(node.text):
            yield Name(node.kind.lower(), node.text, place, formats)
    if reading:
        for found in _BRACKETED.finditer(reading.plain):
            yield Name("bracketed", found[1], reading.draft.place(found.start()), FORMATS)
