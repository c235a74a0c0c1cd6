"""The site as a mapping of paths to contents, and its way onto the disk."""

from collections.abc import Callable, Mapping
from pathlib import Path

from coursebook.outputs.folder.update import Updater
from coursebook.project.book import Book
from coursebook.runtime.parallel import in_parallel

Content = bytes | Path | Callable[[], bytes | Path]
"""A callable is made only when it is asked for: the preview makes just what the reader opens."""
Site = Mapping[str, Content]

SITE = "_site"
LESSONS = ("lesson.ipynb", "lesson-r.ipynb")
BOOK_DOWNLOADS = ("book.pdf", "book-key.pdf", *LESSONS, "project.ipynb", "offline.zip")


def made(content: Content) -> bytes | Path:
    return content() if callable(content) else content


def content_bytes(content: Content) -> bytes:
    ready = made(content)
    return ready.read_bytes() if isinstance(ready, Path) else ready


def make_all(site: Site) -> dict[str, bytes | Path]:
    lazy = [path for path, content in site.items() if callable(content)]
    ready = dict(zip(lazy, in_parallel(lambda path: made(site[path]), lazy), strict=True))
    return {path: ready[path] if callable(content) else content for path, content in site.items()}


def claim(book: Book) -> None:
    """Refuse a `_site` that is somebody else's, and finish a killed build's update."""
    _updater(book).claim()


def publish(book: Book, files: Mapping[str, bytes | Path]) -> Path:
    """What others put in `_site`, a CNAME or a repository, is not touched."""
    _updater(book).update(files)
    return book.root / SITE


def _updater(book: Book) -> Updater:
    return Updater(book.root / SITE, book.store.root / "site")
