"""Decides what each block of the theme's table is, so that the writers only draw."""

from coursebook.document.quizzes import quiz_parts
from coursebook.markup.nodes import Node, div, line, text
from coursebook.project.theme import Theme

SECRET = ("answer", "feedback")
"""The roles whose content a student gets only on asking."""


def shape_blocks(root: Node, theme: Theme, language: str) -> None:
    """A block gets its `role`, its name for readers as `label`, and its title as a first child."""
    for node in [*root.walk()]:
        if node.kind != "Div" or node.role or not (found := theme.block(node.classes)):
            continue
        name, block = found
        node.role = block.role
        node.attributes.pop("title", None)
        label = theme.words[language].get(f"blocks.{name.removeprefix('callout-')}", name)
        node.attributes["label"] = label
        if block.role == "callout" and all(
            each.kind not in ("Title", "Header") for each in node.children[:1]
        ):
            node.children.insert(0, Node("Title", [text(label)]))
        titled = ("Title", "Header") if block.role == "callout" else ("Title",)
        title = [
            div("title", line(each.children)) for each in node.children[:1] if each.kind in titled
        ]
        node.children = node.children[len(title) :]
        if block.role == "tabs":
            node.children = _tabs(node.children)
        elif block.role == "quiz":
            node.children = quiz_parts(node, language)
        node.children = title + node.children


def _tabs(blocks: list[Node]) -> list[Node]:
    tabs: list[Node] = []
    for block in blocks:
        if block.kind == "Header" and block.detail == blocks[0].detail:
            tabs.append(div("tab", [], name=block.words()))
        else:
            tabs[-1].children.append(block)
    return tabs
