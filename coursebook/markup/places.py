"""Finds where each node was written.

Pandoc's Markdown reader records no positions. Its tree does hold the source's words in the
source's order, though, so a cursor that looks for each word in turn recovers them.
"""

import re

from coursebook.markup.draft import Draft, without_entities
from coursebook.markup.nodes import LISTS, Node

MARKUP = "\0"
_TOKEN = re.compile(r"\w+|\S")
# What Pandoc makes of plainer signs.
_SMART = {
    sign: re.compile(f"{sign}|{typed}")
    for signs, typed in {
        "‘’": "['‘’]",
        "“”": '["“”]',
        "–": "--",
        "—": "---",
        "…": r"\.\.\.",
    }.items()
    for sign in signs
}
_ATTRIBUTES = re.compile(r"""\s*\{(?:"(?:\\.|[^"\\])*"|[^{}"])*\}""")
_DIV_START = re.compile(r":{3,} *[^\s:].*|<div\b[^>]*>")
_LINK_END = re.compile(r"[^\]\w]*\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\])?")
_ENDS = {
    "Div": re.compile(r"\s*(?::{3,} *$|</div>)", re.MULTILINE),
    "Header": re.compile(r".*"),
    "Math": re.compile(r"\s*\$\$?"),
    "Code": re.compile(r"\s*`+"),
    "CodeBlock": re.compile(r"\s*(?:`{3,}|~{3,}) *$", re.MULTILINE),
    "Quoted": re.compile(r"""[*_~^]*["'”’]"""),
    "Span": re.compile(r"[*_~^\s]*\]"),
    "Link": _LINK_END,
    "Image": _LINK_END,
}
_LIST_MARKER = re.compile(r"(?:[^\w\n]*\n)*?[ >]*(?:[-*+]|\(?[\w#@]+[.)])(?=[ \t])")
_NOTE = re.compile(r"\[\^[^\]\s]+\]|\^\[")
_NOTE_TEXT = re.compile(r"(\[\^[^\]\s]+\]):")
_CAPTION_ABOVE = re.compile(r"[\W_]*?^\s*(?:[Tt]able)?:\s", re.MULTILINE)
_RULE = re.compile(r"^[\s>]*[-|:+=][-|:+= ]*[-=][-|:+= ]*$", re.MULTILINE)


class Locator:
    def __init__(self, draft: Draft) -> None:
        self._draft, self._text, self._cursor = draft, draft.text, 0
        self._plain = list(re.sub(r"\S", MARKUP, draft.text))
        self._notes = {found[1]: found.end() for found in _NOTE_TEXT.finditer(draft.text)}

    @property
    def plain(self) -> str:
        """The draft with MARKUP in place of all but the text that would be printed as it is."""
        return "".join(self._plain)

    def locate(self, node: Node, in_figure: bool = False) -> None:
        before = self._cursor
        self._inside(node, in_figure or (node.kind == "Figure" and bool(node.id)))
        if node.start < 0:
            first = _TOKEN.search(self._text, before)
            node.start = first.start() if first else before
            node.start = min((child.start for child in node.children), default=node.start)
        if node.kind in _ENDS:
            self._skip(_ENDS[node.kind])
        # A figure takes over the label of its image.
        marked = node.id or node.classes or node.attributes or (node.kind == "Image" and in_figure)
        if marked and node.kind in ("Code", "Span", "Link", "Image", "Table"):
            self._skip(_ATTRIBUTES)
        node.end = self._cursor
        # Their target and attributes, where a mistake would be, come last.
        last = node.kind in ("Link", "Image", "Span")
        node.place = self._draft.place(max(node.start, node.end - 1) if last else node.start)
        if "\n" in node.text and (end := self._draft.place(node.end - 1)).path == node.place.path:
            node.more_lines = max(end.line - node.place.line, 0)

    def _inside(self, node: Node, in_figure: bool) -> None:
        match node.kind:
            case "Text":
                for words in node.text.split("\n"):
                    self._find(node, words.strip())
            case "Code" | "CodeBlock" | "RawInline" | "RawBlock" | "Math":
                self._find(node, without_entities(node.text).strip())
            case "Citation":
                self.locate(node.children[0])
                self._find(node, node.text)
                self.locate(node.children[1])
            case "Note":
                self._note(node)
            case "Table":
                self._table(node)
            case _:
                if node.kind == "Div" and (fence := _DIV_START.search(self._text, self._cursor)):
                    node.start, self._cursor = fence.span()
                for child in node.children:
                    if node.kind in LISTS:
                        self._skip(_LIST_MARKER)
                    self.locate(child, in_figure)

    def _find(self, node: Node, words: str) -> None:
        position = 0
        while token := _TOKEN.search(words, position):
            position = token.end()
            start, end = self._next(token[0])
            if start < 0:
                continue
            # Most lines go on just as they were typed.
            if position == len(token[0]) and self._text.startswith(words, start):
                position, end = len(words), start + len(words)
            self._cursor = end
            node.start = start if node.start < 0 else node.start
            if node.kind == "Text":
                start += self._text[start - 1 : start] == "\\"
                self._plain[start:end] = self._text[start:end]

    def _next(self, token: str) -> tuple[int, int]:
        if token in _SMART:
            found = _SMART[token].search(self._text, self._cursor)
            return found.span() if found else (-1, -1)
        # A list's boxes are Pandoc's own signs.
        limit = self._cursor + 1 if token in "☐☒" else None
        start = self._text.find(token, self._cursor, limit)
        return start, start + len(token)

    def _note(self, node: Node) -> None:
        mark = _NOTE.search(self._text, self._cursor)
        elsewhere = self._notes.get(mark[0]) if mark else None
        self._cursor = elsewhere or self._cursor
        for child in node.children:
            self.locate(child)
        if mark and elsewhere:
            node.start, self._cursor = mark.span()

    def _table(self, node: Node) -> None:
        above = _CAPTION_ABOVE.match(self._text, self._cursor)
        captions = [child for child in node.children if child.kind == "Caption"]
        for caption in captions if above else ():
            self.locate(caption)
        rule = _RULE.search(self._text, self._cursor)
        node.detail["pipe"] = bool(rule and "|" in rule[0])
        for row in (child for child in node.children if child.kind == "Row"):
            start = furthest = self._cursor
            for cell in row.children:
                # Only in a pipe table does each cell end before the next begins.
                self._cursor = self._cursor if node.detail["pipe"] else start
                self.locate(cell)
                furthest = max(furthest, self._cursor)
            row.start = min((cell.start for cell in row.children), default=start)
            row.place, row.end, self._cursor = self._draft.place(row.start), furthest, furthest
        for caption in () if above else captions:
            self.locate(caption)

    def _skip(self, pattern: re.Pattern[str]) -> None:
        if found := pattern.match(self._text, self._cursor):
            self._cursor = found.end()
