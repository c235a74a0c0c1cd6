"""Cells and inline expressions: their options, and Python that does not parse."""

import ast
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress

from coursebook.markup import arrangement
from coursebook.markup.cell_options import OPTION, option_name
from coursebook.markup.diagrams import diagram, is_diagram
from coursebook.markup.labels import is_float, kind_of
from coursebook.markup.nodes import Node, Tree
from coursebook.markup.source import CAPTIONS, FENCE, TEXTS, Cell, Inline, Prose, Source, text_fault
from coursebook.problems import Problem, misspelt
from coursebook.project.options import INHERITED, SILENT, quarto_names, unobeyed, value_problem

TRANSLATED = (*TEXTS, "fig-alt")
OPTIONS = (
    *("label", "lst-label", "classes", "column", "out-width", "results", "fig-show", "tags"),
    *(*TRANSLATED, *INHERITED, *arrangement.LAYOUTS),
)
# Each brings code or text from elsewhere, which would be missing.
_REFUSED = ("file", "code", "child", "ref-label")
CURLY_QUOTES = re.compile("[“”‘’«»„]")
# IPython's own lines: a command, a command's result, and asking for help.
_IPYTHON_LINE = re.compile(
    r"^( *)(?:(?:\w+ *= *)?[%!] ?[\w.].*|\?+[\w.]+|[\w.]+\?+) *$", re.MULTILINE
)


def code_problems(source: Source, tree: Tree) -> Iterator[Problem]:
    for node in tree.of("Cell"):
        yield from _label_and_captions(node.detail, node)
    for segment in source.segments:
        if unclosed := _runs_into_next_block(segment):
            yield unclosed
        elif isinstance(segment, Cell):
            yield from _options(segment)
            yield from _code(segment)
        elif segment.stray_cell or _has_options(segment):
            written, place = segment.lines[0]
            values = {"written": written.strip()}
            yield Problem(place, "check.cell_never_runs", values, notice=not segment.stray_cell)
        else:
            yield from (problem for inline in segment.inlines for problem in _syntax(inline))


def parse_python(code: str, mode: str = "exec") -> ast.AST:
    with warnings.catch_warnings(action="ignore"):
        with suppress(SyntaxError):
            return ast.parse(code, mode=mode)
        # After a %%magic, the cell may be in any language.
        plain = "" if code.startswith("%%") else _IPYTHON_LINE.sub(r"\1pass", code)
        return ast.parse(plain, mode=mode)


def _has_options(listing: Prose) -> bool:
    is_python = listing.verbatim and listing.lines[0].text.strip("` ") == "python"
    return is_python and any(OPTION.match(line.text) for line in listing.lines[1:2])


def _code(cell: Cell) -> Iterator[Problem]:
    written = {"written": cell.lines[0].text.strip(), "name": cell.language}
    if cell.runs:
        yield from _syntax(cell)
    elif is_diagram(cell):
        yield from (each for each in [diagram(cell)] if isinstance(each, Problem))
    elif cell.language == "python":
        return
    elif cell.language in ("py", "python3") or misspelt(cell.language, ["python", "mermaid"]):
        yield Problem(cell.place, "check.cell_never_runs", written)
    elif cell.option("eval") is not False:
        yield Problem(cell.place, "check.not_run", written, notice=True)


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
    wanted = f"{kind_of(label)}-cap" if is_float(label) else ""
    if wanted and not re.fullmatch(r"[\w.:-]*", label):
        yield Problem(place, "check.bad_label", {"name": label})
    elif all(cell.options.get(name) for name in CAPTIONS):
        yield Problem(cell.place, "check.two_captions")
    elif wanted and not caption:
        yield Problem(place, "check.no_caption", {"name": label, "option": wanted}, notice=True)
    elif label and caption and not wanted:
        values = {"name": label, "prefix": caption[:4]}
        yield Problem(place, "check.label_prefix", values, notice=True)
    is_figure = kind_of(label) == "fig" or caption == "fig-cap"
    if is_figure and cell.runs and not cell.option("fig-alt"):
        yield Problem(cell.place, "build.no_alt", notice=True)


def _options(cell: Cell) -> Iterator[Problem]:
    seen = set()
    late = {line.place for line in cell.code_lines}
    for text, place in cell.lines:
        if not (option := OPTION.match(text)) or (place in late and ":" not in text):
            continue
        name = option_name(option["name"])
        if place in late and name in quarto_names("cell"):
            yield Problem(place, "check.option_too_late", notice=name not in ("echo", "include"))
        elif name in seen and name in cell.options:
            yield Problem(place, "settings.repeated", {"name": name})
        elif CURLY_QUOTES.match(option["value"]) and CURLY_QUOTES.match(option[0].rstrip()[-1]):
            yield Problem(place, "check.curly_quotes")
        seen.add(name)
    for name, value in cell.options.items():
        if name not in SILENT and (problem := _option(cell, name, value)):
            yield problem


def _option(cell: Cell, name: str, value: object) -> Problem | None:
    place, values = cell.option_place(name), {"name": name, "value": value}
    if name in _REFUSED:
        return Problem(place, "check.brings_code", values)
    if name not in OPTIONS:
        return unobeyed(name, place, OPTIONS, "cell")
    if name in arrangement.LAYOUTS and not arrangement.rows({name: str(value)}, 1):
        return Problem(place, "check.bad_layout", values)
    if name in TRANSLATED:
        texts = value if isinstance(value, list) else [value]
        if any(isinstance(each, dict | list) for each in texts):
            return Problem(place, "settings.not_text", values)
        fault = next(filter(None, (text_fault(str(each)) for each in texts)), "")
        return Problem(place, f"check.{fault}", values) if fault else None
    # In knitr any option may be computed; of these cells only what may hide the code matters.
    is_moot = cell.language != "python" and not (
        name in ("echo", "include") and str(value)[:1].isalpha()
    )
    return None if is_moot else value_problem(name, value, place)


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
