"""The book's manuscripts twice: as students get them, and with nothing held back."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count
from string import ascii_uppercase
from typing import NamedTuple

from coursebook.check import reference_problems
from coursebook.check.proof import Proof, proofs_of
from coursebook.document.manuscript import Manuscript
from coursebook.document.page import Page, read_page
from coursebook.document.ties import Directory
from coursebook.execute.results import Executed
from coursebook.execute.supplies import Supplies
from coursebook.markup.holding import Holding, holdings
from coursebook.markup.links import DATA
from coursebook.problems import BookError, Problem, errors
from coursebook.project.book import Book, Chapter, Edition
from coursebook.runtime.parallel import in_parallel


class Audiences(NamedTuple):
    """The same list twice, if nothing is held back."""

    students: list[Manuscript]
    instructor: list[Manuscript]
    notices: list[Problem]
    """About what the cells returned."""


def read_manuscripts(
    book: Book, supplies: Supplies, executed: Mapping[Chapter, Executed]
) -> Audiences:
    sources = {chapter: executed[chapter].source for chapter in book.chapters}
    proofs, held = proofs_of(book, sources), holdings(sources)
    numbers = _numbers(next(iter(book.editions.values())), proofs)

    def read_pages(holding: Callable[[Chapter], Holding]) -> dict[tuple[str, str], Page]:
        def read(chapter: Chapter) -> Page:
            given = numbers[chapter.stem]
            return read_page(
                book, chapter, given, executed[chapter], proofs[chapter], holding(chapter)
            )

        return {(page.chapter.language, page.stem): page for page in in_parallel(read, proofs)}

    def manuscripts(pages: Mapping[tuple[str, str], Page], drafts: set[str]) -> list[Manuscript]:
        is_whole, pages = pages is whole, _with_shared_tables(pages, drafts)
        return [
            Manuscript(
                book,
                edition,
                Directory(book, [_as_listed(pages, c) for c in edition.listed], frozenset(drafts)),
                (supplies.notice or {}).get(language, ""),
                supplies.data_files,
                held if is_whole else {},
            )
            for language, edition in book.editions.items()
        ]

    # Where a private file is missing, even the instructor's copy has to go without.
    whole = read_pages(lambda chapter: Holding(answers=not sources[chapter].absent))
    _check_computed_names(book, proofs, whole.values())
    students = instructor = manuscripts(public := whole, set())
    if any(each != Holding() for each in held.values()):
        # The site needs its home page, so of that draft the title stays.
        public = read_pages(
            lambda c: Holding(held[c.stem].draft and c.stem == "index", held[c.stem].answers)
        )
        students = manuscripts(public, {stem for stem in held if held[stem].draft} - {"index"})
    if clashes := list(_clashing_tables(whole.values(), supplies)):
        raise BookError(clashes)
    notices = [each for page in (*whole.values(), *public.values()) for each in page.notices]
    notices += (
        Problem(place, "held.hidden_table", {"path": path}, notice=True)
        for manuscript in students
        for page in manuscript.pages
        for path, place in page.needed.items()
        if path not in page.files and (book.root / path).is_file()
    )
    return Audiences(students, instructor, notices)


def _with_shared_tables(
    pages: Mapping[tuple[str, str], Page], drafts: set[str]
) -> dict[tuple[str, str], Page]:
    """A table that some page publishes is there for the hidden cells of the others' notebooks."""
    shown = (page for page in pages.values() if page.stem not in drafts)
    tables = {path for page in shown for path in page.files.values() if path.startswith(DATA)}
    return {
        key: replace(page, files={**page.files, **{path: path for path in shared}})
        if (shared := sorted(tables & page.needed.keys()))
        else page
        for key, page in pages.items()
    }


def _as_listed(pages: Mapping[tuple[str, str], Page], chapter: Chapter) -> Page:
    """An untranslated chapter stands under this edition's name for its part."""
    page = pages[chapter.language, chapter.stem]
    return page if page.chapter == chapter else replace(page, chapter=chapter)


def _check_computed_names(
    book: Book, proofs: Mapping[Chapter, Proof], pages: Iterable[Page]
) -> None:
    if computed := {page.chapter: page.computed_names for page in pages if page.computed_names}:
        whole = {
            c: replace(each, names=each.names + computed.get(c, [])) for c, each in proofs.items()
        }
        if problems := errors(reference_problems(book, whole)):
            raise BookError(problems)


def _clashing_tables(pages: Iterable[Page], supplies: Supplies) -> Iterator[Problem]:
    taken = {f"{DATA}{name}".lower() for name in supplies.data_files}
    for page in pages:
        for address, path in page.files.items():
            if path.lower() in taken:
                place = page.linked.get(address) or page.read[address]
                yield Problem(place, "held.same_table", {"path": path})


def _numbers(edition: Edition, proofs: Mapping[Chapter, Proof]) -> dict[str, str]:
    """By stem. A draft or an untranslated chapter keeps its number in every edition."""
    numbered = {chapter.stem: proof.numbered for chapter, proof in reversed([*proofs.items()])}
    # A, B, … Z, AA, BB…
    letters = (letter * times for times in count(1) for letter in ascii_uppercase)
    series = {False: map(str, count(1)), True: letters}
    return {c.stem: next(series[c.appendix]) if numbered[c.stem] else "" for c in edition.listed}
