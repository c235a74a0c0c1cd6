"""Cells and inline expressions: their options, and Python that does not parse."""

import ast
import re
import warnings
from collections.abc import Iterator

from coursebook.markup.source import Cell, Inline, Prose, Source
from coursebook.problems import Place, Problem, nearest

CAPTIONS = ("fig-cap", "tbl-cap")
TRANSLATED = (*CAPTIONS, "fig-alt")
SWITCHES = ("echo", "eval", "output", "include", "warning", "error")
OPTIONS = ("label", *TRANSLATED, *SWITCHES)
CURLY_QUOTES = re.compile("[“”‘’«»„]")
_OPENING = re.compile(r"\s*(?P<marks>`{3,}|~{3,})\s*(?P<info>\S.*)?")
_OPTION = re.compile(r"\s*#\s?\|\s*(?P<name>[\w.-]*):?\s*(?P<value>.*)")
_IPYTHON_LINE = re.compile(r"^( *)[%!]\w.*", re.MULTILINE)


def code_problems(source: Source) -> Iterator[Problem]:
    for segment in source.segments:
        if unclosed := _runs_into_next_block(segment):
            yield unclosed
        elif isinstance(segment, Cell):
            yield from _options(segment)
            yield from _syntax(segment)
        elif written := stray_cell(segment):
            yield Problem(segment.lines[0].place, "check.cell_never_runs", {"written": written})
        else:
            yield from (problem for inline in segment.inlines for problem in _syntax(inline))


def stray_cell(prose: Prose) -> str:
    """The opening line of a block of code that was meant to run, and will not."""
    opening = _OPENING.fullmatch(prose.lines[0].text) if prose.verbatim else None
    if not opening or not (info := opening["info"]):
        return ""
    has_options = len(prose.lines) > 1 and _OPTION.match(prose.lines[1].text)
    braced = re.match(r"\{\s*\w+\s*(?:[^\w=-]|$)|[(\[]python|python\}", info)
    return opening[0].strip() if braced or (info == "python" and has_options) else ""


def option_place(cell: Cell, name: str) -> Place:
    return next((place for place, option in _written(cell) if option["name"] == name), cell.place)


def parse_python(code: str, mode: str = "exec") -> ast.AST:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(_IPYTHON_LINE.sub(r"\1pass", code), mode=mode)


def _written(cell: Cell) -> list[tuple[Place, re.Match[str]]]:
    return [(line.place, option) for line in cell.lines if (option := _OPTION.match(line.text))]


def _runs_into_next_block(segment: Prose | Cell) -> Problem | None:
    """A block left open ends at the closing fence of the next one."""
    first, *rest = (_OPENING.fullmatch(line.text) for line in segment.lines)
    if first and "`" in first["marks"] and (isinstance(segment, Cell) or segment.verbatim):
        for inner in filter(None, rest):
            if inner["marks"] == first["marks"] and inner["info"]:
                return Problem(segment.lines[0].place, "source.open_code", first.groupdict())
    return None


def _options(cell: Cell) -> Iterator[Problem]:
    def problem(name: str, key: str, **values: object) -> Problem:
        return Problem(option_place(cell, name), f"check.{key}", {"name": name, **values})

    seen = set()
    late = {line.place for line in cell.code_lines}
    for place, option in _written(cell):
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
            yield Problem(option_place(cell, name), "settings.not_text", {"name": name})
        elif fault := text_fault(value):
            yield problem(name, fault)


def text_fault(option: str) -> str:
    """What is wrong with a caption or an alt text, if anything."""
    # Between double quotes, YAML makes a control character of the start of \beta or \nu.
    if re.search(r"[\x00-\x09\x0b-\x1f\x85\u2028\u2029]|\$\S*\n.*\$", option):
        return "backslash_in_quotes"
    return "inline_in_option" if "{python}" in option else ""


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
