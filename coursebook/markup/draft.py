"""A chapter as Pandoc can read it before any cell has run."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

import yaml

from coursebook.check.cells import CAPTIONS, option_place, stray_cell, text_fault
from coursebook.markup.source import Cell, Inline, Line, Prose, Source
from coursebook.problems import Place, Problem
from coursebook.project.settings import LOADER, Setting, yaml_fault

CELL_CLASS = "coursebook-cell"
COMPUTED = "0"
"""Stands for the value of an inline expression or a shortcode."""
_FRONT_MATTER = re.compile(r"(?P<yaml>\s*--- *\n(?=\S).*?\n)(?:---|\.\.\.) *\n", re.DOTALL)


class Draft:
    """Cells are reduced to a marker and their caption. Each line keeps its place."""

    def __init__(self, source: Source) -> None:
        self.lines: list[Line] = []
        self.inlines: list[tuple[int, int, Inline]] = []
        """Each with its row, which is its line here, from 0, and its column."""
        self.problems: list[Problem] = []
        cells = iter(range(len(source.cells)))
        for segment in source.segments:
            if isinstance(segment, Cell):
                self.lines += _marker(segment, next(cells))
            elif not segment.verbatim:
                self._add_prose(segment if self.lines else self._past_front_matter(segment))
            elif stray_cell(segment) or segment.text.lstrip().startswith("<!--"):
                self.lines.append(Line("", segment.lines[0].place))
            else:
                self.lines += segment.lines
        self.lines = self.lines or [Line("", Place(source.path))]
        self.text = "".join(f"{line.text}\n" for line in self.lines)
        self._ends = list(accumulate(len(line.text) + 1 for line in self.lines))

    def row(self, offset: int) -> int:
        return min(bisect_right(self._ends, offset), len(self.lines) - 1)

    def offset(self, row: int, column: int) -> int:
        return (self._ends[row - 1] if row else 0) + column

    def place(self, offset: int) -> Place:
        return self.lines[self.row(offset)].place

    def _past_front_matter(self, prose: Prose) -> Prose:
        """With the title as a heading, which is what the build makes of it."""
        found = _FRONT_MATTER.match(prose.text)
        if not found:
            return prose
        first, end = prose.lines[0].place, found[0].count("\n")
        title = ""
        try:
            node = yaml.compose(found["yaml"], LOADER)
            fields = Setting("---", node, first, self.problems).only(("title", "description"))
            title = " ".join(fields["title"].text().split())
        except yaml.YAMLError as error:
            line, cause = yaml_fault(error)
            self.problems.append(Problem(Place(first.path, line + 1), "settings.yaml", cause))
            title = "…" * ("title" in found["yaml"])
        return Prose((Line(title and f"# {title}", first), Line("", first), *prose.lines[end:]))

    def _add_prose(self, prose: Prose) -> None:
        lines = iter(prose.lines)
        text, place = "", next(lines).place
        for part in prose.parts:
            if isinstance(part, str):
                *whole, rest = part.split("\n")
                for piece in whole:
                    self.lines.append(Line(_without_entities(text + piece), place))
                    text, place = "", next(lines, prose.lines[-1]).place
                text += rest
                continue
            if isinstance(part, Inline):
                self.inlines.append((len(self.lines), len(_without_entities(text)), part))
            text += COMPUTED
            for _ in range(part.written.count("\n")):
                next(lines)


def _marker(cell: Cell, index: int) -> Iterator[Line]:
    for text in (f"```{CELL_CLASS}", str(index), "```"):
        yield Line(cell.indent + text, cell.place)
    for name in CAPTIONS:
        caption = " ".join(str(cell.options.get(name) or "").split())
        if caption and not text_fault(str(cell.options[name])):
            for text in ("", cell.indent + _without_entities(caption), ""):
                yield Line(text, option_place(cell, name))


def _without_entities(text: str) -> str:
    """Pandoc would decode them, and its text could then not be found again in the draft."""
    return re.sub(r"&#?\w+;", lambda m: m[0] if html.unescape(m[0]) == m[0] else "¤", text)
