"""`coursebook hold` and `release`: a chapter's answers to `_private/`, and back."""

import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from coursebook.check.secrets import in_the_open, secrets
from coursebook.markup import quiz
from coursebook.markup.labels import takes_number
from coursebook.markup.nodes import Node
from coursebook.markup.reader import Reading, read
from coursebook.markup.source import INCLUDE, read_source
from coursebook.pipeline import proofread
from coursebook.problems import BookError, Place, Problem, errors, nearest
from coursebook.project.book import Book, Chapter, load_book
from coursebook.project.files import PRIVATE, is_private, joined
from coursebook.scaffold.new_chapter import create
from coursebook.scaffold.upgrade import write_whole

_FLAG = re.compile(r"answers *:.*")


@dataclass
class _Text:
    """A chapter's own lines, as they were saved, and the changes to them."""

    book: Book
    chapter: Chapter
    changes: list[tuple[range, list[str]]] = field(default_factory=list)
    private: dict[str, bytes] = field(default_factory=dict)
    """The files to be made, or else to be deleted."""

    def __post_init__(self) -> None:
        self.saved = (self.book.root / self.chapter.path).read_bytes()
        self.lines = _lines(self.saved)
        self.source = read_source(self.book.root, self.chapter.path, self.book.cell_defaults)
        self.reading: Reading = read(self.source)

    def rows(self, first: int, last: int) -> range:
        """Of its own lines, between two offsets of the draft."""
        start, end = self.reading.draft.place(first), self.reading.draft.place(last - 1)
        if {start.path, end.path} != {self.chapter.path} or ">" in self.lines[start.line - 1][:1]:
            raise BookError([Problem(start, "held.unmovable")])
        return range(start.line - 1, end.line)

    def encoded(self, lines: list[str]) -> bytes:
        return ("\r\n" if b"\r\n" in self.saved else "\n").join([*lines, ""]).encode()

    def changed(self) -> list[str]:
        lines = list(self.lines)
        for rows, new in sorted(self.changes, key=lambda change: -change[0].start):
            lines[rows.start : rows.stop] = new
        return lines


def hold(root: Path, stem: str) -> int:
    """How many were moved. Each is in its new file before it leaves the chapter."""
    texts = _planned(root, stem, _plan_holding)
    for text in texts:
        create(text.book.root, text.private)
        write_whole(text.book.root / PRIVATE / ".gitignore", b"*\n")
        lines = _with_flag(text.changed(), ["answers: false"])
        write_whole(text.book.root / text.chapter.path, text.encoded(lines))
    return sum(len(text.private) for text in texts)


def release(root: Path, stem: str) -> int:
    texts = _planned(root, stem, _plan_release)
    for text in texts:
        write_whole(
            text.book.root / text.chapter.path, text.encoded(_with_flag(text.changed(), []))
        )
    book = texts[0].book
    used = {line.place.path for c in book.chapters for line in read_source(book.root, c.path).lines}
    for path in {path for text in texts for path in text.private} - used:
        (book.root / path).unlink()
    return sum(len(text.private) for text in texts)


def _planned(root: Path, stem: str, plan: Callable[[_Text], None]) -> list[_Text]:
    book, stem = load_book(root), Path(stem).name.removesuffix(".qmd")
    if not (chapters := [each for each in book.chapters if each.stem == stem]):
        values = {"stem": stem, "nearest": nearest(stem, (each.stem for each in book.chapters))}
        raise BookError([Problem(Place("coursebook", 0), "held.no_chapter", values)])
    texts = [_Text(book, chapter) for chapter in {c.path: c for c in chapters}.values()]
    # Past a mistake, what lies inside an answer is not what its author meant.
    own = {line.place.path for text in texts for line in text.source.lines}
    if found := [each for each in errors(proofread(book)) if each.place.path in own]:
        raise BookError(found)
    for text in texts:
        plan(text)
    return texts


def _plan_holding(text: _Text) -> None:
    root, chapter = text.book.root, text.chapter
    names = (f"{PRIVATE}/{chapter.language}/{chapter.stem}-{number}.qmd" for number in count(1))
    free = (name for name in names if not (root / name).exists())
    for secret in secrets(text.reading.tree.root, text.book.theme):
        if not any(place.path == chapter.path for place in in_the_open(secret)):
            continue
        if label := next((n for n in secret.walk() if takes_number(n.kind, n.id)), None):
            raise BookError([label.problem("private_label", name=label.id)])
        path = next(free)
        include = f"{{{{< include {posixpath.relpath(path, posixpath.dirname(chapter.path))} >}}}}"
        if secret.kind == "Div":
            rows, left = text.rows(secret.start, secret.end)[1:-1], [include]
        else:
            rows, left = _key_apart(text, secret, include)
        moved = text.lines[rows.start : rows.stop]
        for note in _distant_notes(text, secret, rows):
            moved += ["", *text.lines[note.start : note.stop]]
            text.changes.append((note, []))
        text.changes.append((rows, left))
        text.private[path] = text.encoded(moved)


def _key_apart(text: _Text, options: Node, include: str) -> tuple[range, list[str]]:
    block = options.parent or options
    listed = quiz.options(block)
    left = []
    for option in () if "numeric" in block.classes else listed:
        label = option.item.children[0]
        first, *rest = (text.lines[at] for at in text.rows(label.start, label.end))
        left += [re.sub(r"\[[xX]\]|☒", "[ ]", first, count=1), *rest, ""]
    several = " .several" * (bool(left) and sum(bool(each.right) for each in listed) > 1)
    rows = text.rows(options.start, block.end)[:-1]
    return rows, [*left, f"::: {{.answer{several}}}", include, ":::"]


def _distant_notes(text: _Text, secret: Node, rows: range) -> Iterator[range]:
    """The footnotes of an answer that are written outside it."""
    notes = (node for node in secret.walk() if node.kind == "Note" and node.children)
    found = {text.rows(each.children[0].start, each.children[-1].end) for each in notes}
    return (each for each in sorted(found, key=lambda note: note.start) if each.start not in rows)


def _plan_release(text: _Text) -> None:
    if text.source.absent:
        raise BookError(Problem(place, "held.not_here") for place in text.source.absent)
    root, tree = text.book.root, text.reading.tree
    held = {n.place.path for each in secrets(tree.root, text.book.theme) for n in each.walk()}
    # A quiz's key takes the place of its bare options too.
    keys = [text.rows(*node.detail) for node in tree.of("Div") if node.detail]
    for at, line in enumerate(text.lines):
        include = INCLUDE.fullmatch(line)
        path = joined(posixpath.dirname(text.chapter.path), include["path"]) if include else ""
        if is_private(path) and path in held:
            text.private[path] = (root / path).read_bytes()
            rows = next((each for each in keys if at in each), range(at, at + 1))
            text.changes.append((rows, _lines(text.private[path])))


def _lines(saved: bytes) -> list[str]:
    return [line.decode() for line in saved.removeprefix(b"\xef\xbb\xbf").splitlines()]


def _with_flag(lines: list[str], flag: list[str]) -> list[str]:
    """In its front matter, which is made if there is none and dropped if nothing is left."""
    start = next((at for at, line in enumerate(lines) if line.strip()), 0)
    fences = [at for at, line in enumerate(lines) if line.rstrip() in ("---", "...")]
    if fences[:1] != [start] or len(fences) < 2:
        return [*["---", *flag, "---", ""] * bool(flag), *lines]
    fields = [line for line in lines[start + 1 : fences[1]] if not _FLAG.fullmatch(line)] + flag
    rest = lines[fences[1] + 1 :]
    return ["---", *fields, "---", *rest] if fields else rest[rest[:1] == [""] :]
