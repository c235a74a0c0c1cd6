"""Answers that the site holds back, and that the book's repository would give away."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

from coursebook.document.audiences import Audiences
from coursebook.document.page import Page
from coursebook.markup.images import IN_STORE, picture_path
from coursebook.problems import Place, Problem
from coursebook.project.book import INSTRUCTOR, Book
from coursebook.project.files import PRIVATE, is_private


def exposed_answers(audiences: Audiences, as_notices: bool) -> Iterator[Problem]:
    """Each names a place and no more, since a public repository's logs are public too."""
    book = audiences.students[0].book
    pairs = [
        pair
        for students, instructor in zip(audiences.students, audiences.instructor, strict=True)
        for pair in zip(students.directory.pages, instructor.directory.pages, strict=True)
    ]
    held = [(theirs, whole) for theirs, whole in pairs if not theirs.holding.answers]
    shown = {path for theirs, _ in pairs for path in _files(book, theirs)} if held else set()
    for theirs, whole in held:
        firsts = {place.path: place for place in theirs.open_secrets[::-1]}
        for place in firsts.values() if as_notices else theirs.open_secrets:
            key = "held.exposed" if place.path == theirs.chapter.path else "held.exposed_file"
            yield Problem(place, key, {"stem": theirs.stem}, as_notices)
        for path in sorted(_files(book, whole) - shown):
            if not is_private(path):
                yield Problem(Place(path, 0), "held.exposed_file", notice=as_notices)
    for path in () if as_notices else _committed(book.root):
        yield Problem(Place(path, 0), "held.committed")


def _files(book: Book, page: Page) -> set[str]:
    written = (
        (src, at) for src, at in page.images.items() if not src.startswith(("data:", IN_STORE))
    )
    pictures = (picture_path(book, page.chapter, src, at) for src, at in written)
    return {*page.files.values(), *(each for each in pictures if isinstance(each, str))}


def _committed(root: Path) -> list[str]:
    """One file of each folder that git should ignore and does not."""
    try:
        command = ["git", "ls-files", "-z", "--", PRIVATE, INSTRUCTOR]
        listed = subprocess.run(command, cwd=root, capture_output=True, check=False).stdout
    except OSError:
        return []
    paths = [path for path in listed.decode().split("\0")[:-1] if not path.endswith("/.gitignore")]
    return list({path.partition("/")[0]: path for path in paths[::-1]}.values())
