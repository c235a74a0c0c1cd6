"""A chapter with its includes expanded, split into prose and cells. Each line knows its place."""

import posixpath
import re
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from coursebook.problems import BookError, Place, Problem, nearest
from coursebook.project.settings import LOADER, yaml_fault
from coursebook.project.text import SIZE_LIMIT, read_text

_FENCE = re.compile(r"(?P<indent>\s*)(?P<marks>`{3,}(?=[^`]*$)|~{3,})\s*(?P<info>.*)")
_CELL_INFO = re.compile(r"\{\s*python\s*\}\s*")
_INCLUDE = re.compile(r"""\s*\{\{<\s*include\s+["']?(?P<path>.+?)["']?\s*>\}\}\s*""")
_OPTION = re.compile(r"#\s?\| ?")
_SPECIAL = re.compile(
    r"<!--.*?-->|\\`|\{\{\{<.*?>\}\}\}"
    r"|(?<!`)(?P<ticks>`+)(?!`)(?P<code>(?:(?!\n\s*\n).)+?)(?<!`)(?P=ticks)(?!`)"
    r"|\{\{<(?P<shortcode>[^\n]*?)>\}\}",
    re.DOTALL,
)


class Line(NamedTuple):
    text: str
    place: Place


@dataclass(frozen=True)
class Inline:
    """`{python} expression` in prose."""

    code: str
    place: Place
    written: str


@dataclass(frozen=True)
class Shortcode:
    """`{{< name argument >}}`, other than an include on a line of its own."""

    words: tuple[str, ...]
    place: Place
    written: str


@dataclass(frozen=True)
class Prose:
    lines: tuple[Line, ...]
    verbatim: bool = False
    """A block of code that is only shown, or a comment: nothing in it is markup."""

    @cached_property
    def text(self) -> str:
        return "".join(f"{line.text}\n" for line in self.lines)

    @cached_property
    def parts(self) -> tuple[str | Inline | Shortcode, ...]:
        parts: list[str | Inline | Shortcode] = []
        end = 0
        for match in () if self.verbatim else _SPECIAL.finditer(self.text):
            place = self.lines[self.text.count("\n", 0, match.start())].place
            code = match["ticks"] == "`" and re.match(r"\{python\}\s+(\S.*)", match["code"], re.S)
            if code:
                expression = code[1].replace("\n", " ").strip()
                parts += [self.text[end : match.start()], Inline(expression, place, match[0])]
            elif match["shortcode"] is not None:
                words = tuple(match["shortcode"].split())
                parts += [self.text[end : match.start()], Shortcode(words, place, match[0])]
            else:
                continue
            end = match.end()
        return (*parts, self.text[end:])

    @cached_property
    def inlines(self) -> tuple[Inline, ...]:
        return tuple(part for part in self.parts if isinstance(part, Inline))


@dataclass(frozen=True)
class Cell:
    lines: tuple[Line, ...]
    """All of them, from fence to fence."""
    indent: str
    options: Mapping[str, Any]
    code_lines: tuple[Line, ...]

    @property
    def place(self) -> Place:
        return self.lines[0].place

    @cached_property
    def code(self) -> str:
        return textwrap.dedent("\n".join(line.text for line in self.code_lines)).rstrip()


@dataclass(frozen=True, eq=False)
class Source:
    """The same object for as long as its files stay unchanged, so it can key a memo."""

    path: str
    segments: tuple[Prose | Cell, ...]
    problems: tuple[Problem, ...]
    """Unreadable files, bad includes, unclosed code fences and bad YAML in cell options."""

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        return tuple(line for segment in self.segments for line in segment.lines)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(segment for segment in self.segments if isinstance(segment, Cell))


_Signature = tuple[int, ...] | None
_known: dict[tuple[Path, str], tuple[dict[Path, _Signature], Source]] = {}


def read_source(root: Path, path: str) -> Source:
    if known := _known.get((root, path)):
        files, source = known
        if all(signature(file) == seen for file, seen in files.items()):
            return source
    reader = _Reader(root, posixpath.dirname(path))
    segments = tuple(_merge_prose(reader.segments(path, ())))
    source = Source(path, segments, tuple(reader.problems))
    _known[root, path] = reader.files, source
    return source


def signature(file: Path) -> _Signature:
    """Changes when the file does."""
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def book_path(root: Path, folder: str, written: str) -> str | None:
    """A path as a chapter in the folder means it; None if it leads out of the book."""
    path = posixpath.normpath(
        written[1:] if written[:1] == "/" else posixpath.join(folder, written)
    )
    return path if (root / path).resolve().is_relative_to(root.resolve()) else None


class _Reader:
    def __init__(self, root: Path, folder: str) -> None:
        self.root, self.folder = root, folder
        self.files: dict[Path, _Signature] = {}
        self.problems: list[Problem] = []
        self.size = 0

    def segments(self, path: str, parents: tuple[str, ...]) -> Iterator[Prose | Cell]:
        lines = iter(self._lines(path))
        for line in lines:
            if fence := _FENCE.fullmatch(line.text):
                closing = re.compile(rf"\s*{fence['marks']}{fence['marks'][0]}*\s*")
                block = _until(line, lines, closing)
                if len(block) == 1 or not closing.fullmatch(block[-1].text):
                    self.problems.append(Problem(line.place, "source.open_code", fence.groupdict()))
                    yield Prose(block, verbatim=True)
                elif _CELL_INFO.fullmatch(fence["info"]):
                    yield self._cell(block, fence["indent"])
                else:
                    yield Prose(block, verbatim=True)
            elif line.text.lstrip().startswith("<!--") and "-->" not in line.text:
                block = _until(line, lines, re.compile(r".*-->.*"))
                if "-->" not in block[-1].text:
                    self.problems.append(Problem(line.place, "source.open_comment"))
                yield Prose(block, verbatim=True)
            elif include := _INCLUDE.fullmatch(line.text):
                yield from self._include(include["path"], line.place, (*parents, path))
            else:
                yield Prose((line,))

    def _lines(self, path: str) -> list[Line]:
        self.files[self.root / path] = signature(self.root / path)
        try:
            text = read_text(self.root, path)
        except BookError as error:
            self.problems += error.problems
            return []
        self.size += len(text) + 100
        lines = text.removesuffix("\n").split("\n")
        return [Line(line, Place(path, number)) for number, line in enumerate(lines, 1)]

    def _include(self, name: str, place: Place, parents: tuple[str, ...]) -> Iterator[Prose | Cell]:
        path = book_path(self.root, self.folder, name)
        if path is None:
            self.problems.append(Problem(place, "source.outside", {"path": name}))
        elif path in parents:
            self.problems.append(Problem(place, "source.include_loop", {"path": name}))
        elif self.size > SIZE_LIMIT:
            self.problems.append(Problem(Place(parents[0]), "source.too_large"))
        elif not (file := self.root / path).is_file():
            self.files[file] = signature(file)
            close = nearest(file.name, (other.name for other in file.parent.glob("*")))
            self.problems.append(
                Problem(place, "source.no_include", {"path": name, "nearest": close})
            )
        else:
            yield from self.segments(path, parents)
            yield Prose((Line("", place),))

    def _cell(self, block: tuple[Line, ...], indent: str) -> Cell:
        body = block[1:-1]
        marks = [_OPTION.match(line.text.lstrip()) for line in body]
        count = marks.index(None) if None in marks else len(marks)
        written = "\n".join(_OPTION.sub("", line.text.lstrip(), count=1) for line in body[:count])
        options: Any = {}
        try:
            options = yaml.load(written, LOADER) or {}
        except yaml.YAMLError as error:
            line, cause = yaml_fault(error)
            self.problems.append(Problem(body[min(line, count - 1)].place, "settings.yaml", cause))
        if not isinstance(options, dict):
            self.problems.append(Problem(body[0].place, "source.bad_options"))
            options = {}
        code = body[count:]
        while code and not code[0].text.strip():
            code = code[1:]
        return Cell(block, indent, options, code)


def _until(first: Line, lines: Iterator[Line], closing: re.Pattern[str]) -> tuple[Line, ...]:
    block = [first]
    for line in lines:
        block.append(line)
        if closing.fullmatch(line.text):
            break
    return tuple(block)


def _merge_prose(segments: Iterator[Prose | Cell]) -> Iterator[Prose | Cell]:
    pending: list[Line] = []
    for segment in segments:
        if isinstance(segment, Prose) and not segment.verbatim:
            pending += segment.lines
            continue
        if pending:
            yield Prose(tuple(pending))
            pending = []
        yield segment
    if pending:
        yield Prose(tuple(pending))
