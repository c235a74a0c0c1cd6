"""A table with one cell in every row of each column, so that it can be measured and split."""

from coursebook.markup.nodes import Node


def unspan(table: Node) -> None:
    """A cell that spans others keeps the first of their places, and the rest are left empty."""
    rows, width = table.children, len(table.detail["aligns"])
    grid: list[list[Node | None]] = [[None] * width for _ in rows]
    for at, row in enumerate(rows):
        for cell in row.children:
            column = grid[at].index(None)
            for below in grid[at : at + cell.detail["rows"]]:
                for beside in range(column, min(column + cell.detail["columns"], width)):
                    below[beside] = _single(Node("TableCell"))
            grid[at][column] = _single(cell)
        row.children = [cell or _single(Node("TableCell")) for cell in grid[at]]


def _single(cell: Node) -> Node:
    cell.detail = {"align": "AlignDefault", **(cell.detail or {}), "rows": 1, "columns": 1}
    return cell
