"""The tree that every step works on. Its kinds are Pandoc's, with a run of words as one `Text`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from coursebook.problems import Place, Problem

LISTS = ("BulletList", "OrderedList")
_NOWHERE = Place("")


@dataclass(eq=False, slots=True)
class Node:
    kind: str
    children: list["Node"] = field(default_factory=list)
    text: str = ""
    """Of words, code or a formula; the target of a link; the key of a citation."""
    id: str = ""
    classes: list[str] = field(default_factory=list)
    attributes: dict[str, str] = field(default_factory=dict)
    role: str = ""
    """What the build has decided that a Div is. The writers draw it by this alone."""
    detail: Any = None
    """Such as a heading's level, a raw element's format, or whether a formula is displayed."""
    place: Place = _NOWHERE
    more_lines: int = 0
    """How many it takes after that one."""
    start: int = -1
    end: int = 0
    """Offsets in the draft."""
    parent: "Node | None" = None
    """As `Tree` last found it."""

    def walk(self) -> Iterator["Node"]:
        """Its descendants, in reading order."""
        pending = self.children[::-1]
        while pending:
            yield (node := pending.pop())
            pending += node.children[::-1]

    def ancestors(self) -> Iterator["Node"]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def words(self) -> str:
        """As plain text, on one line and without its footnotes."""
        return " ".join(self._words().split())

    def _words(self) -> str:
        if self.kind in ("Text", "Math", "Code"):
            return self.text
        inside = "".join(each._words() for each in self.children if each.kind != "Note")
        return f" {inside} " if self.kind in ("Para", "Plain", "LineBreak") else inside

    def copy(self) -> "Node":
        children = [child.copy() for child in self.children]
        return replace(
            self, children=children, classes=[*self.classes], attributes={**self.attributes}
        )

    def rewrite(self, change: Callable[["Node"], Iterable["Node"] | None]) -> "Node":
        """From the leaves up, each descendant gives way to what `change` returns for it, if any."""
        children: list[Node] = []
        for child in self.children:
            changed = change(child.rewrite(change) if child.children else child)
            children += [child] if changed is None else changed
        self.children = children
        return self

    def place_of(self, position: int) -> Place:
        """Of a character of its text."""
        lines = min(self.text[:position].lstrip().count("\n"), self.more_lines)
        return Place(self.place.path, self.place.line + lines)

    def problem(self, key: str, /, **values: object) -> Problem:
        return Problem(self.place, f"check.{key}", values)

    def notice(self, key: str, /, **values: object) -> Problem:
        return Problem(self.place, f"check.{key}", values, notice=True)


class Tree:
    """A page's nodes, each knowing its parent, for the rules that read them."""

    def __init__(self, root: Node) -> None:
        self.root, self.nodes = root, list(root.walk())
        for node in (root, *self.nodes):
            for child in node.children:
                child.parent = node

    def of(self, *kinds: str) -> list[Node]:
        return [node for node in self.nodes if node.kind in kinds]


def text(words: str) -> Node:
    return Node("Text", text=words)


def div(role: str, children: Iterable[Node], **attributes: str) -> Node:
    return Node("Div", list(children), role=role, attributes=attributes)


def line(inlines: Iterable[Node]) -> list[Node]:
    return [Node("Plain", list(inlines))]


def placed(node: Node, place: Place, start: int = -1) -> Node:
    """For what has no lines of its own, such as a cell's result."""
    for each in (node, *node.walk()):
        each.place, each.start = place, start
    return node


def packed(node: Node) -> list[Any]:
    """For JSON, without places."""
    fields = node.text, node.id, node.classes, node.attributes, node.role, node.detail
    return [node.kind, [packed(child) for child in node.children], *fields]


def unpacked(fields: list[Any]) -> Node:
    return Node(fields[0], [unpacked(child) for child in fields[1]], *fields[2:])
