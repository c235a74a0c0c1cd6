"""Quarto's `content-visible` and `content-hidden`."""

from coursebook.markup.nodes import Node, Tree
from coursebook.problems.messages import LANGUAGES

FORMATS = ("html", "pdf", "ipynb")
VALUES = {"format": (*FORMATS, "typst"), "profile": LANGUAGES}


def is_conditional(node: Node) -> bool:
    return "content-visible" in node.classes or "content-hidden" in node.classes


def shows(node: Node, format: str, language: str) -> bool:
    """Whether a conditional node's content is shown."""
    true = {format, language, "typst" if format == "pdf" else format}
    met = all(
        (value in true) == name.startswith("when-")
        for name, value in node.attributes.items()
        if name.startswith(("when-", "unless-"))
    )
    return met == ("content-visible" in node.classes)


def formats_showing(tree: Tree, language: str) -> dict[Node, tuple[str, ...]]:
    shown: dict[Node, tuple[str, ...]] = {tree.root: FORMATS}
    for node in tree.nodes:
        formats = shown[node.parent or tree.root]
        if is_conditional(node):
            formats = tuple(each for each in formats if shows(node, each, language))
        shown[node] = formats
    return shown


def only_for(format: str, nodes: list[Node], sense: str = "when") -> Node:
    attributes = {f"{sense}-format": format}
    return Node("Div", nodes, classes=["content-visible"], attributes=attributes)
