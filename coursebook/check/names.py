"""The names that a page defines and the names that it uses."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from coursebook.check.secrets import within_secrets
from coursebook.markup.conditions import FORMATS, formats_showing
from coursebook.markup.draft import VALUE
from coursebook.markup.labels import is_float, kind_of, takes_number
from coursebook.markup.media import embed_kind
from coursebook.markup.nodes import Node, Tree
from coursebook.markup.reader import Reading
from coursebook.markup.source import Cell
from coursebook.problems import Place
from coursebook.project.theme import Theme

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
    secret: bool = False
    """Whether it is inside an answer or a quiz's key."""


def is_reference(key: str) -> bool:
    return bool(kind_of(key.lower()))


def written_id(reading: Reading, heading: Node) -> str:
    typed = re.search(r"\{[^{}]*#", reading.draft.text[heading.start : heading.end])
    return heading.id if typed else ""


def names(
    tree: Tree, theme: Theme, language: str, reading: Reading | None = None
) -> Iterator[Name]:
    secret = within_secrets(tree.root, theme)
    for node, formats in formats_showing(tree, language).items():
        place = node.place
        if node.kind == "Cell":
            place = node.detail.option_place("label")
            formats = () if node.detail.option("include") is False else formats
            yield from (Name("numbered", each, place, formats) for each in _more_labels(node))
        if takes_number(node.kind, node.id):
            yield Name("numbered", node.id, place, formats)
        elif node.id:
            made_up = node.kind == "Header" and not (reading and written_id(reading, node))
            yield Name("anchor" if made_up else "label", node.id, place, formats)
        if formats and "reread" in node.attributes:
            yield Name("reread", node.attributes["reread"], place, ("html",) * ("html" in formats))
        # An address that is computed is looked for once it is known.
        if formats and node.kind in ("Citation", "Link", "Image") and not VALUE.search(node.text):
            role = "link" if embed_kind(node) else node.kind.lower()
            if embed_kind(node) != "latex":
                yield Name(role, node.text, place, formats, node in secret)
    if reading:
        for found in _BRACKETED.finditer(reading.plain):
            yield Name("bracketed", found[1], reading.draft.place(found.start()), FORMATS)


def _more_labels(node: Node) -> Iterator[str]:
    """Those of its listing, and of each of its figures if it has several captions."""
    cell: Cell = node.detail
    yield from filter(is_float, cell.texts("lst-label"))
    count = max(len(cell.texts(f"{kind_of(node.id)}-{end}")) for end in ("cap", "subcap"))
    if is_float(node.id) and count > 1:
        yield from (f"{node.id}-{number}" for number in range(1, count + 1))
