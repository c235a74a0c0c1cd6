"""Decides what each block of the theme's table is, so that the writers only draw."""

from collections.abc import Iterable

from coursebook.markup import quiz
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
            node.children = _quiz(node, language)
        node.children = title + node.children


def name_quizzes(nodes: Iterable[Node]) -> None:
    """Readers' results are kept under these ids. Counting within the section gives the same id in
    both languages, and a new quiz elsewhere in the chapter does not shift it.
    """
    section, count = "page", 0
    for node in nodes:
        if node.kind == "Header":
            section, count = node.id, 0
        elif node.role == "quiz" and not node.id:
            count += 1
            node.id = f"quiz-{section}-{count}"


def _tabs(blocks: list[Node]) -> list[Node]:
    tabs: list[Node] = []
    for block in blocks:
        if block.kind == "Header" and block.detail == blocks[0].detail:
            tabs.append(div("tab", [], name=block.words()))
        else:
            tabs[-1].children.append(block)
    return tabs


def _quiz(node: Node, language: str) -> list[Node]:
    """The question, then each option: its label and its feedback."""
    parts = [div("question", node.children[:-1])]
    for option in quiz.options(node):
        content = [*line(option.label), div("feedback", option.feedback)]
        parts.append(div("option", content, verdict="right" if option.right else "wrong"))
        if "numeric" in node.classes and (number := quiz.number(option.label, language)):
            stated = quiz.tolerance(node)
            tolerance = number.half_unit if stated is None else stated
            parts[-1].attributes |= {
                "value": f"{number.value:.15g}",
                "tolerance": f"{tolerance:.15g}",
            }
    return parts
