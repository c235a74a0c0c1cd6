"""A slide, before it is drawn."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from coursebook.markup.nodes import Node

HELD_BACK = ("hint", "answer")
"""The roles that wait for a key press."""


@dataclass(eq=False)
class Slide:
    kind: str
    """cover, section, formula, code, stage (a live lab), added (for the slides alone) or block."""
    blocks: list[Node] = field(default_factory=list)
    heading: Node | None = None
    notes: list[Node] = field(default_factory=list)

    def is_cited_in(self, blocks: Iterable[Node]) -> bool:
        labels = {f"#{block.id}" for block in self.blocks if block.id}
        return any(node.kind == "Link" and node.text in labels for b in blocks for node in b.walk())


def repeated(node: Node) -> Node:
    """A copy without ids, which stay with the original."""
    copy = node.copy()
    for each in (copy, *copy.walk()):
        each.id = ""
    return copy
