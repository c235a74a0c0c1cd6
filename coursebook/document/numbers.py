"""Numbers a page's headings, figures, tables and equations."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from coursebook.document.quizzes import name_quizzes
from coursebook.markup.nodes import Node, text


class Target(NamedTuple):
    """What a label stands for."""

    kind: str
    """fig, tbl, eq, sec, chapter or appendix."""
    number: str
    title: str


def number(root: Node, chapter: str, words: Mapping[str, str]) -> dict[str, Target]:
    """`chapter` is as "3" or "B", or empty for an unnumbered page."""
    nodes, targets = list(root.walk()), {}
    sections: list[int] = []
    counts: Counter[str] = Counter()
    name_quizzes(nodes)
    for node in nodes:
        if node.kind == "Header":
            depth, given = node.detail - 1, ""
            if chapter and "unnumbered" not in node.classes:
                sections = [*sections, *[0] * depth][:depth]
                sections[-1:] = [count + 1 for count in sections[-1:]]
                given = node.attributes["number"] = ".".join([chapter, *map(str, sections)])
            kind = "sec" if depth else "appendix" if chapter.isalpha() else "chapter"
            targets[node.id] = Target(kind, given, node.words())
        elif node.role == "equation" or (node.role == "float" and node.id[:4] in ("fig-", "tbl-")):
            kind = node.attributes.get("kind", "eq")
            counts[kind] += 1
            given = node.attributes["number"] = ".".join(filter(None, (chapter, str(counts[kind]))))
            targets[node.id] = Target(kind, given, "")
            if node.role == "float":
                label = Node(
                    "Span", [text(f"{words[f'labels.{kind}']}\u00a0{given}.")], classes=["label"]
                )
                node.children[-1].children[0].children[:0] = label, text(" ")
    targets.pop("", None)
    return targets
