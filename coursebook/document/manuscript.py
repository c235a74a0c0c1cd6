"""One language of the book, executed and numbered: what every output starts from."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from pathlib import Path
from string import ascii_uppercase

from coursebook.check import reference_problems
from coursebook.check.names import label_name
from coursebook.check.proof import Proof, proofs_of
from coursebook.document.citations import citation_options, cite
from coursebook.document.numbers import number
from coursebook.document.page import Page, read_page
from coursebook.document.references import Targets, resolve
from coursebook.document.views import View, choose_code, remove_answers
from coursebook.execute.results import Executed
from coursebook.execute.supplies import Supplies
from coursebook.markup.conditions import FORMATS
from coursebook.markup.nodes import Node
from coursebook.problems import BookError
from coursebook.project.book import Book, Chapter, Edition
from coursebook.runtime.parallel import in_parallel
from coursebook.runtime.store import digest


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

    @property
    def words(self) -> Mapping[str, str]:
        return self.book.theme.words[self.language]

    def key(self, page: Page, format: str) -> str:
        """Changes whenever `tree` could give something else. Most others' edits do not."""
        pictures = [(each.address, each.width, each.height) for each in page.pictures_in(format)]
        used = self._targets(page, format), self._listed_works(page, format), self._citation_options
        return digest(page.folder.name, page.stem, format, pictures, used)

    def tree(self, page: Page, view: View) -> Node:
        """With nothing left to decide. The key and the student's copy have the same numbers."""
        root = page.tree(view.format)
        number(root, page.number, self.words)
        others = self.book.editions.keys() - {self.language}
        resolve(root, self._targets(page, view.format), page.pictures, self.words, others)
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
    def _homes(self) -> dict[str, dict[str, Page]]:
        """By format, the page that has each label."""
        return {
            format: {
                label: page for page in self.pages[::-1] for label in page.contents[format].targets
            }
            for format in FORMATS
        }

    @cached_property
    def _citation_options(self) -> list[str]:
        return citation_options(self.book)

    def _targets(self, page: Page, format: str) -> Targets:
        found = {}
        for label in map(label_name, page.contents[format].cited):
            is_own = label in page.contents[format].targets
            if home := page if is_own else self._homes[format].get(label):
                address = f"#{label}" if is_own else f"{home.stem}.html#{label}"
                found[label] = address, home.contents[format].targets[label]
        return found

    def _listed_works(self, page: Page, format: str) -> list[str]:
        citing = self.pages if page.contents[format].lists_references else [page]
        keys = {key for each in citing for key in each.contents[format].cited_openly}
        return sorted(key for key in keys if label_name(key) not in self._homes[format])


def read_manuscripts(
    book: Book, supplies: Supplies, executed: Mapping[Chapter, Executed]
) -> list[Manuscript]:
    proofs = proofs_of(book, {chapter: executed[chapter].source for chapter in book.chapters})
    numbers = {
        c: n for edition in book.editions.values() for c, n in _numbers(edition, proofs).items()
    }
    read = in_parallel(lambda c: read_page(book, c, numbers[c], executed[c], proofs[c]), proofs)
    pages = dict(zip(proofs, read, strict=True))
    if any(page.computed_names for page in read):
        whole = {
            c: replace(proofs[c], names=proofs[c].names + pages[c].computed_names) for c in proofs
        }
        if problems := list(reference_problems(book, whole)):
            raise BookError(problems)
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


def _numbers(edition: Edition, proofs: Mapping[Chapter, Proof]) -> dict[Chapter, str]:
    # A, B, … Z, AA, BB…
    letters = (letter * times for times in count(1) for letter in ascii_uppercase)
    series = {False: map(str, count(1)), True: letters}
    return {c: next(series[c.appendix]) if proofs[c].numbered else "" for c in edition.chapters}
