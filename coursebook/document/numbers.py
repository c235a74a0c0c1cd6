"""Numbers a page's headings, figures, tables and equations."""

from collections import Counter
from collections.abc import Mapping
from itertools import cycle
from string import ascii_lowercase
from typing import NamedTuple

from coursebook.document.blocks import SECRET
from coursebook.document.quizzes import name_quizzes
from coursebook.markup.labels import kind_of, takes_number
from coursebook.markup.nodes import Node, text


class Target(NamedTuple):
    """What a label stands for."""

    kind: str
    """The start of its label, or `chapter` or `appendix`."""
    number: str
    title: str


def number(root: Node, chapter: str, words: Mapping[str, str]) -> dict[str, Target]:
    """`chapter` is as "3" or "B", or empty for an unnumbered page."""
    nodes, targets = list(root.walk()), {}
    sections: list[int] = []
    counts: Counter[str] = Counter()
    # A heading in an answer is no section: a student's copy would skip its number, or name it.
    boxed = {each for node in nodes if node.role in SECRET for each in node.walk()}
    name_quizzes(node for node in nodes if node.kind != "Header" or node not in boxed)
    parts: set[Node] = set()
    for node in nodes:
        kind = kind_of(node.id)
        if node.kind == "Header":
            depth, given = node.detail - 1, ""
            if chapter and "unnumbered" not in node.classes and node not in boxed:
                sections = [*sections, *[0] * depth][:depth]
                sections[-1:] = [count + 1 for count in sections[-1:]]
                given = node.attributes["number"] = ".".join([chapter, *map(str, sections)])
            kind = "sec" if depth else "appendix" if chapter.isalpha() else "chapter"
            targets[node.id] = Target(kind, given, node.words())
        elif _is_numbered(node) and node not in parts:
            counts[kind] += 1
            given = node.attributes["number"] = ".".join(filter(None, (chapter, str(counts[kind]))))
            targets[node.id] = Target(kind, given, "")
            _show(node, f"{words[f'labels.{kind}']}\u00a0{given}", given)
            inside = [n for n in node.walk() if n.role == node.role == "float" and _is_numbered(n)]
            parts.update(inside)
            for letter, part in zip(cycle(ascii_lowercase), inside):
                targets[part.id] = Target(kind, f"{given}\u00a0({letter})", "")
                _lead(part.children[-1], f"({letter})")
    targets.pop("", None)
    return targets


def _is_numbered(node: Node) -> bool:
    return node.role == "equation" or (node.kind == "Div" and takes_number("Div", node.id))


def _show(node: Node, name: str, given: str) -> None:
    if node.role == "float":
        _lead(node.children[-1], f"{name}.")
    elif node.role == "callout":
        title = node.children[0].children[0]
        is_own = title.words() != node.attributes["label"]
        title.children = [text(f"{name}: "), *title.children] if is_own else [text(name)]
    elif node.role != "equation":
        node.attributes["label"] = name
        if "opener" in node.attributes:
            node.attributes["opener"] += f"\u00a0{given}"


def _lead(caption: Node, label: str) -> None:
    caption.children[0].children[:0] = Node("Span", [text(label)], classes=["label"]), text(" ")
