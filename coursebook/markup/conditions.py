"""Quarto's `content-visible` and `content-hidden`."""

from coursebook.markup.nodes import Node, Tree
from coursebook.problems.messages import LANGUAGES

_ONLINE = ("html", "html:js", "html4", "html5")
# Each output, with the names that Quarto has for it.
_NAMES = {
    "html": _ONLINE,
    "pdf": ("pdf", "typst", "latex"),
    "ipynb": ("ipynb",),
    "revealjs": ("revealjs", *_ONLINE),
}
_NOT_MADE = ("docx", "odt", "epub", "beamer", "pptx", "markdown", "gfm", "md", "jats", "dashboard")
LIKE_PRINT = "course-like-print"
FORMATS = tuple(_NAMES)
IN_BROWSER = ("html", "revealjs")
VALUES = {
    "format": (*dict.fromkeys(name for each in _NAMES.values() for name in each), *_NOT_MADE),
    "profile": LANGUAGES,
}


def is_conditional(node: Node) -> bool:
    return "content-visible" in node.classes or "content-hidden" in node.classes or _is_hidden(node)


def _is_hidden(node: Node) -> bool:
    style = node.attributes.get("style", "").replace(" ", "")
    return "hidden" in node.classes or "hidden" in node.attributes or "display:none" in style


def shows(node: Node, format: str, language: str) -> bool:
    """Whether a conditional node's content is shown."""
    if _is_hidden(node):
        return False
    format = "pdf" if node.attributes.get(LIKE_PRINT) == format else format
    true = {language, *_NAMES[format]}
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
    return Node("Div", nodes, classes=["content-visible"], attributes=attributes, role="wrapper")


def page_break() -> Node:
    mark = only_for("pdf", [Node("Span", role="pagebreak")])
    mark.kind = "Span"
    return mark
