"""Styles, scripts and fonts, shared by every page of both languages."""

import re
from collections.abc import Callable
from functools import partial

from coursebook.outputs.web import fonts
from coursebook.project.book import Book
from coursebook.runtime.toolchain import katex_folder, run

_BUNDLES = {
    "site.css": "styles/site.css",
    "site.js": "scripts/site.js",
    "labs.css": "labs/labs.css",
    "labs.js": "labs/index.js",
}
_OLDER_FONT_FORMATS = re.compile(r',url\([^)]+\) format\("(?:woff|truetype)"\)')


def files(book: Book) -> dict[str, Callable[[], bytes]]:
    found: dict[str, Callable[[], bytes]] = {
        name: partial(_bundle_bytes, book, entry) for name, entry in _BUNDLES.items()
    }
    found["maths.css"] = _maths_styles
    found["icon.svg"] = (book.theme.folder / "web/icon.svg").read_bytes
    for name, family, style in fonts.faces():
        found[f"fonts/{name}"] = partial(fonts.subset, family, style)
    for path in sorted(katex_folder().glob("fonts/*.woff2")):
        found[f"fonts/{path.name}"] = path.read_bytes
    found["fonts/LICENSE.txt"] = fonts.licence
    found["fonts/KaTeX-LICENSE.txt"] = (katex_folder().parent / "LICENSE").read_bytes
    return {f"assets/{name}": content for name, content in found.items()}


def bundle(book: Book, entry: str) -> str:
    """A file of the theme's `web/` with all it imports.

    Scripts come out as classic scripts, since a page opened from disk may not load modules.
    """
    options = ["--bundle", "--minify", "--format=iife", "--target=es2020", "--external:*.woff2"]
    return book.store.text(
        "bundle",
        (book.theme.digest, entry),
        lambda: run("esbuild", entry, *options, cwd=book.theme.folder / "web"),
    )


def _bundle_bytes(book: Book, entry: str) -> bytes:
    return bundle(book, entry).encode()


def _maths_styles() -> bytes:
    styles = (katex_folder() / "katex.min.css").read_text(encoding="utf-8")
    return _OLDER_FONT_FORMATS.sub("", styles).encode()
