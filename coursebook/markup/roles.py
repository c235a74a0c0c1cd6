"""Which kind of block a Div is, by its label or else by its class."""

from coursebook.markup.labels import THEOREMS, kind_of
from coursebook.markup.nodes import Node
from coursebook.project.theme import Theme

_BY_LABEL = {**dict.fromkeys(THEOREMS, "theorem"), "exr": "exercise", "sol": "answer"}


def label_role(node: Node) -> str:
    return _BY_LABEL.get(kind_of(node.id), "") if node.kind == "Div" else ""


def class_role(node: Node, theme: Theme) -> str:
    found = theme.block(node.classes) if node.kind == "Div" else None
    return found[1].role if found else ""


def is_answer(node: Node, theme: Theme) -> bool:
    return "answer" in (label_role(node), class_role(node, theme))
