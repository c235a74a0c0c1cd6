"""Each chapter for the projector, on reveal.js. The browser fits the slides: see `web/slides/`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from coursebook.document.manuscript import Manuscript
from coursebook.document.page import Page
from coursebook.markup.html import parse
from coursebook.outputs.site import Content, Site
from coursebook.outputs.slides.deck import FORMAT, deck
from coursebook.outputs.web.assets import bundle
from coursebook.outputs.web.downloads import Downloads
from coursebook.outputs.web.labs import extract
from coursebook.project.book import Book
from coursebook.runtime.toolchain import npm_library

_OWN = {"deck.js": "slides/index.js", "deck.css": "slides/slides.css"}
_REVEAL = {
    "reveal.js": "dist/reveal.js",
    "reveal.css": "dist/reveal.css",
    "reveal-LICENSE.txt": "LICENSE",
}


def files(manuscripts: Sequence[Manuscript], earlier: Site) -> Site:
    site: dict[str, Content] = {}
    for manuscript in manuscripts:
        book, own = manuscript.book, dict[str, Content]()
        downloads = Downloads(book.course, manuscript.language, earlier)
        for page in filter(_is_taught, manuscript.pages):
            own[f"slides/{page.stem}.html"] = partial(deck, manuscript, page, downloads)
            own |= {picture.address: picture.file for picture in page.pictures_in(FORMAT)}
            own |= _own_lab_files(page)
        if own:
            own |= {f"slides/{name}": partial(_bundled, book, at) for name, at in _OWN.items()}
            own |= {f"slides/{name}": partial(_of_reveal, at) for name, at in _REVEAL.items()}
        site |= {f"{manuscript.language}/{path}": content for path, content in own.items()}
    return site


def _is_taught(page: Page) -> bool:
    is_reference = page.chapter.appendix or page.contents[FORMAT].lists_references
    return page.stem != "index" and not is_reference


def _own_lab_files(page: Page) -> dict[str, bytes]:
    """The website brings the data of the labs that the page has too."""
    if set(page.contents[FORMAT].mounts) <= set(page.contents["html"].mounts):
        return {}
    mounts = (node.text for node in page.tree(FORMAT).walk() if node.role == "mount")
    return extract(parse("".join(mounts)))


def _bundled(book: Book, entry: str) -> bytes:
    return bundle(book, entry).encode()


def _of_reveal(path: str) -> Path:
    return npm_library("reveal.js") / path
