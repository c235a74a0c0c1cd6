"""What each output and audience may see. The rest is taken out of the tree."""

from collections.abc import Iterator
from typing import NamedTuple

from coursebook.document.blocks import SECRET
from coursebook.markup.conditions import LIKE_PRINT, is_conditional, shows
from coursebook.markup.nodes import Node, div
from coursebook.markup.source import ABSENT

_LETTERS = 85
"""In a printed line."""
_USUAL_LINES = 4
"""Of an answer that is not on this computer."""


class View(NamedTuple):
    format: str
    answers: bool = True
    code: str = ""
    """Which of a Python and an R tab is shown; both, if neither is named."""


def keep_format(root: Node, format: str, language: str) -> Node:
    def kept(node: Node) -> list[Node] | None:
        is_empty = all(each.kind == "Text" and not each.text.strip() for each in node.children)
        if node.kind == "Para" and is_empty:
            return []
        if not is_conditional(node):
            return None
        if not shows(node, format, language):
            return []
        if format == "revealjs" and not shows(node, "html", language):
            node.classes.append("slide-only")
        node.role = node.role.removeprefix("wrapper")
        node.classes = [name for name in node.classes if not name.startswith("content-")]
        conditions = ("when-", "unless-", LIKE_PRINT)
        node.attributes = {k: v for k, v in node.attributes.items() if not k.startswith(conditions)}
        return None if node.role or node.id or node.attributes or node.classes else node.children

    return root.rewrite(kept)


def public(node: Node) -> Iterator[Node]:
    """Its descendants outside any answer."""
    for child in node.children:
        if child.role not in SECRET:
            yield child
            yield from public(child)


def remove_answers(root: Node) -> None:
    """Each leaves a `blank`, which says only about how many lines it took."""

    def hidden(node: Node) -> list[Node] | None:
        if node.role == "quiz" and "numeric" in node.classes:
            node.children = [each for each in node.children if each.role not in ("option", "blank")]
            node.children.append(div("blank", [], lines="1"))
        elif node.role == "option":
            node.attributes, node.children = {}, node.children[:1]
        elif node.role == "answer":
            lines = _USUAL_LINES if ABSENT in node.words() else sum(map(_lines, node.walk()))
            return [div("blank", [], lines=f"{lines:.1f}")]
        return None

    root.rewrite(hidden)


def choose_code(root: Node, code: str) -> None:
    """Of tabs named Python and R, one. The results are Python's, so they go with either."""
    for tabs in [node for node in root.walk() if node.role == "tabs"]:
        named = {tab.attributes["name"].lower(): tab for tab in reversed(tabs.children)}
        if not named.keys() >= {"python", "r"}:
            continue
        if code == "r":
            _lend_results(named["python"], named["r"])
        tabs.children.remove(named["python" if code == "r" else "r"])
        if len(tabs.children) == 1:
            tabs.role, tabs.classes, tabs.children = "", [], named[code].children


def _lend_results(python: Node, r: Node) -> None:
    # The twin of a mere listing is a listing too.
    if any("cell-code" in node.classes for node in python.walk()):
        for node in r.walk():
            if node.kind == "CodeBlock" and node.classes[:1] == ["r"]:
                node.classes.append("cell-code")
    r.children += _results(python)


def _results(node: Node) -> Iterator[Node]:
    for child in node.children:
        if child.role not in ("result", "float"):
            yield from () if child.role in SECRET else _results(child)
            continue
        if "rerun" in child.attributes:
            child.attributes["rerun"] = "r"
        yield child


def _lines(node: Node) -> float:
    own = {"Para": 0.8, "Plain": 0.8, "Image": 10, "CodeBlock": 1 + node.text.count("\n")}
    return own.get(node.kind, len(node.text) / _LETTERS if node.kind == "Text" else 0)
