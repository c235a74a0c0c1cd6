"""`coursebook new`: a chapter in each of the book's languages, and its line in each list."""

import os
import re
import unicodedata
from collections.abc import Mapping
from contextlib import ExitStack
from itertools import count
from pathlib import Path

from coursebook.markup.source import read_source
from coursebook.problems import BookError, Place, Problem
from coursebook.project.book import Book, load_book
from coursebook.project.editions import Chapter, Edition, are_confused, is_stem, profile_path

TEMPLATES = Path(__file__).with_name("templates")


def new_chapter(root: Path, stem: str) -> list[str]:
    """The paths of its text. Nothing is written unless all can be."""
    if not is_stem(stem):
        plain = unicodedata.normalize("NFD", stem.removesuffix(".qmd")).encode("ascii", "ignore")
        close = "-".join(re.findall(r"\w+", plain.decode().lower()))
        values = {"stem": stem, "nearest": close * is_stem(close)}
        raise BookError([Problem(Place("coursebook new", 0), "starting.bad_stem", values)])
    book = load_book(root)
    for chapter in book.chapters:
        if are_confused(chapter.stem, stem):
            raise BookError([Problem(chapter.listed_at, "starting.taken", {"stem": stem})])

    name = _free_label(book, stem)
    paths = {language: f"chapters/{language}/{stem}.qmd" for language in book.editions}
    files = {f"chapters/images/{stem}.svg": (TEMPLATES / "figure.svg").read_bytes()}
    for language, path in paths.items():
        text = (TEMPLATES / f"chapter-{language}.qmd").read_text(encoding="utf-8")
        files[path] = re.sub("NAME|STEM", lambda m: name if m[0] == "NAME" else stem, text).encode()
    lists = {
        profile_path(language): _listing(book, _predecessor(edition, stem), paths[language])
        for language, edition in book.editions.items()
    }
    with ExitStack() as stack:
        # Opened first, as one may be read-only. A list only grows, so it is never emptied.
        opened = {path: stack.enter_context((book.root / path).open("r+b")) for path in lists}
        create(book.root, files)
        for path, content in lists.items():
            opened[path].write(content)
    return list(paths.values())


def create(root: Path, files: Mapping[str, bytes]) -> None:
    """Write the files, or none if anything is in their way."""
    in_the_way = [path for path in files if (root / path).exists() or (root / path).is_symlink()]
    in_the_way += {
        folder.as_posix()
        for path in files
        for folder in Path(path).parents
        if os.path.lexists(root / folder) and not (root / folder).is_dir()
    }
    if in_the_way:
        values = {"count": len(in_the_way)}
        raise BookError(
            [Problem(Place((root / in_the_way[0]).as_posix()), "starting.exists", values)]
        )
    for path, content in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        with (root / path).open("xb") as file:
            file.write(content)


def _free_label(book: Book, stem: str) -> str:
    """A word for the chapter's labels, that no label of the book starts with."""
    text = "\n".join(
        line.text for c in book.chapters for line in read_source(book.root, c.path).lines
    )
    word = re.sub(r"^\d\w?\w?[-_]", "", stem.lower()).strip("-_") or "chapter"
    names = (word if number == 1 else f"{word}-{number}" for number in count(1))
    return next(name for name in names if not re.search(rf"\b(?:sec|fig|tbl|eq)-{name}\b", text))


def _predecessor(edition: Edition, stem: str) -> Chapter:
    """A numbered name goes where its number says, and any other after the last chapter."""

    def order(name: str) -> tuple[int, str]:
        number = re.match(r"\d*", name)
        return (int(number[0]), name[number.end() :]) if number and number[0] else (-1, "")

    chapters = [chapter for chapter in edition.chapters if not chapter.appendix]
    if not chapters:
        values = {"name": "book", "key_name": "chapters"}
        raise BookError(
            [Problem(Place(profile_path(edition.language)), "settings.missing", values)]
        )
    later = (n for n, chapter in enumerate(chapters) if order(chapter.stem) > order(stem))
    return chapters[max(next(later, len(chapters)), 1) - 1] if stem[0].isdigit() else chapters[-1]


def _listing(book: Book, after: Chapter, path: str) -> bytes:
    """The list with one more line. Loading and dumping its YAML would lose the comments."""
    content = (book.root / after.listed_at.path).read_bytes()
    lines = content.splitlines(keepends=True)
    row = after.listed_at.line - 1
    dash = re.match(rb" *- +(?=[\w\"'./])", lines[row])
    if not dash:
        raise BookError([Problem(after.listed_at, "starting.one_per_line")])
    end = b"\r\n" if b"\r\n" in content else b"\n"
    lines[row] = lines[row].rstrip(b"\r\n") + end + dash[0] + path.encode() + end
    return b"".join(lines)
