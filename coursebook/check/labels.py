"""The names that a page defines and the names that it uses."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from coursebook.check.cells import option_place
from coursebook.check.prose import equation_labels
from coursebook.markup.source import Source
from coursebook.markup.tree import Node, Tree
from coursebook.problems import Place

NUMBERED = ("sec", "fig", "tbl", "eq")
_PREFIXES = {
    "Header": ("sec-",),
    **dict.fromkeys(("Div", "Figure", "Image", "Table"), ("fig-", "tbl-")),
}


class Name(NamedTuple):
    role: str
    """Defined: "label", or "anchor" for one that Pandoc makes up from a heading's words.
    A label that `@` can refer to is "numbered".
    Used: "citation", "link", "image" or "reread"."""
    text: str
    place: Place


def is_reference(key: str) -> bool:
    return key.lower().startswith(tuple(f"{kind}-" for kind in NUMBERED))


def written_id(tree: Tree, heading: Node) -> str:
    typed = re.search(r"\{[^{}]*#", tree.draft.text[heading.start : heading.end])
    return heading.id if typed else ""


def names(source: Source, tree: Tree) -> Iterator[Name]:
    for cell in source.cells:
        if isinstance(label := cell.options.get("label"), str):
            yield Name(_role(label, "fig-", "tbl-"), label, option_place(cell, "label"))
    for end, label in equation_labels(tree).items():
        yield Name("numbered", label, tree.place(end))
    for node in tree.nodes:
        if node.id:
            made_up = node.kind == "Header" and not written_id(tree, node)
            at = node.end - 1 if node.kind == "Table" else node.start
            role = "anchor" if made_up else _role(node.id, *_PREFIXES.get(node.kind, ()))
            yield Name(role, node.id, tree.place(at))
        if "quiz" in node.classes and "reread" in node.attributes:
            yield Name("reread", node.attributes["reread"], tree.place(node.start))
        if node.kind in ("Citation", "Link", "Image"):
            at = node.start if node.kind == "Citation" else max(node.start, node.end - 1)
            yield Name(node.kind.lower(), node.text, tree.place(at))


def _role(label: str, *prefixes: str) -> str:
    return "numbered" if label.startswith(prefixes) else "label"
