"""Executes the pages that have no results yet for their code, language, data and libraries."""

from collections.abc import Mapping
from concurrent.futures import wait
from dataclasses import replace
from pathlib import Path
from typing import Self

from coursebook.execute.execution import Execution
from coursebook.execute.records import Program, program_of
from coursebook.execute.results import Executed
from coursebook.execute.runs import Runs
from coursebook.execute.supplies import Supplies
from coursebook.markup.source import Source
from coursebook.problems import BookError, Place, Problem
from coursebook.problems.console import Console
from coursebook.project.book import Book, Chapter
from coursebook.runtime.store import digest

_SLOW_SECONDS = 15


class Executor:
    """`start`, then `finish`. The preview calls `start` after each save, and does not wait."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._runs: Runs | None = None
        self._runs_key = ""
        self._execution: Execution | None = None
        self._sources: dict[Chapter, Source] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop_starting_pages()
        if self._runs:
            self._runs.close()

    def finish(self) -> dict[Chapter, Executed]:
        """Waits for what was started, and names any cell that is slow."""
        told: set[Place] = set()
        while not self.wait(0.5):
            slow = [each for each in self.slow_cells(_SLOW_SECONDS) if each.place not in told]
            told |= {each.place for each in slow}
            self._console.report(slow)
        return self.results()

    def start(self, book: Book, supplies: Supplies, sources: Mapping[Chapter, Source]) -> None:
        """A page that is running goes on if its code is the same, and is otherwise cancelled."""
        self._stop_starting_pages()
        self._sources = dict(sources)
        programs = (program_of(book, c, source, supplies.key) for c, source in sources.items())
        pages = [page for page in programs if page.steps]
        key = digest(str(book.root), book.runs_in_root, supplies.key, supplies.environment)
        if not self._runs or key != self._runs_key:
            if self._runs:
                self._runs.close()
            self._runs, self._runs_key = Runs(book, supplies), key
        self._runs.cancel(spared={page.key for page in pages})
        self._execution = Execution(pages, self._runs, self._console)

    def cancel(self) -> None:
        self._stop_starting_pages()
        if self._runs:
            self._runs.cancel()

    def wait(self, seconds: float) -> bool:
        """Whether all is done."""
        assert self._execution
        return bool(wait([self._execution.ended], seconds).done)

    def slow_cells(self, seconds: float) -> list[Problem]:
        """A notice for each cell that has been running for that long."""
        assert self._execution and self._runs
        running = self._runs.running()
        return [
            Problem(_moved(each.run.place, each.page.places, page), "build.slow", notice=True)
            for page in self._execution.pages
            if (each := running.get(page.key)) and each.run.seconds() > seconds
        ]

    def ready(self) -> dict[Chapter, Executed]:
        """The chapters that need no more running, so far."""
        assert self._execution
        records, unsettled = dict(self._execution.records), self._execution.unsettled
        ready = {chapter: Executed(source, None) for chapter, source in self._sources.items()}
        for page in self._execution.pages:
            record = records.get(page.key)
            if record and record.results and page.key not in unsettled:
                ready[page.chapter] = Executed(self._sources[page.chapter], record.results)
            else:
                del ready[page.chapter]
        return ready

    def results(self) -> dict[Chapter, Executed]:
        """Of every chapter, once all is done; or else a `BookError`."""
        assert self._execution
        self._execution.ended.result()
        problems: list[Problem] = []
        for page in self._execution.pages:
            if (file := self._execution.unsettled.get(page.key)) is not None:
                problems.append(Problem(page.places[0], "build.unsettled", {"file": file}))
                continue
            record = self._execution.records[page.key]
            problems += [
                replace(each, place=_moved(each.place, record.places, page))
                for each in record.problems
            ]
        if problems:
            raise BookError(problems)
        return self.ready()

    def files_read(self) -> set[Path]:
        assert self._execution and self._runs
        root, records = self._runs.now.root, [*self._execution.records.values()]
        return {path for record in records for path in record.trace.paths(root)}

    def wrote(self, path: Path) -> bool:
        """Whether the file's last change was a page's doing."""
        return bool(self._runs and self._runs.wrote(path))

    def _stop_starting_pages(self) -> None:
        execution, self._execution = self._execution, None
        if execution:
            execution.stop()


def _moved(place: Place, then: list[Place], page: Program) -> Place:
    """Prose may have been saved since the page began to run."""
    return page.places[then.index(place)] if place in then else place
