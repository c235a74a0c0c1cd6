"""One language of the book, executed and numbered: what the site, PDFs and notebooks start from."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path

from coursebook.document.page import Page, is_numbered, known_page, read_page
from coursebook.execute.results import Executed
from coursebook.execute.supplies import Supplies
from coursebook.project.book import Book, Chapter, Edition, appendix_letter
from coursebook.project.text import read_text
from coursebook.runtime.pandoc import FILTERS, pandoc, with_metadata
from coursebook.runtime.parallel import in_parallel
from coursebook.runtime.store import digest

# The names that `when-format` knows Pandoc's writers by; the notebooks use the rest.
_FORMATS = {"html": "html", "html5": "html", "typst": "pdf"}


@dataclass(frozen=True, eq=False)
class Manuscript:
    book: Book
    edition: Edition
    pages: tuple[Page, ...]
    notice: str
    """What every page and download must say about the data, if anything."""
    data_files: Mapping[str, Path]

    @property
    def language(self) -> str:
        return self.edition.language

    def word(self, key: str) -> str:
        return self.book.words[key][self.language]

    def key(self, page: Page) -> str:
        """Changes whenever `convert` could give something else for the page, theme included."""
        return digest(page.tree.parent.name, self._context(page), self.book.theme_digest)

    def convert(
        self,
        page: Page,
        to: str,
        filters: Sequence[Path] = (),
        metadata: Mapping[str, object] | None = None,
        options: Sequence[str] = (),
    ) -> str:
        """The page through the filters and one of Pandoc's writers. Kept in the store.

        Filters find `lang` and `stem` in the metadata, and may `require` the theme's modules.
        """

        def write() -> str:
            context = json.dumps(self._context(page) | {"format": _FORMATS.get(to, "ipynb")})
            fields = {
                "lang": self.language,
                "stem": page.stem,
                "context": context,
                **(metadata or {}),
            }
            tree = with_metadata(page.tree.read_text(encoding="utf-8"), fields)
            arguments = ["--from=json", f"--to={to}", *options]
            return pandoc(
                self.book, page.chapter, tree, [FILTERS / "resolve.lua", *filters], arguments
            )

        key = self.key(page), page.stem, to, [path.name for path in filters], metadata, options
        return self.book.store.text("converted", key, write)

    @cached_property
    def _homes(self) -> dict[str, Page]:
        return {label: page for page in reversed(self.pages) for label in page.labels}

    @cached_property
    def _citation_files(self) -> dict[str, str]:
        """The snapshot of each, from the book's folder."""
        book = self.book
        paths = dict.fromkeys(filter(None, (*book.bibliography, book.csl)))
        names = {path: f"{position}{Path(path).suffix}" for position, path in enumerate(paths)}
        contents = {name: read_text(book.root, path).encode() for path, name in names.items()}
        folder = book.store.snapshot(contents).relative_to(book.root)
        return {path: (folder / name).as_posix() for path, name in names.items()}

    def _context(self, page: Page) -> dict[str, object]:
        """Only what this page uses of the others, so that their edits leave it alone."""
        labels = {}
        for name in map(_label_name, page.cited):
            if home := page if name in page.labels else self._homes.get(name):
                address = f"#{name}" if home is page else f"{home.stem}.html#{name}"
                labels[name] = {**home.labels[name]._asdict(), "address": address}
        citing = self.pages if page.lists_references else [page]
        works = {
            key for each in citing for key in each.cited if _label_name(key) not in self._homes
        }
        return {
            "language": self.language,
            "other_languages": {name: name != self.language for name in self.book.editions},
            "labels": labels,
            "pictures": {
                src: {"address": picture.address, "width": picture.width, "height": picture.height}
                for src, picture in page.pictures.items()
            },
            "works": sorted(works) if self.book.bibliography else [],
            "bibliography": [self._citation_files[path] for path in self.book.bibliography],
            "csl": self._citation_files.get(self.book.csl, ""),
            "lists_references": page.lists_references,
        }


def read_manuscripts(
    book: Book, supplies: Supplies, executed: Mapping[Chapter, Executed]
) -> list[Manuscript]:
    chapters = book.chapters
    numbers = {
        c: n for edition in book.editions.values() for c, n in _numbers(edition, executed).items()
    }
    pages = {c: page for c in chapters if (page := known_page(book, c, numbers[c], executed[c]))}
    unread = [chapter for chapter in chapters if chapter not in pages]
    read = in_parallel(lambda c: read_page(book, c, numbers[c], executed[c]), unread)
    pages |= dict(zip(unread, read, strict=True))
    return [
        Manuscript(
            book,
            edition,
            tuple(pages[chapter] for chapter in edition.chapters),
            (supplies.notice or {}).get(language, ""),
            supplies.data_files,
        )
        for language, edition in book.editions.items()
    ]


def _numbers(edition: Edition, executed: Mapping[Chapter, Executed]) -> dict[Chapter, str]:
    series = {False: map(str, count(1)), True: map(appendix_letter, count())}
    return {
        chapter: next(series[chapter.appendix]) if is_numbered(executed[chapter].source) else ""
        for chapter in edition.chapters
    }


def _label_name(cited: str) -> str:
    return cited[:1].lower() + cited[1:]
