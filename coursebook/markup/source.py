"""A chapter with its includes expanded, split into prose and cells. Each line knows its place."""

import posixpath
import re
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import dropwhile, islice, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from coursebook.markup.cell_options import MARK, OPTION, option_name, read_options
from coursebook.markup.front_matter import FrontMatter, opens_settings
from coursebook.problems import BookError, Place, Problem
from coursebook.project.files import (
    SIZE_LIMIT,
    Signature,
    find_file,
    is_private,
    joined,
    read_text,
    signature,
)
from coursebook.runtime.store import digest

CAPTIONS = ("fig-cap", "tbl-cap")
TEXTS = (*CAPTIONS, "fig-subcap", "tbl-subcap", "lst-cap", "code-summary")
"""The options that are Markdown."""
ABSENT = "\ue004"
"""The paragraph that stands for a private file which is not on this computer."""
FENCE = re.compile(r"(?P<indent>\s*)(?P<marks>`{3,}(?=[^`]*$)|~{3,})\s*(?P<info>.*)")
_CELL_INFO = re.compile(r"\{\s*(?P<language>[A-Za-z][\w+-]*)(?P<options>[\s,].*)?\}\s*")
_FRONT_END = re.compile(r"(?:---|\.\.\.) *")
INCLUDE = re.compile(r"""\s*\{\{<\s*include\s+["']?(?P<path>.+?)["']?\s*>\}\}\s*""")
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
        return bool(re.match(r"\{\s*\w+\s*(?:[^\w=-]|$)|[(\[]python|python\}", info))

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
    """Its own."""
    code_lines: tuple[Line, ...]
    language: str
    defaults: Mapping[str, Any] = field(default_factory=dict)
    """Its chapter's and its book's."""

    @property
    def runs(self) -> bool:
        return self.language == "python" and self.option("eval", True) is not False

    def option(self, name: str, otherwise: Any = None) -> Any:
        return self.options.get(name, self.defaults.get(name, otherwise))

    @property
    def place(self) -> Place:
        return self.lines[0].place

    @cached_property
    def code(self) -> str:
        return textwrap.dedent("\n".join(line.text for line in self.code_lines)).rstrip()

    def option_place(self, name: str) -> Place:
        written = ((OPTION.match(line.text), line.place) for line in self.lines)
        places = (at for option, at in written if option and option_name(option["name"]) == name)
        return next(places, self.place)

    def text_option(self, name: str) -> str:
        return next(iter(self.texts(name)), "")

    def texts(self, name: str) -> list[str]:
        """An option may list a text for each figure. Nothing, unless they are as was meant."""
        given = self.option(name)
        values = given if isinstance(given, list) else [given]
        texts = [str(each) for each in values if type(each) in (str, int, float)]
        return [] if any(map(text_fault, texts)) else [" ".join(each.split()) for each in texts]

    @property
    def markdown_options(self) -> list[tuple[str, str]]:
        return [(name, text) for name in TEXTS for text in self.texts(name)]


def text_fault(option: str) -> str:
    """What is wrong with a caption or an alt text, if anything."""
    # Between double quotes, YAML makes a control character of the start of \beta or \nu.
    if re.search(
        r"[\x00-\x09\x0b-\x1f\x85\u2028\u2029]|\$\S*\n(?:u|eq?|abla|ot|i|mid)(?![a-z])", option
    ):
        return "backslash_in_quotes"
    return "inline_in_option" if "{python}" in option else ""


@dataclass(frozen=True, eq=False)
class Source:
    """The same object for as long as its files stay unchanged, so it can key a memo."""

    path: str
    segments: tuple[Prose | Cell, ...]
    problems: tuple[Problem, ...]
    """Unreadable files, bad includes, unclosed code fences and bad YAML in cell options."""
    front: FrontMatter
    absent: tuple[Place, ...]
    """The includes of private files that are not on this computer."""

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        return tuple(line for segment in self.segments for line in segment.lines)

    @cached_property
    def digest(self) -> str:
        """Of its lines, their places and its cells' defaults."""
        lines = "\n".join(f"{at.path}\0{at.line}\0{text}" for text, at in self.lines)
        return digest(lines.encode(), self.front.cell_defaults)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(segment for segment in self.segments if isinstance(segment, Cell))


_known: dict[tuple[Path, str, str], tuple[dict[Path, Signature], Source]] = {}


def read_source(root: Path, path: str, cell_defaults: Mapping[str, Any] = {}) -> Source:
    key = root, path, repr(cell_defaults)
    if known := _known.get(key):
        files, source = known
        if all(signature(file) == seen for file, seen in files.items()):
            return source
    front = FrontMatter(cell_defaults=dict(cell_defaults))
    includes = _Includes(root, posixpath.dirname(path), front)
    segments = tuple(
        replace(each, defaults=front.cell_defaults) if isinstance(each, Cell) else each
        for each in _merge_prose(includes.segments(path, ()))
    )
    source = Source(path, segments, tuple(includes.problems), front, tuple(includes.absent))
    _known[key] = includes.files, source
    return source


def split(path: str, text: str) -> list[Prose | Cell]:
    """One file's own segments, with its includes left as they are written."""
    return list(_merge_prose(_segments(path, text, [], FrontMatter())))


class _Includes:
    def __init__(self, root: Path, folder: str, front: FrontMatter) -> None:
        self.root, self.folder, self.front = root, folder, front
        self.absent: list[Place] = []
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
        for segment in _segments(path, text, self.problems, self.front):
            first = segment.lines[0]
            if include := INCLUDE.fullmatch(first.text):
                yield from self._include(include["path"], first, (*parents, path))
            else:
                yield segment

    def _include(self, name: str, line: Line, parents: tuple[str, ...]) -> Iterator[Prose | Cell]:
        place = line.place
        path = find_file(self.root, self.folder, name, place, "source.no_include")
        if isinstance(path, Problem):
            # Read again each time, since the file may appear under any of its spellings.
            self.files[self.root] = ()
            if not is_private(joined(self.folder, name)):
                self.problems.append(path)
                return
            self.absent.append(place)
            yield Prose((Line(line.text.partition("{")[0] + ABSENT, place), Line("", place)))
        elif path in parents:
            self.problems.append(Problem(place, "source.include_loop", {"path": name}))
        elif self.size > SIZE_LIMIT:
            self.problems.append(Problem(Place(parents[0]), "source.too_large"))
        else:
            yield from self.segments(path, parents)
            yield Prose((Line("", place),))


def _segments(
    path: str, text: str, problems: list[Problem], front: FrontMatter
) -> Iterator[Prose | Cell]:
    rows = text.removesuffix("\n").split("\n")
    lines = (Line(line, Place(path, number)) for number, line in enumerate(rows, 1))
    for line in lines:
        if fence := FENCE.fullmatch(line.text):
            closing = re.compile(rf"\s*{fence['marks']}{fence['marks'][0]}*\s*")
            block = _until(line, lines, closing)
            if len(block) == 1 or not closing.fullmatch(block[-1].text):
                problems.append(Problem(line.place, "source.open_code", fence.groupdict()))
                yield Prose(block, verbatim=True)
            elif info := _CELL_INFO.fullmatch(fence["info"]):
                yield _cell(block, fence["indent"], info, problems)
            elif shown := re.fullmatch(r"\{\{(\w+).*\}\}\s*", fence["info"]):
                opening = Line(fence["indent"] + fence["marks"] + shown[1], line.place)
                yield Prose((opening, *block[1:]), verbatim=True)
            else:
                yield Prose(block, verbatim=True)
        elif _opens_front_matter(rows, line.place.line - 1):
            written = "".join(f"{each.text}\n" for each in _until(line, lines, _FRONT_END)[1:-1])
            marked = front.read(written, Place(path, line.place.line + 1), problems)
            yield Prose((Line("", line.place), *(Line(*each) for each in marked)))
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


def _opens_front_matter(rows: list[str], at: int) -> bool:
    if rows[at].rstrip() != "---" or (at and rows[at - 1].strip()):
        return False
    if not any(map(_FRONT_END.fullmatch, islice(rows, at + 2, None))):
        return False
    is_first = not any(each.strip() for each in islice(rows, at))
    following = next(each for each in islice(rows, at + 1, None) if each.strip())
    return (is_first and following == rows[at + 1]) or opens_settings(following)


def _cell(
    block: tuple[Line, ...], indent: str, info: re.Match[str], problems: list[Problem]
) -> Cell:
    body = tuple(dropwhile(lambda line: not line.text.strip(), block[1:-1]))
    marked = [line.text for line in takewhile(lambda line: MARK.match(line.text), body)]
    options = read_options(info["options"] or "", marked, (*body, block[0])[0].place, problems)
    code = tuple(dropwhile(lambda line: not line.text.strip(), body[len(marked) :]))
    return Cell(block, indent, options, code, info["language"].lower())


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
