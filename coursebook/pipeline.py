"""The one path from a book's folder to its manuscripts, for `check`, `build` and `preview`."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from coursebook import outputs
from coursebook.check import check
from coursebook.check.drafts import without_broken_drafts
from coursebook.check.proof import proofs_of
from coursebook.check.references import dead_table_links
from coursebook.document.audiences import Audiences, read_manuscripts
from coursebook.document.exposure import exposed_answers
from coursebook.execute import Executor
from coursebook.execute.results import Executed
from coursebook.execute.supplies import Supplies, supplies_for
from coursebook.markup.source import Source, read_source
from coursebook.problems import BookError, Place, Problem, errors
from coursebook.problems.console import Console
from coursebook.project.book import SETTINGS, Book, Chapter


def sources_of(book: Book) -> dict[Chapter, Source]:
    return {
        chapter: read_source(book.root, chapter.path, book.cell_defaults)
        for chapter in book.chapters
    }


def proofread(book: Book, sources: Mapping[Chapter, Source] | None = None) -> list[Problem]:
    """All that can be found without running the book's code."""
    return [*check(book, sources or sources_of(book)), *outputs.problems(book)]


class _SetAside(Exception):
    def __init__(self, sources: Mapping[Chapter, Source]) -> None:
        self.sources = sources


@dataclass
class Pipeline:
    """Tells of every problem in one run. The preview differs in its last five methods alone."""

    console: Console
    executor: Executor
    strict: bool = False
    public: bool = False
    """Whether anyone can read the book's repository."""
    _told: list[Problem] = field(default_factory=list)

    def manuscripts(self, book: Book) -> Audiences:
        """Or else a `BookError`, with the problems that are still to be told."""
        sources: Mapping[Chapter, Source] = sources_of(book)
        while True:
            try:
                with self._telling_once():
                    return self._read(book, sources)
            except _SetAside as drafts:
                sources = drafts.sources

    def _read(self, book: Book, sources: Mapping[Chapter, Source]) -> Audiences:
        try:
            # The pages run while the tools are installed and the text is read.
            supplies = self.supplies(book)
            readable = {c: each for c, each in sources.items() if not errors(each.problems)}
            self.executor.start(book, supplies, readable)
        except BookError:
            self.found(proofread(book, sources))
            raise
        problems = proofread(book, sources)
        problems += dead_table_links(proofs_of(book, sources).values(), supplies.data_files)
        self.set_drafts_aside(book, sources, problems)
        self.found(problems)
        try:
            executed = self.executed(book, supplies, readable)
            if self._told:
                raise BookError([])
            audiences = read_manuscripts(book, supplies, executed)
        except BookError as error:
            self.set_drafts_aside(book, sources, error.problems)
            raise
        self.noticed([*audiences.notices, *exposed_answers(audiences, as_notices=not self.public)])
        return audiences

    @contextmanager
    def _telling_once(self) -> Iterator[None]:
        try:
            yield
        except BookError as error:
            places = {problem.place for problem in self._told}
            raise BookError(each for each in error.problems if each.place not in places) from None

    def set_drafts_aside(
        self, book: Book, sources: Mapping[Chapter, Source], problems: Sequence[Problem]
    ) -> None:
        """Starts again without the drafts that are broken, if the rest can do without them."""
        rest = without_broken_drafts(sources, problems, spare_held=not self.public)
        if rest and not errors(proofread(book, rest)):
            drafts = {chapter.path for chapter in rest if rest[chapter] is not sources[chapter]}
            kept = {at.path for c in rest if c.path not in drafts for _, at in rest[c].lines}
            theirs = (each for each in errors(problems) if each.place.path not in kept)
            self.console.report(replace(each, notice=True) for each in theirs)
            self.console.report(Problem(Place(at), "held.set_aside", notice=True) for at in drafts)
            raise _SetAside(rest)

    def supplies(self, book: Book) -> Supplies:
        supplies = supplies_for(book)
        if self.strict and supplies.notice:
            notice = {"notice": supplies.notice[self.console.language]}
            raise BookError([Problem(Place(SETTINGS), "build.strict", notice)])
        return supplies

    def found(self, problems: Sequence[Problem]) -> None:
        self.console.report(problems)
        self._told += errors(problems)

    def noticed(self, problems: Sequence[Problem]) -> None:
        """Of the finished pages."""
        self.console.report(each for each in problems if each.notice)
        if errors(problems):
            raise BookError(errors(problems))

    def executed(
        self, book: Book, supplies: Supplies, sources: Mapping[Chapter, Source]
    ) -> Mapping[Chapter, Executed]:
        return self.executor.finish()
