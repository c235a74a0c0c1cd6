"""Pandoc's tree of a draft, with the position of every element.

Pandoc's Markdown reader records no positions. Its tree does hold the source's words in the
source's order, though, so a cursor that looks for each word in turn recovers them.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from coursebook.markup.draft import Draft
from coursebook.problems import Place, Problem

MARKUP = "\0"
_TOKEN = re.compile(r"\w+|\S")
_ATTRIBUTES = re.compile(r"""\s*\{(?:"(?:\\.|[^"\\])*"|[^{}"])*\}""")
_DIV_START = re.compile(r":{3,} *[^\s:].*|<div\b[^>]*>")
_LINK_END = re.compile(r"[^\]\w]*\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\])?")
_ENDS = {
    "Div": re.compile(r"\s*(?::{3,} *$|</div>)", re.MULTILINE),
    "Header": re.compile(r".*"),
    "Math": re.compile(r"\s*\$\$?"),
    "Code": re.compile(r"\s*`+"),
    "CodeBlock": re.compile(r"\s*(?:`{3,}|~{3,}) *$", re.MULTILINE),
    "Span": re.compile(r"[*_~^\s]*\]"),
    "Link": _LINK_END,
    "Image": _LINK_END,
}
_PIPE_RULE = re.compile(r"^[\s|:-]*-[ :]*\|[ |:-]*$", re.MULTILINE)
_SPACES = {"Space", "SoftBreak", "LineBreak"}


@dataclass(eq=False)
class Node:
    kind: str
    parent: "Node | None" = None
    start: int = -1
    end: int = 0
    id: str = ""
    classes: list[str] = field(default_factory=list)
    attributes: dict[str, str] = field(default_factory=dict)
    text: str = ""
    """Of a word, some code or a formula; the target of a link; the key of a citation."""
    detail: Any = None
    """A heading's level, a raw element's format, or whether a formula is displayed."""
    children: list["Node"] = field(default_factory=list)

    def walk(self) -> Iterator["Node"]:
        for child in self.children:
            yield child
            if child.children:
                yield from child.walk()

    def ancestors(self) -> Iterator["Node"]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def words(self) -> str:
        return " ".join(n.text for n in self.walk() if n.kind in ("Str", "Math", "Code"))


class Tree:
    def __init__(self, draft: Draft, blocks: list[Any]) -> None:
        self.draft = draft
        self.root = Node("Page")
        self._text, self._cursor = draft.text, 0
        self._plain = list(re.sub(r"\S", MARKUP, draft.text))
        self._all(blocks, self.root)
        self.plain = "".join(self._plain)
        """The draft with MARKUP in place of all but the text that would be printed as it is."""
        self.nodes = [node for node in self.root.walk() if node.kind != "Str"]

    def of(self, *kinds: str) -> list[Node]:
        return [node for node in self.nodes if node.kind in kinds]

    def place(self, at: Node | int) -> Place:
        return self.draft.place(at.start if isinstance(at, Node) else at)

    def is_quoted(self, offset: int) -> bool:
        quoting = self.of("Code", "CodeBlock", "Math", "RawInline", "RawBlock")
        return any(node.start <= offset < node.end for node in quoting)

    def problem(self, at: Node | int, key: str, /, **values: object) -> Problem:
        return Problem(self.place(at), f"check.{key}", values)

    def _all(self, elements: list[Any], parent: Node) -> None:
        for element in elements:
            if element["t"] not in _SPACES:
                self._add(element["t"], element.get("c"), parent)

    def _add(self, kind: str, content: Any, parent: Node) -> None:
        node, before = Node(kind, parent), self._cursor
        parent.children.append(node)
        self._fill(node, content)
        if node.start < 0:
            first = _TOKEN.search(self._text, before)
            node.start = node.children[0].start if node.children else first.start() if first else 0
        if kind in _ENDS:
            self._skip(_ENDS[kind])
        if kind in ("Code", "Span", "Link", "Image", "Table") and _has_attributes(node):
            self._skip(_ATTRIBUTES)
        node.end = self._cursor

    def _fill(self, node: Node, content: Any) -> None:
        match node.kind:
            case "Str" | "Citation":
                self._find(node, content)
            case "Code" | "CodeBlock":
                _set_attributes(node, content[0])
                self._find(node, content[1])
            case "RawInline" | "RawBlock":
                node.detail = content[0]
                self._find(node, content[1])
            case "Math":
                node.detail = content[0]["t"] == "DisplayMath"
                self._find(node, content[1])
            case "Header":
                node.detail = content[0]
                _set_attributes(node, content[1])
                self._all(content[2], node)
            case "Div" | "Span" | "Link" | "Image" | "Figure":
                _set_attributes(node, content[0])
                if node.kind == "Div" and (fence := _DIV_START.search(self._text, self._cursor)):
                    node.start, self._cursor = fence.span()
                if node.kind in ("Link", "Image"):
                    node.text = content[2][0]
                # A figure's caption is its image's text once more.
                self._all(content[2 if node.kind == "Figure" else 1], node)
            case "Cite":
                self._cite(node, content[0])
            case "BulletList" | "OrderedList":
                for item in content if node.kind == "BulletList" else content[1]:
                    self._add("Item", item, node)
            case "DefinitionList":
                for term, definitions in content:
                    self._all(term, node)
                    for definition in definitions:
                        self._add("Item", definition, node)
            case "LineBlock":
                for line in content:
                    self._all(line, node)
            case "Quoted":
                self._all(content[1], node)
            case "Note":
                self._note(node, content)
            case "Table":
                self._table(node, content)
            case "Row":
                self._row(node, content)
            case _:
                self._all(content or [], node)

    def _find(self, node: Node, text: str) -> None:
        node.text = text
        for token in _TOKEN.findall(text):
            if (start := self._text.find(token, self._cursor)) < 0:
                continue
            self._cursor = start + len(token)
            if node.start < 0:
                node.start = start
            if node.kind == "Str" and self._text[start - 1] != "\\":
                self._plain[start : self._cursor] = token

    def _cite(self, node: Node, citations: list[Any]) -> None:
        for citation in citations:
            self._all(citation["citationPrefix"], node)
            self._add("Citation", citation["citationId"], node)
            self._all(citation["citationSuffix"], node)

    def _note(self, node: Node, blocks: list[Any]) -> None:
        mark = re.compile(r"\[\^[^\]\s]+\]|\^\[").search(self._text, self._cursor)
        body = self._text.find(f"{mark[0]}:") if mark and mark[0] != "^[" else -1
        if mark and body >= 0:
            self._cursor = body + len(mark[0]) + 1
        self._all(blocks, node)
        if mark and body >= 0:
            node.start, self._cursor = mark.span()

    def _table(self, node: Node, content: list[Any]) -> None:
        attributes, (_, caption), _, (_, head), bodies, (_, foot) = content
        _set_attributes(node, attributes)
        before = self._cursor
        above = re.compile(r"[\W_]*?^\s*(?:[Tt]able)?:\s", re.MULTILINE).match(self._text, before)
        if caption and above:
            self._add("Caption", caption, node)
        rule = _PIPE_RULE.search(self._text, self._cursor)
        ahead = self._text[self._cursor : rule.start()].strip() if rule else ""
        node.detail = bool(rule) and "+-" not in ahead and ahead.count("\n\n") <= 1
        for _, cells in [*head, *(row for body in bodies for row in body[2] + body[3]), *foot]:
            self._add("Row", cells, node)
        if caption and not above:
            self._add("Caption", caption, node)

    def _row(self, node: Node, cells: list[Any]) -> None:
        start = furthest = self._cursor
        for cell in cells:
            # Only in a pipe table does each cell end before the next begins.
            if not (node.parent and node.parent.detail):
                self._cursor = start
            self._all(cell[4], node)
            furthest = max(furthest, self._cursor)
        self._cursor = furthest

    def _skip(self, pattern: re.Pattern[str]) -> None:
        if found := pattern.match(self._text, self._cursor):
            self._cursor = found.end()


def _set_attributes(node: Node, attributes: list[Any]) -> None:
    node.id, node.classes, node.attributes = attributes[0], attributes[1], dict(attributes[2])


def _has_attributes(node: Node) -> bool:
    # A figure takes over the label of its image.
    of_figure = any(above.kind == "Figure" and above.id for above in node.ancestors())
    return bool(node.id or node.classes or node.attributes or (node.kind == "Image" and of_figure))
