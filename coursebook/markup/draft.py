"""A chapter as Pandoc can read it before any cell has run."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from coursebook.markup.shortcodes import as_markdown
from coursebook.markup.source import Cell, Comment, Inline, Line, Prose, Shortcode, Source
from coursebook.problems import Place, Problem

CELL_CLASS = "coursebook-cell"
# Private-use characters, which Pandoc takes for ordinary signs.
CAPTION_MARK, _PADDING, _FIRST_VALUE = "\ue000", "\ue001", 0xF0000
VALUE = re.compile(f"0([{chr(_FIRST_VALUE)}-\U0010ffff]){_PADDING}*")
"""Stands for what an inline expression or a shortcode will give. Like most, it starts with a digit,
which tells a price from the end of a formula."""


class Draft:
    """Cells are reduced to a marker and their caption. Each line keeps its place."""

    def __init__(self, source: Source) -> None:
        self.values: list[Inline | Shortcode] = []
        lines: list[Line] = []
        cells = iter(range(len(source.cells)))
        for segment in source.segments:
            if isinstance(segment, Cell):
                lines += _marker(segment, next(cells))
            elif not segment.verbatim:
                lines += self._prose(segment)
            elif segment.stray_cell or segment.is_comment:
                lines.append(Line("", segment.lines[0].place))
            else:
                lines += segment.lines
        lines = lines or [Line("", Place(source.path))]
        self.markdown = "".join(f"{line.text}\n" for line in lines)
        self.lines = [Line(without_entities(text), place) for text, place in lines]
        self.text = "".join(f"{line.text}\n" for line in self.lines)
        """The one that offsets refer to."""
        self._ends = list(accumulate(len(line.text) + 1 for line in self.lines))

    def row(self, offset: int) -> int:
        return min(bisect_right(self._ends, offset), len(self.lines) - 1)

    def place(self, offset: int) -> Place:
        return self.lines[self.row(offset)].place

    def line(self, offset: int) -> str:
        return self.lines[self.row(offset)].text

    def problem(self, offset: int, key: str, /, **values: object) -> Problem:
        return Problem(self.place(offset), f"check.{key}", values)

    def _prose(self, prose: Prose) -> Iterator[Line]:
        lines = iter(prose.lines)
        text, place = "", next(lines).place
        for part in prose.parts:
            if isinstance(part, Shortcode) and (same := as_markdown(part)):
                text += same
                continue
            if isinstance(part, Inline | Shortcode):
                # As wide as it was written, since a grid table's columns go by position.
                text += f"0{chr(_FIRST_VALUE + len(self.values))}".ljust(
                    len(part.written), _PADDING
                )
                self.values.append(part)
                for _ in range(part.written.count("\n")):
                    next(lines)
                continue
            *whole, rest = (part.written if isinstance(part, Comment) else part).split("\n")
            for piece in whole:
                yield Line(text + piece, place)
                text, place = "", next(lines, prose.lines[-1]).place
            text += rest


def excerpt(text: str, most: int = 50) -> str:
    """For a message."""
    text = " ".join(VALUE.sub("…", text).replace(CAPTION_MARK, "").split())
    return text if len(text) <= most else text[: most - 1] + "…"


def value_index(found: re.Match[str]) -> int:
    return ord(found[1]) - _FIRST_VALUE


def without_entities(text: str) -> str:
    """As Pandoc decodes them, so that its words can be found again."""

    def decoded(entity: re.Match[str]) -> str:
        sign = html.unescape(entity[0])
        return sign if sign == entity[0] or sign.isalnum() else "\\" + sign.replace("\n", " ")

    return re.sub(r"(?<!\\)&#?\w+;", decoded, text) if "&" in text else text


def _marker(cell: Cell, index: int) -> Iterator[Line]:
    for text in (f"```{CELL_CLASS}", str(index), "```"):
        yield Line(cell.indent + text, cell.place)
    for name, caption in cell.markdown_options:
        for text in ("", f"{cell.indent}{CAPTION_MARK} {caption}", ""):
            yield Line(text, cell.option_place(name))
