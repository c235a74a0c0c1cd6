"""Takes each save to the server. No running cell keeps a later save waiting."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from coursebook.check import check, missing_tables, translation_drift
from coursebook.document.manuscript import read_manuscripts
from coursebook.execute import Executor
from coursebook.execute.results import Executed
from coursebook.execute.supplies import Supplies, supplier_package, supplies_for, watched_files
from coursebook.outputs import download_files, web
from coursebook.outputs.site import Site
from coursebook.preview.server import Server
from coursebook.preview.watcher import Watcher
from coursebook.problems import BookError, Problem, as_problems
from coursebook.problems.console import Console
from coursebook.project.book import Book, Chapter, load_book

_SLOW_SECONDS = 2


class _SavedAgain(Exception):
    pass


@dataclass
class Updates:
    root: Path
    server: Server
    watcher: Watcher
    executor: Executor
    console: Console
    _last_good: Mapping[Chapter, Executed] = field(default_factory=dict)

    def follow_saves(self) -> None:
        while True:
            with suppress(_SavedAgain):
                self._update()
                while not self._saved(0.5):
                    pass

    def _saved(self, seconds: float) -> bool:
        return not all(map(self.executor.wrote, self.watcher.saved(seconds)))

    def _update(self) -> None:
        started = time.perf_counter()
        try:
            with as_problems():
                book = load_book(self.root)
                notices = _notices(book)
                supplies = self._supplies(book)
                executed = self._executed(book, supplies)
                site = _site(book, supplies, executed)
        except BookError as error:
            self.executor.cancel()
            self.server.show(error.problems)
            self.console.report(error.problems)
            return
        self._last_good = executed
        self.server.show(notices, site)
        self.console.say("progress.updated", seconds=f"{time.perf_counter() - started:.1f}")
        # Reading the history can wait until the page has been made.
        self.server.wait_for_reload()
        notices = [*notices, *translation_drift(book)]
        self.server.show(notices)
        self.console.report(notices)

    def _supplies(self, book: Book) -> Supplies:
        if package := supplier_package(book):
            self.watcher.also_folder(package)
        supplies = supplies_for(book)
        self.watcher.also(watched_files(supplies))
        if missing := missing_tables(book, supplies.data_files):
            raise BookError(missing)
        return supplies

    def _executed(self, book: Book, supplies: Supplies) -> dict[Chapter, Executed]:
        while True:
            self.executor.start(book, supplies)
            self._wait_for_cells(book, supplies)
            newly_watched = self.watcher.also(self.executor.files_read())
            executed = self.executor.results()
            # One of them may have been saved after it was read and before it was watched.
            if not newly_watched:
                return executed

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
                return _site(book, supplies, executed)
        return None


def _notices(book: Book) -> Sequence[Problem]:
    """A change in one language only stops nothing here: one writes first and translates after."""
    problems = [replace(p, notice=True) if _awaits_translation(p) else p for p in check(book)]
    if not all(problem.notice for problem in problems):
        raise BookError(problems)
    return problems


def _awaits_translation(problem: Problem) -> bool:
    return problem.key.startswith("parity.") or problem.key == "settings.one_language"


def _site(book: Book, supplies: Supplies, executed: Mapping[Chapter, Executed]) -> Site:
    manuscripts = read_manuscripts(book, supplies, executed)
    downloads = download_files(manuscripts)
    return {**web.files(manuscripts, frozenset(downloads)), **downloads}
