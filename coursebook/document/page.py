"""One executed chapter as Pandoc's tree, with its headings, figures and equations numbered."""

import json
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from coursebook.document.weave import RESULT, weave
from coursebook.execute.results import Executed
from coursebook.markup.source import Prose, Shortcode, Source, book_path, signature
from coursebook.problems import BookError, Place, Problem
from coursebook.project.book import Book, Chapter
from coursebook.runtime.pandoc import FILTERS, pandoc
from coursebook.runtime.pictures import picture_size
from coursebook.runtime.store import file_digest


class Label(NamedTuple):
    kind: str
    """fig, tbl, eq, sec, chapter or appendix."""
    number: str
    title: str


class Picture(NamedTuple):
    file: Path
    address: str
    """From the language's folder of the site."""
    width: int
    height: int


@dataclass(frozen=True, eq=False)
class Page:
    chapter: Chapter
    number: str
    """As "3" or "B"; empty for an unnumbered page."""
    title: str
    labels: Mapping[str, Label]
    cited: tuple[str, ...]
    """Labels and works alike."""
    pictures: Mapping[str, Picture]
    """By the address that the tree has for each."""
    lists_references: bool
    """Whether it is the page for all the book's references."""
    tree: Path
    """In the store, so its folder's name stands for its content."""

    @property
    def stem(self) -> str:
        return self.chapter.stem

    @property
    def files(self) -> dict[str, Path]:
        """Its pictures, by their path from the language's folder of the site."""
        return {picture.address: picture.file for picture in self.pictures.values()}


_known: dict[tuple[Path, str, str], tuple[object, Page]] = {}


def known_page(book: Book, chapter: Chapter, number: str, executed: Executed) -> Page | None:
    """The page as this process last read it, if nothing that went into it has changed."""
    state, page = _known.get((book.root, chapter.language, chapter.path), (None, None))
    return page if page and state == _state(book, chapter, number, executed, page) else None


def read_page(book: Book, chapter: Chapter, number: str, executed: Executed) -> Page:
    source, results = executed
    markdown = weave(book, chapter, source, results)

    def parse(folder: Path) -> None:
        filters = [FILTERS / "normalise.lua", FILTERS / "number.lua"]
        options = [
            "--from=markdown",
            "--to=json",
            f"-Mlang={chapter.language}",
            f"-Mchapter={number}",
        ]
        tree = pandoc(book, chapter, markdown, filters, options)
        (folder / "tree.json").write_text(tree, encoding="utf-8")
        (folder / "summary.json").write_text(json.loads(tree)["meta"]["summary"]["c"], "utf-8")

    key = markdown, chapter.language, number, book.theme_digest
    folder = book.store.folder("trees", key, parse)
    summary = json.loads((folder / "summary.json").read_bytes())
    local = [src for src in summary["images"] if not re.match(r"https?:|data:", src)]
    page = Page(
        chapter=chapter,
        number=number,
        title=summary["title"] or chapter.stem,
        labels={name: Label(**label) for name, label in sorted(dict(summary["labels"]).items())},
        cited=tuple(dict.fromkeys(summary["cited"])),
        pictures={src: _picture(book, source, src, results) for src in local},
        lists_references=summary.get("lists_references", False),
        tree=folder / "tree.json",
    )
    if not _has_shortcodes(source):
        state = _state(book, chapter, number, executed, page)
        _known[book.root, chapter.language, chapter.path] = state, page
    return page


@lru_cache(maxsize=4096)
def is_numbered(source: Source) -> bool:
    for segment in source.segments:
        markup = segment.text if isinstance(segment, Prose) and not segment.verbatim else ""
        if title := re.search(r"^# .*", markup, re.MULTILINE):
            return not re.search(r"\{(.*\s)?(-|\.unnumbered)(\s.*)?\}\s*$", title[0])
    return True


def _state(book: Book, chapter: Chapter, number: str, executed: Executed, page: Page) -> object:
    files = [page.tree, *(picture.file for picture in page.pictures.values())]
    settings = book.theme_digest, book.cell_defaults
    return executed, chapter, number, settings, [signature(file) for file in files]


def _has_shortcodes(source: Source) -> bool:
    prose = (segment for segment in source.segments if isinstance(segment, Prose))
    return any(isinstance(part, Shortcode) for segment in prose for part in segment.parts)


def _picture(book: Book, source: Source, src: str, results: Path | None) -> Picture:
    if results and src.startswith(RESULT):
        file = results / Path(src.removeprefix(RESULT)).name
        name = file.name
    else:
        path = book_path(book.root, posixpath.dirname(source.path), unquote(src))
        file = book.root / (path or "")
        name = file_digest(file)[:16] + file.suffix.lower()
    if not (size := file.is_file() and picture_size(file)):
        place = next((line.place for line in source.lines if src in line.text), Place(source.path))
        raise BookError([Problem(place, "build.no_image", {"path": src})])
    return Picture(file, f"figures/{name}", *size)
