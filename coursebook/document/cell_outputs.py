"""What a cell returned, as nodes."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import chain, repeat

from coursebook.document.html_output import plain_html
from coursebook.document.plots import figure_of, only_loads_plotly, plot
from coursebook.execute.results import Output
from coursebook.markup.conditions import only_for
from coursebook.markup.draft import CELL_CLASS
from coursebook.markup.images import IN_STORE
from coursebook.markup.labels import is_float
from coursebook.markup.nodes import Node, packed, unpacked
from coursebook.markup.reader import HTML, MARKDOWN, read_snippets
from coursebook.markup.source import Cell
from coursebook.problems import Problem
from coursebook.runtime.store import Store

# What a plotting call returns, such as `[<matplotlib.lines.Line2D at 0x…>]`.
_RESIDUE = re.compile(r"[\[(]?(<matplotlib\.|<Axes|<Figure|Text\()")
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_PRINTED = ("stdout", "warning", "text/plain")
_LONGEST_NUMBER = 24


class Snippets:
    """Texts for Pandoc to read, all in one run. Each is an empty Div until then."""

    def __init__(self) -> None:
        self._waiting: list[tuple[tuple[str, str], Node, Sequence[Node]]] = []

    def ask(self, snippet: tuple[str, str], marked: Sequence[Node] = ()) -> Node:
        """`marked` are what the text's markers stand for, in turn."""
        self._waiting.append((snippet, node := Node("Div", role="snippet"), marked))
        return node

    def fill(self, store: Store) -> None:
        asked = [snippet for snippet, _, _ in self._waiting]
        kept = store.text(
            "snippets", asked, lambda: json.dumps([*map(packed, read_snippets(asked))])
        )
        for ((format, _), node, marked), fields in zip(
            self._waiting, json.loads(kept), strict=True
        ):
            node.children = unpacked(fields).children
            others = iter(marked)
            for each in list(node.walk()):
                if format == HTML:
                    _settle(each)
                elif each.classes == [CELL_CLASS]:
                    each.kind, each.role, each.children = "Div", "snippet", [next(others)]


def shown_outputs(
    cell: Cell, outputs: Sequence[Output], folder: str, snippets: Snippets
) -> list[Node | Problem]:
    """`folder` is where its pictures are, in the store."""
    warned = [{"warning": each["warning"]} for each in outputs if "warning" in each]
    notices = [Problem(cell.place, "build.warning", each, notice=True) for each in warned]
    notices *= cell.option("warning") is None
    if False in (cell.option("include"), cell.option("output")):
        return [*notices]
    outputs = [each for each in outputs if _says_something(cell, each)]
    if not outputs and cell.runs and is_float(cell.text_option("label")):
        return [Problem(cell.place, "build.no_output", {"label": cell.text_option("label")})]
    return [*notices, *_shown(cell, outputs, folder, snippets)]


def _says_something(cell: Cell, output: Output) -> bool:
    if "warning" in output:
        return cell.option("warning") is True
    is_residue = len(output) == 1 and _RESIDUE.match(output.get("text/plain", ""))
    return not (is_residue or only_loads_plotly(output))


def _shown(
    cell: Cell, outputs: Sequence[Output], folder: str, snippets: Snippets
) -> list[Node | Problem]:
    is_markdown = cell.option("output") == "asis"
    # Each figure has its own description, if several are listed.
    descriptions = chain(given := cell.texts("fig-alt") or [""], repeat(given[-1]))
    shown = [
        _output(cell, each, descriptions, folder, snippets)
        for each in outputs
        if not (is_markdown and "stdout" in each)
    ]
    nodes = [each for each in shown if isinstance(each, Node)]
    if len(nodes) < len(shown) or len(shown) == len(outputs):
        return shown
    # Read as one text, since a block that it prints may hold a figure that it draws.
    printed = (each.get("stdout", f"\n\n```{CELL_CLASS}\n```\n\n") for each in outputs)
    return [snippets.ask((MARKDOWN, "".join(printed)), nodes)]


def _output(
    cell: Cell, output: Output, descriptions: Iterator[str], folder: str, snippets: Snippets
) -> Node | Problem:
    if figure := figure_of(output):
        return _result(plot(figure, next(descriptions)))
    if "picture" in output:
        address = f"{IN_STORE}{folder}/{output['picture']}"
        image = Node("Image", text=address, attributes={"fig-alt": next(descriptions)})
        return _result([Node("Para", [image])])
    if "text/markdown" in output:
        return _result([snippets.ask((MARKDOWN, output["text/markdown"]))])
    foreign = [kind for kind in output if kind.startswith("application/")]
    if foreign and "text/html" not in output:
        return Problem(cell.place, "build.unshowable", {"kinds": ", ".join(foreign)})
    # scikit-learn's diagram of an estimator brings styles and scripts of its own.
    if "text/html" in output and "sk-top-container" not in output["text/html"]:
        return _html(output["text/html"], snippets)
    if "text/latex" in output:
        return _result([snippets.ask((MARKDOWN, output["text/latex"]))])
    printed = _COLOURS.sub("", next(filter(None, map(output.get, _PRINTED)), ""))
    return _result([Node("CodeBlock", text=printed.rstrip(), classes=["output"])])


def _html(markup: str, snippets: Snippets) -> Node:
    raw = Node("RawBlock", text=markup, detail="html", role="html")
    if 'class="lab-mount"' in markup:
        raw.role = "mount"
        return _result([raw], "mount")
    if not (plain := plain_html(markup)):
        return _result([only_for("html", [raw])])
    raw.role = "twin"
    read = snippets.ask((HTML, plain.text))
    return _result(
        [read]
        if plain.is_read_everywhere
        else [only_for("html", [raw]), only_for("html", [read], "unless")]
    )


def _result(blocks: list[Node], role: str = "result") -> Node:
    return Node("Div", blocks, classes=["cell-output"], role=role)


def _settle(node: Node) -> None:
    """Gives a node of HTML the form that the same thing has when it is typed."""
    node.classes = []
    if node.kind == "Div":
        node.role = "snippet"
    elif node.kind == "Table":
        rows = [row.children for row in node.children if row.kind == "Row" and not row.detail]
        count = len(node.detail["aligns"])
        is_short = [
            all(
                len(row[at - count].words()) <= _LONGEST_NUMBER
                for row in rows
                if len(row) >= count - at
            )
            for at in range(count)
        ]
        node.detail["aligns"] = [
            "AlignRight" if short and at >= node.detail["row_heads"] else "AlignLeft"
            for at, short in enumerate(is_short)
        ]
