"""Takes each save to the server. No running cell keeps a later save waiting."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from coursebook import outputs
from coursebook.check.drift import translation_drift
from coursebook.document.audiences import read_manuscripts
from coursebook.execute.results import Executed
from coursebook.execute.supplies import Supplies, supplier_package, watched_files
from coursebook.markup.source import Source
from coursebook.outputs.site import Site
from coursebook.pipeline import Pipeline
from coursebook.preview.server import Server
from coursebook.preview.watcher import Watcher
from coursebook.problems import BookError, Problem, as_problems
from coursebook.project.book import Book, Chapter, load_book

_SLOW_SECONDS = 2


class _SavedAgain(Exception):
    pass


@dataclass(kw_only=True)
class Updates(Pipeline):
    server: Server
    watcher: Watcher
    _notices: Sequence[Problem] = ()
    _last_good: Mapping[Chapter, Executed] = field(default_factory=dict)

    def follow_saves(self, root: Path) -> None:
        while True:
            with suppress(_SavedAgain):
                self._update(root)
                while not self._saved(0.5):
                    pass

    def supplies(self, book: Book) -> Supplies:
        if package := supplier_package(book):
            self.watcher.also_folder(package)
        supplies = super().supplies(book)
        self.watcher.also(watched_files(supplies))
        return supplies

    def found(self, problems: Sequence[Problem]) -> None:
        """A change in one language only stops nothing: one writes first and translates after."""
        self._notices = [replace(p, notice=True) if _awaits_translation(p) else p for p in problems]
        if not all(problem.notice for problem in self._notices):
            raise BookError(self._notices)

    def set_drafts_aside(
        self, book: Book, sources: Mapping[Chapter, Source], problems: Sequence[Problem]
    ) -> None:
        """A draft is what its author is here to see, so its errors are shown as any others."""

    def noticed(self, problems: Sequence[Problem]) -> None:
        self._notices = [*self._notices, *problems]

    def executed(
        self, book: Book, supplies: Supplies, sources: Mapping[Chapter, Source]
    ) -> Mapping[Chapter, Executed]:
        while True:
            self._wait_for_cells(book, supplies)
            newly_watched = self.watcher.also(self.executor.files_read())
            self._last_good = self.executor.results()
            if not newly_watched:
                return self._last_good
            # One of them may have been saved after it was read and before it was watched.
            self.executor.start(book, supplies, sources)

    def _saved(self, seconds: float) -> bool:
        return not all(map(self.executor.wrote, self.watcher.saved(seconds)))

    def _update(self, root: Path) -> None:
        started = time.perf_counter()
        try:
            with as_problems():
                book = load_book(root)
                site = outputs.site(self.manuscripts(book).instructor)
        except BookError as error:
            self.executor.cancel()
            self.server.show(error.problems)
            self.console.report(error.problems)
            return
        self.server.show(self._notices, site)
        self.console.say("progress.updated", seconds=f"{time.perf_counter() - started:.1f}")
        # Reading the history can wait until the page has been made.
        self.server.wait_for_reload()
        notices = [*self._notices, *translation_drift(book)]
        self.server.show(notices)
        self.console.report(notices)

    def _wait_for_cells(self, book: Book, supplies: Supplies) -> None:
        started = time.monotonic()
        told: list[Problem] | None = None
        while not self.executor.wait(0.03):
            slow = self.executor.slow_cells(_SLOW_SECONDS)
            if slow != told and (slow or time.monotonic() - started > _SLOW_SECONDS):
                site = self._meanwhile(book, supplies) if told is None else None
                self.server.show(slow, site, running=True)
                self.console.report(each for each in slow if each not in (told or ()))
                told = slow
            if self._saved(0):
                raise _SavedAgain

    def _meanwhile(self, book: Book, supplies: Supplies) -> Site | None:
        """With the last good version of each chapter that still has to run."""
        executed = {**self._last_good, **self.executor.ready()}
        if executed.keys() >= set(book.chapters):
            with suppress(BookError):
                return outputs.site(read_manuscripts(book, supplies, executed).instructor)
        return None


def _awaits_translation(problem: Problem) -> bool:
    return problem.key.startswith("parity.")
