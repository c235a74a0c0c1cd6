"""One language of the book, executed and numbered: what every output starts from."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from coursebook.document.citations import citation_options, cite
from coursebook.document.page import Page
from coursebook.document.references import resolve
from coursebook.document.ties import Directory
from coursebook.document.views import View, choose_code, remove_answers
from coursebook.markup.holding import Holding
from coursebook.markup.labels import label_name
from coursebook.markup.nodes import Node
from coursebook.project.book import Book, Edition
from coursebook.runtime.store import digest


@dataclass(frozen=True, eq=False)
class Manuscript:
    book: Book
    edition: Edition
    directory: Directory
    notice: str
    """What every page and download must say about the data, if anything."""
    data_files: Mapping[str, Path]
    held: Mapping[str, Holding]
    """By stem, what of it students do not get. Empty in their own copy."""

    @property
    def language(self) -> str:
        return self.edition.language

    @property
    def words(self) -> Mapping[str, str]:
        return self.book.theme.words[self.language]

    @cached_property
    def listed(self) -> tuple[Page, ...]:
        """What its table of contents has: its pages, and those only in the other language."""
        return tuple(
            page for page in self.directory.pages if page.stem not in self.directory.drafts
        )

    @cached_property
    def pages(self) -> tuple[Page, ...]:
        return tuple(page for page in self.listed if page.chapter.language == self.language)

    def key(self, page: Page, format: str) -> str:
        """Changes whenever `tree` could give something else. Most others' edits do not."""
        pictures = [(each.address, each.width, each.height) for each in page.pictures_in(format)]
        ties = self.directory.ties(page, format)
        used = ties, self._listed_works(page, format), self._citation_options
        return digest(page.folder.name, page.stem, format, pictures, used, page.files)

    def tree(self, page: Page, view: View) -> Node:
        """With nothing left to decide. The key and the student's copy have the same numbers."""
        root = page.tree(view.format)
        resolve(root, self.directory.ties(page, view.format), page.pictures, self.words)
        cite(
            root,
            self.book,
            self.language,
            self._citation_options,
            self._listed_works(page, view.format),
        )
        if view.code:
            choose_code(root, view.code)
        if not view.answers:
            remove_answers(root)
        return root

    @cached_property
    def _citation_options(self) -> list[str]:
        return citation_options(self.book)

    def _listed_works(self, page: Page, format: str) -> list[str]:
        citing = self.pages if page.contents[format].lists_references else [page]
        keys = {key for each in citing for key in each.contents[format].cited_openly}
        return sorted(key for key in keys if not self.directory.has_label(label_name(key)))
