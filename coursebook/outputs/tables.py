"""Files to download: the supplier's tables, and those of the book's that a page uses."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from coursebook.document.manuscript import Manuscript
from coursebook.markup.images import find_picture
from coursebook.markup.links import DATA, file_address
from coursebook.outputs.site import Site
from coursebook.problems import Problem


def files(manuscripts: Sequence[Manuscript], earlier: Site) -> Site:
    return {
        f"{manuscript.language}/{file_address(path)}": file
        for manuscript in manuscripts
        for path, file in _files(manuscript)
    }


def _files(manuscript: Manuscript) -> Iterator[tuple[str, Path]]:
    book = manuscript.book
    yield from ((DATA + name, file) for name, file in manuscript.data_files.items())
    for page in manuscript.pages:
        for address, path in page.files.items():
            # A photo goes without its metadata, as it does when it is shown.
            is_photo = address in page.linked and path.lower().endswith((".jpg", ".jpeg"))
            photo = is_photo and find_picture(book, page.chapter, address, page.linked[address])
            yield path, book.root / path if not photo or isinstance(photo, Problem) else photo.file
