"""`coursebook hold` and `release`: a chapter's answers to `_private/`, and back."""

import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from coursebook.check.secrets import in_the_open, secrets
from coursebook.markup import quiz
from coursebook.markup.draft import VALUE
from coursebook.markup.nodes import Node
from coursebook.markup.private import NUMBERS, numbered_labels
from coursebook.markup.reader import Reading, read
from coursebook.markup.source import INCLUDE, read_source
from coursebook.pipeline import proofread, sources_of
from coursebook.problems import BookError, Place, Problem, errors, nearest
from coursebook.project.book import Book, Chapter, load_book
from coursebook.project.files import PRIVATE, is_private, joined
from coursebook.scaffold.new_chapter import create
from coursebook.scaffold.upgrade import write_whole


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

    def words(self) -> str:
        return VALUE.sub("", self.reading.tree.root.words())

    def changed(self) -> list[str]:
        lines = list(self.lines)
        for rows, new in sorted(self.changes, key=lambda change: -change[0].start):
            lines[rows.start : rows.stop] = new
        return lines


def hold(root: Path, stem: str) -> int:
    """How many were moved. Each is in its new file before it leaves the chapter."""
    texts = _planned(root, stem, _plan_holding)
    made = {path: content for text in texts for path, content in text.private.items()}
    root = texts[0].book.root
    create(root, made)
    if made:
        write_whole(root / PRIVATE / ".gitignore", b"*\n")
    try:
        _save(texts, "answers: false")
    except BookError:
        for path in made:
            (root / path).unlink()
        raise
    return len(made)


def release(root: Path, stem: str) -> int:
    texts = _planned(root, stem, _plan_release)
    _save(texts, "")
    book = texts[0].book
    used = {line.place.path for each in sources_of(book).values() for line in each.lines}
    for path in {path for text in texts for path in text.private} - used:
        (book.root / path).unlink()
    return sum(len(text.private) for text in texts)


def _save(texts: list[_Text], flag: str) -> None:
    """The chapters are read again, and put back as they were unless they say what they said."""
    book = texts[0].book
    for text in texts:
        write_whole(book.root / text.chapter.path, text.encoded(_with_flag(text, flag)))
    saved = [_Text(book, text.chapter) for text in texts]
    problems = _errors(saved) or [
        Problem(Place(new.chapter.path), "held.unmovable")
        for old, new in zip(texts, saved, strict=True)
        if new.words() != old.words() or new.source.front.answers == bool(flag)
    ]
    if problems:
        for text in texts:
            write_whole(book.root / text.chapter.path, text.saved)
        raise BookError([*problems, Problem(Place("coursebook", 0), "held.undone")])


def _errors(texts: list[_Text], releasing: bool = False) -> list[Problem]:
    """Less those that these commands are the cure for, or that tell what to do next."""
    own = {line.place.path for text in texts for line in text.source.lines}
    cured = ("held.absent", "held.still_private", *["check.private_label"] * releasing)
    found = errors(proofread(texts[0].book))
    return [each for each in found if each.place.path in own and each.key not in cured]


def _planned(root: Path, stem: str, plan: Callable[[_Text], None]) -> list[_Text]:
    book, stem = load_book(root), Path(stem).name.removesuffix(".qmd")
    if not (chapters := [each for each in book.chapters if each.stem == stem]):
        values = {"stem": stem, "nearest": nearest(stem, (each.stem for each in book.chapters))}
        raise BookError([Problem(Place("coursebook", 0), "held.no_chapter", values)])
    texts = [_Text(book, chapter) for chapter in {c.path: c for c in chapters}.values()]
    # Past a mistake, what lies inside an answer is not what its author meant.
    if found := _errors(texts, plan is _plan_release):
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
        path = next(free)
        include = f"{{{{< include {posixpath.relpath(path, posixpath.dirname(chapter.path))} >}}}}"
        if secret.kind == "Div":
            rows = text.rows(secret.start, secret.end)
            indent, fence, _ = text.lines[rows.start].partition(":::")
            if not fence or indent.strip():
                raise BookError([Problem(secret.place, "held.unmovable")])
            lines = [include]
            if labels := " ".join(numbered_labels(secret)):
                lines = [f'::: {{{NUMBERS}="{labels}"}}', include, ":::"]
            rows, left = rows[1:-1], [indent + each for each in lines]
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
    indent = text.lines[rows.stop].partition(":")[0]
    return rows, [*left, *(indent + each for each in (f"::: {{.answer{several}}}", include, ":::"))]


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
    # What stood for it goes too: a quiz's bare options, or the list of its labels.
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


def _with_flag(text: _Text, flag: str) -> list[str]:
    """In its front matter, which is made if there is none and dropped if nothing is left."""
    written = (block["answers"] for block in text.source.front.blocks)
    rows = [
        each.place.line - 1 for each in written if each and each.place.path == text.chapter.path
    ]
    for at in rows:
        before, _, *after = text.lines[at - 1 : at + 3]
        is_alone = not flag and [before.rstrip(), after[0].rstrip()] == ["---", "---"]
        gone = range(at - 1, at + 2 + (after[1:] == [""])) if is_alone else range(at, at + 1)
        text.changes.append((gone, [flag] * bool(flag)))
    lines = text.changed()
    if rows or not flag:
        return lines
    if lines[:1] == ["---"] and text.source.front.blocks:
        return ["---", flag, *lines[1:]]
    return ["---", flag, "---", "", *lines]
