"""From nodes to Pandoc's JSON."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from coursebook.markup.nodes import Node

_API = [1, 23, 1]
_SPACES = {" ": {"t": "Space"}, "\n": {"t": "SoftBreak"}}
# Pandoc's time goes by the number of elements, so plain words share one. A first word stands alone,
# as does one with a sign that a writer looks at.
_PIECE = re.compile(r"[ \n]|\A[^ \n]+|[^ \n$\d-]+(?: [^ \n$\d-]+)*(?![^ \n])|[^ \n]+")
_WORD = re.compile(r"[ \n]|[^ \n]+")
_BARE: list[Any] = ["", [], []]


def document(blocks: Iterable[Node], metadata: Mapping[str, str]) -> str:
    """The metadata's text is never read as Markdown."""
    meta = {key: {"t": "MetaString", "c": value} for key, value in metadata.items()}
    return json.dumps({"pandoc-api-version": _API, "meta": meta, "blocks": encoded(blocks)})


def encoded(nodes: Iterable[Node], piece: re.Pattern[str] = _PIECE) -> list[Any]:
    elements: list[Any] = []
    for node in nodes:
        if node.kind == "Text":
            elements += (_SPACES.get(p) or {"t": "Str", "c": p} for p in piece.findall(node.text))
        else:
            elements.append({"t": node.kind, "c": _content(node)})
    return elements


def _content(node: Node) -> Any:
    match node.kind:
        case "Code" | "CodeBlock":
            return [_attributes(node), node.text]
        case "RawInline" | "RawBlock":
            return [node.detail, node.text]
        case "Math":
            return [{"t": "DisplayMath" if node.detail else "InlineMath"}, node.text]
        case "Header":
            return [node.detail, _attributes(node), encoded(node.children)]
        case "Div" | "Span":
            return [_attributes(node), encoded(node.children)]
        case "Link" | "Image":
            return [_attributes(node), encoded(node.children), [node.text, node.detail or ""]]
        case "Figure":
            image = next(each for each in node.walk() if each.kind == "Image")
            caption = [{"t": "Plain", "c": encoded(image.children)}]
            return [_attributes(node), [None, caption], encoded(node.children)]
        case "Quoted":
            return [{"t": node.detail}, encoded(node.children)]
        case "Cite":
            return [list(map(_citation, node.children)), node.detail]
        case "BulletList" | "LineBlock":
            return _items(node)
        case "OrderedList":
            return [node.detail, _items(node)]
        case "DefinitionList":
            return [[term, definitions] for term, *definitions in map(_items, node.children)]
        case "Table":
            return _table(node)
    return encoded(node.children)


def _attributes(node: Node) -> list[Any]:
    attributes = node.attributes | ({"course-role": node.role} if node.role else {})
    return [node.id, node.classes, list(attributes.items())]


def _items(node: Node) -> list[Any]:
    return [encoded(item.children) for item in node.children]


def _citation(node: Node) -> dict[str, Any]:
    # A locator, such as "p. 3", is found word by word.
    prefix, suffix = (encoded(item.children, _WORD) for item in node.children)
    return {
        "citationId": node.text,
        "citationPrefix": prefix,
        "citationSuffix": suffix,
        "citationMode": {"t": node.detail["mode"]},
        "citationNoteNum": node.detail["note"],
        "citationHash": 0,
    }


def _table(node: Node) -> list[Any]:
    def rows(in_head: bool) -> list[Any]:
        chosen = (row for row in node.children if row.kind == "Row" and row.detail == in_head)
        return [[_BARE, list(map(_cell, row.children))] for row in chosen]

    caption = encoded(b for each in node.children if each.kind == "Caption" for b in each.children)
    # Pandoc takes widths from the dashes of a long pipe table; each writer judges better.
    columns = [[{"t": align}, {"t": "ColWidthDefault"}] for align in node.detail["aligns"]]
    body = [_BARE, node.detail["row_heads"], [], rows(False)]
    return [_attributes(node), [None, caption], columns, [_BARE, rows(True)], [body], [_BARE, []]]


def _cell(node: Node) -> list[Any]:
    align, rows, columns = (node.detail[key] for key in ("align", "rows", "columns"))
    return [_attributes(node), {"t": align}, rows, columns, encoded(node.children)]
