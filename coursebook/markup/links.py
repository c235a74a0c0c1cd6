"""What a link's address names: another site, a page, a download, or a file of the book's."""

import posixpath
import re
from pathlib import Path
from urllib.parse import unquote

from coursebook.problems import Place, Problem
from coursebook.problems.messages import LANGUAGES
from coursebook.project.book import INSTRUCTOR, SITE, Book, Chapter
from coursebook.project.files import find_file

DOWNLOADS = "downloads/"
DATA = "data/"
"""The instructor's tables."""
_LARGEST_FILE = 100_000_000  # GitHub's limit
# They hold the answers, or are no part of the book.
_NEVER_PUBLISHED = re.compile(
    rf"(?i)(?:{SITE}|{INSTRUCTOR}|_book|_freeze|_before-upgrade)/.*|(?:.*/)?\..*|.*\.qmd"
)


def is_external(address: str) -> bool:
    return address.lower().startswith(("http://", "https://", "mailto:", "tel:", "ftp://", "//"))


def named_page(book: Book, chapter: Chapter, address: str) -> Chapter | None:
    """By its stem. It may be in the other language: in that folder, or not translated."""
    folder, file = posixpath.split(unquote(address.partition("#")[0]))
    if not (folder or file):
        return chapter
    stem, suffix = posixpath.splitext(file)
    named = posixpath.basename(folder)
    is_page = suffix in (".qmd", ".html") and not is_external(address)
    language = named if named in LANGUAGES else chapter.language
    return book.by_address.get((language, stem)) if is_page else None


def names_a_file(book: Book, chapter: Chapter, address: str) -> bool:
    is_given = is_external(address) or address.startswith(DOWNLOADS)
    return not (is_given or named_page(book, chapter, address))


def linked_file(book: Book, chapter: Chapter, address: str, place: Place) -> str | Problem:
    """Its path from the book's folder."""
    written = unquote(address.partition("#")[0])
    if re.match(r"(?i)file:|[a-z]:[\\/]|~/", written):
        return Problem(place, "source.outside", {"path": written})
    path = find_file(book.root, posixpath.dirname(chapter.path), written, place, "check.no_file")
    return path if isinstance(path, Problem) else refusal(book.root, path, place) or path


def refusal(root: Path, path: str, place: Place) -> Problem | None:
    """Why a file of the book cannot be published, if so."""
    real = (root / path).resolve()
    if not real.is_relative_to(root):
        return Problem(place, "source.outside", {"path": path})
    if any(map(_NEVER_PUBLISHED.fullmatch, (path, real.relative_to(root).as_posix()))):
        return Problem(place, "check.never_published", {"path": path})
    if real.stat().st_size > _LARGEST_FILE:
        return Problem(place, "check.large_file", {"path": path})
    return None


def file_address(path: str) -> str:
    """From the language's folder of the site. Tables lie beside the notebooks, as the supplier's.

    No name starts with an underscore, which some hosts do not serve.
    """
    return DOWNLOADS + (path if path.startswith(DATA) else f"files/{path.lstrip('_')}")
