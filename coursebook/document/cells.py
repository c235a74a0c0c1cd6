"""A cell as the page shows it: its code, then its results with their captions."""

import base64
import posixpath
import re
from collections.abc import Mapping, Sequence

from coursebook.markup.arrangement import LAYOUTS
from coursebook.markup.conditions import only_for
from coursebook.markup.diagrams import diagram, is_diagram
from coursebook.markup.labels import is_float, kind_of
from coursebook.markup.nodes import Node, div, line, placed, text
from coursebook.markup.source import Cell

# A C library opens its file unseen, and code that is only shown opens none.
_READS = re.compile(r"""(?m)^[^#\n]*?\b(?:read|scan|load|connect)[\w.]*\(\s*["']([^"'\n]+)["']""")


def named_reads(cell: Cell, folder: str) -> list[str]:
    """From the book's folder, the files that its code spells out as read."""
    return [posixpath.normpath(posixpath.join(folder, each)) for each in _READS.findall(cell.code)]


def cell_nodes(
    node: Node, results: list[Node], reads: Sequence[str], words: Mapping[str, str]
) -> list[Node]:
    """The listing has as its detail the files that the cell reads."""
    cell: Cell = node.detail
    if cell.option("include") is False:
        return []
    results = results if cell.runs else _without_running(node, words)
    if _echoes(cell) and not node.children:
        for result in results:
            if result.role == "result" and all(each.kind != "Image" for each in result.walk()):
                result.attributes["rerun"] = "python"
    for image in (each for result in results for each in result.walk() if each.kind == "Image"):
        given = {"width": cell.text_option("out-width"), "fig-align": cell.text_option("fig-align")}
        image.attributes |= {name: value for name, value in given.items() if value}
    results = _captioned(node, results)
    if results and cell.option("column") == "margin":
        results = [Node("Div", results, classes=["column-margin"])]
    shown = [*_code(node, reads, words), *results]
    anchor = "" if is_float(node.id) else node.id
    whole = Node("Div", shown, id=anchor, classes=["cell"], role="cell", place=node.place)
    return [whole] if shown else []


def _echoes(cell: Cell) -> bool:
    """A book that hides its Python still shows other languages: their code is all there is."""
    if cell.language == "python":
        return cell.option("echo") is not False
    return bool(cell.options.get("echo", not is_diagram(cell)))


def _texts(node: Node, *options: str) -> list[Node]:
    return [each for each in node.children if each.detail in options]


def _code(node: Node, reads: Sequence[str], words: Mapping[str, str]) -> list[Node]:
    cell: Cell = node.detail
    if not (_echoes(cell) and cell.code):
        return []
    is_meant_to_run = cell.language == "python" or cell.option("eval") is not False
    classes = [cell.language, *["cell-code"] * is_meant_to_run]
    code = Node("CodeBlock", text=cell.code, classes=classes, detail=sorted(set(reads)))
    code.more_lines, code.place = cell.code.count("\n"), cell.code_lines[0].place
    if caption := _texts(node, "lst-cap"):
        code = _float("lst", cell.text_option("lst-label"), [code], caption[:1], node)
    if fold := cell.option("code-fold"):
        named = _texts(node, "code-summary")
        title = div("title", line(named[0].children if named else [text(words["blocks.code"])]))
        code = div(
            "fold", [only_for("html", [title]), code], **{"open": ""} if fold == "show" else {}
        )
    return [code]


def _without_running(node: Node, words: Mapping[str, str]) -> list[Node]:
    cell: Cell = node.detail
    if is_diagram(cell) and isinstance(svg := diagram(cell), str):
        address = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
        shown = Node("Image", text=address, attributes={"fig-alt": cell.text_option("fig-alt")})
    elif is_float(node.id) and cell.option("output") is not False:
        # Its number and caption stand, so that what refers to them can be followed.
        shown = Node("Emph", [text(words["blocks.not-run"])])
    else:
        return []
    result = Node("Div", [Node("Para", [shown])], classes=["cell-output"], role="result")
    return [placed(result, node.place)]


def _captioned(node: Node, results: list[Node]) -> list[Node]:
    cell: Cell = node.detail
    kind = kind_of(node.id) if is_float(node.id) else "tbl" if _texts(node, "tbl-cap") else "fig"
    label = node.id * is_float(node.id)
    captions = _texts(node, "fig-cap", "tbl-cap")
    parts = captions if len(captions) > 1 else _texts(node, "fig-subcap", "tbl-subcap")
    drawn = [each for each in results if not _is_printed(each)]
    layout = {name: str(cell.options[name]) for name in LAYOUTS if name in cell.options}
    printed: list[Node] = []
    if drawn and (parts or layout):
        printed, results = [each for each in results if each not in drawn], drawn
    if parts or cell.option(f"{kind}-subcap") is True:
        # A caption with no figure keeps its place, since a reference may name it.
        results = [
            _float(
                kind, label and f"{label}-{at + 1}", drawn[at : at + 1], parts[at : at + 1], node
            )
            for at in range(max(len(drawn), len(parts)) if drawn else 0)
        ] or [*results, *parts]
    if layout and results:
        results = [div("layout", results, **layout)]
    if results and parts is not captions and (captions or label):
        results = [_float(kind, label, results, captions[:1], node)]
    return printed + results


def _is_printed(result: Node) -> bool:
    return [each.classes for each in result.children] == [["output"]]


def _float(kind: str, label: str, shown: list[Node], caption: list[Node], at: Node) -> Node:
    children = shown + (caption or [Node("Para")])
    return Node("Div", children, id=label, attributes={"kind": kind}, role="float", place=at.place)
