"""A chapter with its includes expanded, split into prose and cells. Each line knows its place."""

import posixpath
import re
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile
from pathlib import Path
from typing import Any, NamedTuple

from coursebook.problems import BookError, Place, Problem
from coursebook.project.files import SIZE_LIMIT, Signature, find_file, read_text, signature
from coursebook.project.settings import load_yaml
from coursebook.runtime.store import digest

CAPTIONS = ("fig-cap", "tbl-cap")
OPTION = re.compile(r"\s*#\s?\|\s*(?P<name>[\w.-]*):?\s*(?P<value>.*)")
FENCE = re.compile(r"(?P<indent>\s*)(?P<marks>`{3,}(?=[^`]*$)|~{3,})\s*(?P<info>.*)")
_CELL_INFO = re.compile(r"\{\s*python\s*\}\s*")
_INCLUDE = re.compile(r"""\s*\{\{<\s*include\s+["']?(?P<path>.+?)["']?\s*>\}\}\s*""")
_OPTION_MARK = re.compile(r"\s*#\s?\| ?")
_SPECIAL = re.compile(
    r"(?P<comment><!--.*?-->)|\\`|\{\{\{<.*?>\}\}\}"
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
class Comment:
    written: str


@dataclass(frozen=True)
class Prose:
    lines: tuple[Line, ...]
    verbatim: bool = False
    """A block of code that is only shown, or a comment: nothing in it is markup."""

    @cached_property
    def text(self) -> str:
        return "".join(f"{line.text}\n" for line in self.lines)

    @property
    def is_comment(self) -> bool:
        return self.verbatim and self.text.lstrip().startswith("<!--")

    @property
    def stray_cell(self) -> bool:
        """Whether it is a block of code that was meant to run, and will not."""
        opening = FENCE.fullmatch(self.lines[0].text) if self.verbatim else None
        info = opening["info"].strip() if opening else ""
        has_options = len(self.lines) > 1 and OPTION.match(self.lines[1].text)
        braced = re.match(r"\{\s*\w+\s*(?:[^\w=-]|$)|[(\[]python|python\}", info)
        return bool(braced or (info == "python" and has_options))

    @cached_property
    def parts(self) -> tuple[str | Inline | Shortcode | Comment, ...]:
        parts: list[str | Inline | Shortcode | Comment] = []
        end = counted = row = 0
        for match in () if self.verbatim else _SPECIAL.finditer(self.text):
            row, counted = row + self.text.count("\n", counted, match.start()), match.start()
            place, before = self.lines[row].place, self.text[end : match.start()]
            code = match["ticks"] == "`" and re.match(r"\{python\}\s+(\S.*)", match["code"], re.S)
            if code:
                parts += before, Inline(code[1].replace("\n", " ").strip(), place, match[0])
            elif match["shortcode"] is not None:
                parts += before, Shortcode(tuple(match["shortcode"].split()), place, match[0])
            elif match["comment"]:
                parts += before, Comment(match[0])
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

    def option_place(self, name: str) -> Place:
        written = ((OPTION.match(line.text), line.place) for line in self.lines)
        return next((at for option, at in written if option and option["name"] == name), self.place)

    def text_option(self, name: str) -> str:
        """Nothing, unless it is a text as its author meant it."""
        value = self.options.get(name)
        return value.strip() if isinstance(value, str) and not text_fault(value) else ""


def text_fault(option: str) -> str:
    """What is wrong with a caption or an alt text, if anything."""
    # Between double quotes, YAML makes a control character of the start of \beta or \nu.
    if re.search(r"[\x00-\x09\x0b-\x1f\x85\u2028\u2029]|\$\S*\n.*\$", option):
        return "backslash_in_quotes"
    return "inline_in_option" if "{python}" in option else ""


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
    def digest(self) -> str:
        """Of its lines and their places."""
        return digest(
            "\n".join(f"{at.path}\0{at.line}\0{text}" for text, at in self.lines).encode()
        )

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(segment for segment in self.segments if isinstance(segment, Cell))


_known: dict[tuple[Path, str], tuple[dict[Path, Signature], Source]] = {}


def read_source(root: Path, path: str) -> Source:
    if known := _known.get((root, path)):
        files, source = known
        if all(signature(file) == seen for file, seen in files.items()):
            return source
    includes = _Includes(root, posixpath.dirname(path))
    segments = tuple(_merge_prose(includes.segments(path, ())))
    source = Source(path, segments, tuple(includes.problems))
    _known[root, path] = includes.files, source
    return source


def split(path: str, text: str) -> list[Prose | Cell]:
    """One file's own segments, with its includes left as they are written."""
    return list(_merge_prose(_segments(path, text, [])))


class _Includes:
    def __init__(self, root: Path, folder: str) -> None:
        self.root, self.folder = root, folder
        self.files: dict[Path, Signature] = {}
        self.problems: list[Problem] = []
        self.size = 0

    def segments(self, path: str, parents: tuple[str, ...]) -> Iterator[Prose | Cell]:
        self.files[self.root / path] = signature(self.root / path)
        try:
            text = read_text(self.root, path)
        except BookError as error:
            self.problems += error.problems
            return
        self.size += len(text) + 100
        for segment in _segments(path, text, self.problems):
            first = segment.lines[0]
            if include := _INCLUDE.fullmatch(first.text):
                yield from self._include(include["path"], first.place, (*parents, path))
            else:
                yield segment

    def _include(self, name: str, place: Place, parents: tuple[str, ...]) -> Iterator[Prose | Cell]:
        path = find_file(self.root, self.folder, name, place, "source.no_include")
        if isinstance(path, Problem):
            # Read again each time, since the file may appear under any of its spellings.
            self.files[self.root] = ()
            self.problems.append(path)
        elif path in parents:
            self.problems.append(Problem(place, "source.include_loop", {"path": name}))
        elif self.size > SIZE_LIMIT:
            self.problems.append(Problem(Place(parents[0]), "source.too_large"))
        else:
            yield from self.segments(path, parents)
            yield Prose((Line("", place),))


def _segments(path: str, text: str, problems: list[Problem]) -> Iterator[Prose | Cell]:
    numbered = enumerate(text.removesuffix("\n").split("\n"), 1)
    lines = (Line(line, Place(path, number)) for number, line in numbered)
    for line in lines:
        if fence := FENCE.fullmatch(line.text):
            closing = re.compile(rf"\s*{fence['marks']}{fence['marks'][0]}*\s*")
            block = _until(line, lines, closing)
            if len(block) == 1 or not closing.fullmatch(block[-1].text):
                problems.append(Problem(line.place, "source.open_code", fence.groupdict()))
                yield Prose(block, verbatim=True)
            elif _CELL_INFO.fullmatch(fence["info"]):
                yield _cell(block, fence["indent"], problems)
            else:
                yield Prose(block, verbatim=True)
        elif line.text.lstrip().startswith("<!--") and "-->" not in line.text:
            *block_start, last = _until(line, lines, re.compile(r".*-->.*"))
            inside, end, after = last.text.partition("-->")
            if not end:
                problems.append(Problem(line.place, "source.open_comment"))
            yield Prose((*block_start, Line(inside + end, last.place)), verbatim=True)
            if after.strip():
                yield Prose((Line(after.lstrip(), last.place),))
        else:
            yield Prose((line,))


def _cell(block: tuple[Line, ...], indent: str, problems: list[Problem]) -> Cell:
    body = block[1:-1]
    marks = [_OPTION_MARK.match(line.text) for line in body]
    count = marks.index(None) if None in marks else len(marks)
    written = "\n".join(_OPTION_MARK.sub("", line.text, count=1) for line in body[:count])
    options: Any = {}
    try:
        options = load_yaml(written, body[0].place) if written.strip() else {}
    except BookError as error:
        problems += error.problems
    if not isinstance(options, dict | None):
        problems.append(Problem(body[0].place, "source.bad_options"))
    code = tuple(dropwhile(lambda line: not line.text.strip(), body[count:]))
    return Cell(block, indent, options if isinstance(options, dict) else {}, code)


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
