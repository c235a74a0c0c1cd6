"""From Pandoc's JSON to nodes."""

from itertools import groupby
from typing import Any

from coursebook.markup.nodes import Node

_SPACES = {"Space": " ", "SoftBreak": "\n"}


def decoded(elements: list[Any]) -> list[Node]:
    nodes: list[Node] = []
    for is_text, run in groupby(elements, lambda each: each["t"] == "Str" or each["t"] in _SPACES):
        if is_text:
            nodes.append(Node("Text", text="".join(_SPACES.get(e["t"]) or e["c"] for e in run)))
        else:
            nodes += (_node(each["t"], each.get("c")) for each in run)
    return nodes


def _node(kind: str, content: Any) -> Node:
    match kind:
        case "Code" | "CodeBlock":
            return _with(content[0], Node(kind, text=content[1]))
        case "RawInline" | "RawBlock":
            return Node(kind, text=content[1], detail=content[0])
        case "Math":
            return Node(kind, text=content[1], detail=content[0]["t"] == "DisplayMath")
        case "Header":
            return _with(content[1], Node(kind, decoded(content[2]), detail=content[0]))
        case "Div" | "Span":
            return _with(content[0], Node(kind, decoded(content[1])))
        case "Link" | "Image":
            target, title = content[2]
            return _with(content[0], Node(kind, decoded(content[1]), target, detail=title))
        case "Figure":
            return _with(content[0], _figure(decoded(content[1][1]), decoded(content[2])))
        case "Quoted":
            return Node(kind, decoded(content[1]), detail=content[0]["t"])
        case "Cite":
            return Node(kind, list(map(_citation, content[0])), detail=content[1])
        case "BulletList" | "LineBlock":
            return Node(kind, _items(content))
        case "OrderedList":
            return Node(kind, _items(content[1]), detail=content[0])
        case "DefinitionList":
            return Node(kind, [Node("Entry", _items([term, *each])) for term, each in content])
        case "Table":
            return _table(*content)
    return Node(kind, decoded(content or []))


def _with(attributes: list[Any], node: Node) -> Node:
    node.id, node.classes, node.attributes = attributes[0], attributes[1], dict(attributes[2])
    return node


def _items(contents: list[Any]) -> list[Node]:
    return [Node("Item", decoded(each)) for each in contents]


def _figure(caption: list[Node], blocks: list[Node]) -> Node:
    """As it is written: the caption is the image's text, and any other description an attribute."""
    images = [node for block in blocks for node in block.children if node.kind == "Image"]
    if len(images) != 1 or len(caption) != 1:
        return Node("Div", blocks + caption)
    if images[0].words() != caption[0].words():
        images[0].attributes["alt"], images[0].children = images[0].words(), caption[0].children
    return Node("Figure", blocks)


def _citation(fields: dict[str, Any]) -> Node:
    around = _items([fields["citationPrefix"], fields["citationSuffix"]])
    detail = {"mode": fields["citationMode"]["t"], "note": fields["citationNoteNum"]}
    return Node("Citation", around, fields["citationId"], detail=detail)


def _table(attributes: Any, caption: Any, columns: Any, head: Any, bodies: Any, foot: Any) -> Node:
    """Its rows, each with whether it is of the head, and then any caption."""
    others = [*(row for body in bodies for row in body[2] + body[3]), *foot[1]]
    rows = [
        Node("Row", [_cell(*cell) for cell in cells], detail=in_head)
        for in_head, part in ((True, head[1]), (False, others))
        for _, cells in part
    ]
    captions = [Node("Caption", decoded(caption[1]))] if caption[1] else []
    detail = {
        "aligns": [align["t"] for align, _ in columns],
        "row_heads": bodies[0][1] if bodies else 0,
    }
    return _with(attributes, Node("Table", rows + captions, detail=detail))


def _cell(attributes: Any, align: Any, rows: int, columns: int, blocks: Any) -> Node:
    detail = {"align": align["t"], "rows": rows, "columns": columns}
    return _with(attributes, Node("TableCell", decoded(blocks), detail=detail))
