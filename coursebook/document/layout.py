"""Columns, margin notes and centred blocks. One spelling of each is left."""

import re

from coursebook.markup import arrangement
from coursebook.markup.conditions import IN_BROWSER
from coursebook.markup.nodes import Node, div

_GRID = 12
_ORDER = {"title": 0, "caption": 2}


def arrange(root: Node, format: str) -> Node:
    """Once what this format does not show is gone, since that would take a column."""

    def arranged(node: Node) -> list[Node] | None:
        if node.kind == "Span" and _leaves_for_margin(node):
            node.classes = ["margin-note"]
            return None if format in IN_BROWSER else [Node("Note", [Node("Para", node.children)])]
        if node.kind not in ("Div", "Para"):
            return None
        if arrangement.has_layout(node):
            _lay_out(node)
        elif not node.role and "columns" in node.classes:
            node.children = _columns(node.children)
        elif not node.role and "grid" in node.classes:
            node.children = _grid(node.children)
        elif not node.role and _is_centred(node):
            node.role, node.classes = "centred", ["centred"]
        node.classes = [name for name in node.classes if name not in ("columns", "grid")]
        if any(map(_leaves_for_margin, (node, *_lone_pictures(node)))):
            return [Node("Div", [node], classes=["margin-note"], role="margin")]
        return None

    return root.rewrite(arranged)


def _leaves_for_margin(node: Node) -> bool:
    kept = [name for name in node.classes if name not in arrangement.MARGINS]
    asked, node.classes = kept != node.classes, kept
    return asked


def _lone_pictures(node: Node) -> list[Node]:
    holder = node.children[0] if node.role == "float" else node
    is_alone = holder.kind in ("Para", "Plain") and len(holder.children) == 1
    return holder.children if is_alone and (holder is node or holder.kind == "Plain") else []


def _is_centred(node: Node) -> bool:
    style = node.attributes.get("style", "").replace(" ", "")
    is_named = not {"center", "text-center"}.isdisjoint(node.classes)
    return is_named or "text-align:center" in style or node.attributes.get("align") == "center"


def _lay_out(node: Node) -> None:
    around = [each for each in node.children if each.role in ("caption", "title")]
    cells: list[list[Node]] = []
    for block in (each for each in node.children if each not in around):
        # A heading goes with what follows it.
        if cells and cells[-1][-1].kind == "Header":
            cells[-1].append(block)
        else:
            cells.append([block])
    rows, waiting = [], iter(cells)
    for widths in arrangement.rows(node.attributes, len(cells)) or ():
        row = [_column(next(waiting, []) if each > 0 else [], abs(each)) for each in widths]
        rows += [_row(row)] * any(column.children for column in row)
    node.children = sorted([*around, *rows], key=lambda each: _ORDER.get(each.role, 1))
    node.attributes = {k: v for k, v in node.attributes.items() if k not in arrangement.LAYOUTS}


def _columns(blocks: list[Node]) -> list[Node]:
    columns = [each for each in blocks if "column" in each.classes]
    given = [re.fullmatch(r"(\d+\.?\d*)%", each.attributes.pop("width", "")) for each in columns]
    left = max(100 - sum(float(each[1]) for each in given if each), 20)
    shares = [float(each[1]) if each else left / given.count(None) for each in given]
    row = _row([_column([each], share) for each, share in zip(columns, shares, strict=True)])
    for each in columns:
        each.classes.remove("column")
    first = blocks.index(columns[0]) if columns else len(blocks)
    rest = [each for each in blocks[first:] if each not in columns]
    return [*blocks[:first], *[row] * bool(columns), *rest]


def _grid(blocks: list[Node]) -> list[Node]:
    """Bootstrap's. Of the widths for several screens, the last is the widest screen's."""
    rows: list[list[Node]] = [[]]
    for block in blocks:
        spans = re.findall(r"g-col(?:-[a-z]+)?-(\d+)", " ".join(block.classes))
        span = int(spans[-1]) if spans else _GRID
        if sum(float(each.attributes["share"]) for each in rows[-1]) + span > _GRID:
            rows.append([])
        rows[-1].append(_column([block], span))
    return [_row(each) for each in rows if each]


def _column(blocks: list[Node], share: float) -> Node:
    column = div("column", blocks, share=f"{max(share, 0.01):g}", style=f"flex-grow: {share:g}")
    column.classes = ["column"]
    return column


def _row(columns: list[Node]) -> Node:
    return Node("Div", columns, classes=["side-by-side"], role="columns")
