"""The book's own files that a page links to, or that its code on show reads."""

from collections.abc import Iterator
from pathlib import Path

from coursebook.document.manuscript import Manuscript
from coursebook.markup.images import find_picture
from coursebook.markup.links import file_address
from coursebook.runtime.pictures import Picture


def own_files(manuscript: Manuscript) -> Iterator[tuple[str, Path]]:
    """By path in the site."""
    book = manuscript.book
    for page in manuscript.pages:
        for address, path in page.files.items():
            # A photo goes without its metadata, as it does when it is shown.
            is_photo = address in page.linked and path.lower().endswith((".jpg", ".jpeg"))
            photo = is_photo and find_picture(book, page.chapter, address, page.linked[address])
            file = photo.file if isinstance(photo, Picture) else book.root / path
            yield f"{manuscript.language}/{file_address(path)}", file
