"""The picture that an image's address names."""

import posixpath
import re
from pathlib import Path
from urllib.parse import unquote

from coursebook.problems import Place, Problem
from coursebook.project.book import Book, Chapter
from coursebook.project.files import Signature, find_file, signature
from coursebook.runtime.pictures import Picture, PictureError, published
from coursebook.runtime.store import Store

IN_STORE = "stored:"
"""Starts the address of a picture that a cell drew; its path in the store follows."""
_known: dict[Path, tuple[Signature, Picture]] = {}


def find_picture(book: Book, chapter: Chapter, address: str, place: Place) -> Picture | Problem:
    try:
        if address.startswith("data:"):
            from urllib.request import urlopen

            with urlopen(address) as inline:
                return published(book.store, inline.read(), address.startswith("data:image/svg"))
        if re.fullmatch(rf"{IN_STORE}results/\w+/\w+\.\w+", address):
            return _from_file(book.store, book.store.root / address.removeprefix(IN_STORE))
        path = picture_path(book, chapter, address, place)
        return path if isinstance(path, Problem) else _from_file(book.store, book.root / path)
    except (PictureError, ValueError) as error:
        key = error.args[0] if isinstance(error, PictureError) else "not_an_image"
        return Problem(place, f"check.{key}", {"name": address[:80]})


def picture_path(book: Book, chapter: Chapter, address: str, place: Place) -> str | Problem:
    """As in Quarto, a name may leave out its ending."""
    name, folder = unquote(address.partition("?")[0]), posixpath.dirname(chapter.path)
    endings = [""] if posixpath.splitext(name)[1] else [".png", ".svg", ".jpg", ".pdf", ""]
    found = [find_file(book.root, folder, name + each, place, "build.no_image") for each in endings]
    return next((each for each in found if isinstance(each, str)), found[-1])


def _from_file(store: Store, file: Path) -> Picture:
    now = signature(file)
    seen, picture = _known.get(file, (None, None))
    if not picture or seen != now or not picture.file.exists():
        picture = published(store, file.read_bytes(), file.suffix.lower() == ".svg")
        _known[file] = now, picture
    return picture
