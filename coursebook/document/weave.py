"""A chapter and its results, as the Markdown that Pandoc reads."""

import json
import re
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path

from coursebook.execute.results import Output, option
from coursebook.markup.shortcodes import shortcode_markdown
from coursebook.markup.source import Cell, Inline, Source
from coursebook.problems import BookError, Problem
from coursebook.project.book import Book, Chapter

# How a cell's picture is addressed until it has its place in the site.
RESULT = "result:"


def weave(book: Book, chapter: Chapter, source: Source, results: Path | None) -> str:
    stored = json.loads((results / "results.json").read_bytes()) if results else {}
    outputs, values = iter(stored.get("outputs", ())), iter(stored.get("values", ()))
    pieces: list[str | Problem] = []
    for segment in source.segments:
        if isinstance(segment, Cell):
            shown = next(outputs) if option(segment, "eval", book.cell_defaults) else []
            pieces += _cell(segment, shown, book.cell_defaults)
            continue
        for part in segment.parts:
            if isinstance(part, str):
                pieces.append(part)
            elif isinstance(part, Inline):
                pieces.append(next(values))
            else:
                pieces.append(shortcode_markdown(book, chapter.language, part))
    if problems := [piece for piece in pieces if isinstance(piece, Problem)]:
        raise BookError(problems)
    return "".join(map(str, pieces))


def _cell(
    cell: Cell, outputs: list[Output], defaults: Mapping[str, bool]
) -> Iterator[str | Problem]:
    if not option(cell, "include", defaults):
        yield "\n"
        return
    outputs = [o for o in outputs if not _is_residue(o)] if option(cell, "output", defaults) else []
    shown = [_output(cell, output) for output in outputs]
    yield from (piece for piece in shown if isinstance(piece, Problem))
    body = "".join(piece for piece in shown if isinstance(piece, str))

    label = str(cell.options.get("label", ""))
    caption = cell.options.get("fig-cap") or cell.options.get("tbl-cap") or ""
    if label.startswith(("fig-", "tbl-")):
        if not body:
            yield Problem(cell.place, "build.no_output", {"label": label})
        body = _div(f"#{label}", f"{body}\n{_div('.caption', str(caption))}")
    elif caption and body:
        body += _div(".caption", str(caption))
    if option(cell, "echo", defaults):
        body = _code(".python .cell-code", cell.code) + body
    yield textwrap.indent(_div(".cell", body), cell.indent) if body else "\n"


def _is_residue(output: Output) -> bool:
    """What a plotting call returns, such as `[<matplotlib.lines.Line2D at 0x…>]`."""
    plain = output.get("text/plain", "") if len(output) == 1 else ""
    return bool(re.match(r"[\[(]?(<matplotlib\.|<Axes|<Figure|Text\()", plain))


def _output(cell: Cell, output: Output) -> str | Problem:
    if "picture" in output:
        if not (alt := str(cell.options.get("fig-alt") or "").strip()):
            return Problem(cell.place, "build.no_alt")
        quoted = json.dumps(" ".join(alt.split()), ensure_ascii=False)
        body = f"![]({RESULT}{output['picture']}){{fig-alt={quoted}}}"
    elif "text/markdown" in output:
        body = output["text/markdown"]
    elif "stdout" in output and cell.options.get("output") == "asis":
        return f"\n{output['stdout']}\n"
    elif foreign := [kind for kind in output if kind.startswith("application/")]:
        return Problem(cell.place, "build.unshowable", {"kinds": ", ".join(foreign)})
    # scikit-learn's diagram of an estimator brings styles and scripts of its own.
    elif "text/html" in output and "sk-top-container" not in output["text/html"]:
        body = _code("=html", output["text/html"])
    elif "text/latex" in output:
        body = output["text/latex"]
    else:
        printed = output.get("stdout") or output.get("text/plain") or ""
        body = _code(".output", printed.rstrip())
    return _div(".cell-output", body)


def _div(attributes: str, body: str) -> str:
    return f"\n::: {{{attributes}}}\n{body}\n\n:::\n\n"


def _code(attributes: str, text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"\n{fence}{{{attributes}}}\n{text}\n{fence}\n"
