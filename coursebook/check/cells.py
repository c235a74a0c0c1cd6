"""Cells and inline expressions: their options, and Python that does not parse."""

import ast
import re
import warnings
from collections.abc import Iterator

from coursebook.markup.nodes import Node, Tree
from coursebook.markup.source import (
    CAPTIONS,
    FENCE,
    OPTION,
    Cell,
    Inline,
    Prose,
    Source,
    text_fault,
)
from coursebook.problems import Problem, nearest

TRANSLATED = (*CAPTIONS, "fig-alt")
SWITCHES = ("echo", "eval", "output", "include", "warning", "error")
OPTIONS = ("label", *TRANSLATED, *SWITCHES)
CURLY_QUOTES = re.compile("[“”‘’«»„]")
_IPYTHON_LINE = re.compile(r"^( *)[%!]\w.*", re.MULTILINE)


def code_problems(source: Source, tree: Tree) -> Iterator[Problem]:
    for node in tree.of("Cell"):
        yield from _label_and_captions(node.detail, node)
    for segment in source.segments:
        if unclosed := _runs_into_next_block(segment):
            yield unclosed
        elif isinstance(segment, Cell):
            yield from _options(segment)
            yield from _syntax(segment)
        elif segment.stray_cell:
            written, place = segment.lines[0]
            yield Problem(place, "check.cell_never_runs", {"written": written.strip()})
        else:
            yield from (problem for inline in segment.inlines for problem in _syntax(inline))


def parse_python(code: str, mode: str = "exec") -> ast.AST:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(_IPYTHON_LINE.sub(r"\1pass", code), mode=mode)


def _runs_into_next_block(segment: Prose | Cell) -> Problem | None:
    """A block left open ends at the closing fence of the next one."""
    first, *rest = (FENCE.fullmatch(line.text) for line in segment.lines)
    if first and "`" in first["marks"] and (isinstance(segment, Cell) or segment.verbatim):
        for inner in filter(None, rest):
            if inner["marks"] == first["marks"] and inner["info"].strip():
                return Problem(segment.lines[0].place, "source.open_code", first.groupdict())
    return None


def _label_and_captions(cell: Cell, node: Node) -> Iterator[Problem]:
    label, place = node.id, cell.option_place("label")
    caption = next((name for name in CAPTIONS if cell.options.get(name)), "")
    wanted = f"{label[:3]}-cap" if label.startswith(("fig-", "tbl-")) else ""
    if not re.fullmatch(r"[\w.:-]*", label):
        yield Problem(place, "check.bad_label", {"name": label})
    elif wanted and not cell.options.get(wanted):
        yield Problem(place, "check.no_caption", {"name": label, "option": wanted})
    elif label and caption and not wanted:
        yield Problem(place, "check.label_prefix", {"name": label, "prefix": caption[:4]})
    elif all(cell.options.get(name) for name in CAPTIONS):
        yield Problem(cell.place, "check.two_captions")
    in_figure = any(ancestor.id.startswith("fig-") for ancestor in node.ancestors())
    is_figure = label.startswith("fig-") or caption == "fig-cap" or in_figure
    mistyped = any(nearest(str(name), ["fig-alt"]) for name in cell.options.keys() - {"fig-cap"})
    described = str(cell.options.get("fig-alt") or "").strip()
    if is_figure and not described and ("fig-alt" in cell.options or not mistyped):
        yield Problem(cell.place, "build.no_alt")


def _options(cell: Cell) -> Iterator[Problem]:
    def problem(name: str, key: str, **values: object) -> Problem:
        return Problem(cell.option_place(name), f"check.{key}", {"name": name, **values})

    seen = set()
    late = {line.place for line in cell.code_lines}
    for text, place in cell.lines:
        if not (option := OPTION.match(text)):
            continue
        if place in late:
            yield Problem(place, "check.option_too_late")
        elif option["name"] in seen and option["name"] in cell.options:
            yield Problem(place, "settings.repeated", {"name": option["name"]})
        elif CURLY_QUOTES.match(option["value"]) and CURLY_QUOTES.match(option[0].rstrip()[-1]):
            yield Problem(place, "check.curly_quotes")
        seen.add(option["name"])
    for key, value in cell.options.items():
        name = str(key)
        if name not in OPTIONS:
            close = nearest(name, OPTIONS)
            yield problem(name, "unknown_option", known=", ".join(OPTIONS), nearest=close)
        elif name in SWITCHES:
            if not isinstance(value, bool) and (name, value) != ("output", "asis"):
                yield problem(name, "not_a_switch", value=value)
        elif not isinstance(value, str):
            yield Problem(cell.option_place(name), "settings.not_text", {"name": name})
        elif fault := text_fault(value):
            yield problem(name, fault)


def _syntax(code: Cell | Inline) -> Iterator[Problem]:
    try:
        parse_python(code.code, "exec" if isinstance(code, Cell) else "eval")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        place = code.place
        if isinstance(code, Cell):
            line = getattr(error, "lineno", None) or 1
            place = code.code_lines[min(line, len(code.code_lines)) - 1].place
        cause = getattr(error, "msg", type(error).__name__)
        if CURLY_QUOTES.search(cause):
            yield Problem(place, "check.curly_quotes")
        else:
            yield Problem(place, "check.python_syntax", {"cause": cause})
