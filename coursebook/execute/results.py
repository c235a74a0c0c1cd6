"""What a page asks Python to do, and what came of it."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from coursebook.markup.source import Cell, Inline, Prose, Source
from coursebook.problems import Problem
from coursebook.project.options import SIZES

Output = dict[str, Any]
"""A Jupyter bundle: MIME type → content."""

_REPRESENTATION = re.compile(r"np\.\w+\(|<.* (object|at 0x)|\bdtype[:=]|\d\.\d{9}")


class Executed(NamedTuple):
    """A chapter as it was read, so that one saved meanwhile never gets another text's results."""

    source: Source
    results: Path | None
    """The store's folder, for a chapter with any Python."""


class Value(NamedTuple):
    """Of an inline expression."""

    text: str
    is_markdown: bool


def steps(source: Source) -> Iterator[Cell | Prose]:
    """The cells to run, and between them the prose with values to compute."""
    for segment in source.segments:
        if segment.runs if isinstance(segment, Cell) else segment.inlines:
            yield segment


def program(source: Source) -> tuple[object, ...]:
    """All that execution depends on. Prose and captions are no part of it."""
    parts: list[object] = []
    for step in steps(source):
        if isinstance(step, Cell):
            parts.append([step.code, *map(step.option, ("error", *SIZES))])
        else:
            parts += [inline.code for inline in step.inlines]
    return tuple(parts)


def inline_value(inline: Inline, bundle: Output) -> Value | Problem:
    """A value as it goes into the prose, unless only a programmer would want to read it."""
    written = bundle.get("text/plain", "")
    if "text/markdown" in bundle and "\n" not in bundle["text/markdown"].strip():
        return Value(bundle["text/markdown"].strip(), True)
    try:
        value = ast.literal_eval(written)
    except (ValueError, SyntaxError):
        value = None
    if type(value) in (str, int, float) and not _REPRESENTATION.search(str(value)):
        return Value(str(value), False)
    shown = " ".join(written.split())[:60]
    return Problem(inline.place, "build.raw_value", {"code": inline.code, "value": shown})
