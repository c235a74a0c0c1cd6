"""The pages that are running, each in a kernel of its own. They outlast a save that spares them."""

import shutil
import threading
import time
from collections import defaultdict
from collections.abc import Collection
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from pathlib import Path

from coursebook.execute.cells import Run
from coursebook.execute.observer import Observer
from coursebook.execute.records import Program, Record, keep, kept, new_record
from coursebook.execute.starter import Starter, kernel_environment
from coursebook.execute.supplies import Supplies, code_digest
from coursebook.execute.surroundings import Surroundings
from coursebook.problems import Problem
from coursebook.project.book import Book

CELL_MINUTES = 20
_LOOK_SECONDS = 0.25


class _Outdated(Exception):
    pass


@dataclass
class Running:
    page: Program
    run: Run
    observer: Observer
    alone: bool
    cancelled: bool = False
    record: Future[Record | None] = field(default_factory=Future)
    """Nothing, if its code or a file that it had read was saved meanwhile."""


class Runs:
    """For one book and one state of its supplier."""

    def __init__(self, book: Book, supplies: Supplies) -> None:
        self._book, self._supplies = book, supplies
        self.now = Surroundings(book.root, kernel_environment(book, supplies))
        self.starter = Starter(book, supplies)
        self.writers: set[str] = set()
        """The chapters that have been seen to write files."""
        self.self_outdating: dict[str, Record] = {}
        """By key. In the preview, such a page's own writing would set it off again for ever."""
        self._running: dict[str, Running] = {}
        self._written: dict[str, str] = {}
        self._streaks: dict[str, dict[str, int]] = defaultdict(dict)
        self._turn = threading.Lock()

    def running(self) -> dict[str, Running]:
        with self._turn:
            return dict(self._running)

    def last_record(self, page: Program) -> Record | None:
        return self.self_outdating.get(page.key) or kept(self._book.store, page.key)

    def start(self, page: Program) -> Running:
        self.self_outdating.pop(page.key, None)
        folder = self._book.working_folder(page.chapter)
        diary = self._book.store.scratch() / "diary"
        observer = Observer(self.now, folder, page.code, diary, self._streaks[page.chapter.path])
        with self._turn:
            for other in self._running.values():
                other.alone = False
            running = Running(page, Run(page.steps), observer, alone=not self._running)
            self._running[page.key] = running
        threading.Thread(target=self._see_through, args=[running, folder], daemon=True).start()
        return running

    def cancel(self, spared: Collection[str] = ()) -> None:
        outdated = [each for key, each in self.running().items() if key not in spared]
        for each in outdated:
            each.cancelled = True
        wait([each.record for each in outdated])

    def close(self) -> None:
        for each in self.running().values():
            each.cancelled = True
        self.starter.close()
        self.cancel()

    def wrote(self, path: Path) -> bool:
        """Whether the file is as a page left it, or a page is writing it."""
        name = self.now.name(path)
        writing = any(each.observer.has_written(name) for each in self.running().values())
        return writing or self._written.get(name) == self.now.content(name)

    def keep(self, page: Program, record: Record) -> None:
        # Results of code that was saved meanwhile must not be filed under the old code.
        if code_digest(self._book) != self._supplies.code:
            return
        keep(self._book.store, page.key, record)
        if record.trace.rewrote or (record.problems and record.trace.wrote):
            self.self_outdating[page.key] = record

    def _see_through(self, running: Running, folder: Path) -> None:
        try:
            try:
                record = self._record(running, folder)
            finally:
                shutil.rmtree(running.observer.diary.parent, ignore_errors=True)
                with self._turn:
                    del self._running[running.page.key]
        except BaseException as error:
            running.record.set_exception(error)
        else:
            running.record.set_result(record)

    def _record(self, running: Running, folder: Path) -> Record | None:
        page = running.page
        try:
            self._execute(running, folder)
        except _Outdated:
            return None
        finally:
            trace = running.observer.finish()
            self._written |= trace.wrote
            if trace.wrote:
                self.writers.add(page.chapter.path)
        record = new_record(self._book.store, page, running.run, trace)
        # A page that wrote beside others may have shared a file with one.
        if running.alone or not trace.wrote:
            self.keep(page, record)
        return record

    def _execute(self, running: Running, folder: Path) -> None:
        from coursebook.execute.kernel import KernelDied, new_kernel

        run, observer, language = running.run, running.observer, running.page.chapter.language
        looked = time.monotonic()

        def waiting() -> None:
            nonlocal looked
            if running.cancelled:
                raise _Outdated
            if run.seconds() > CELL_MINUTES * 60:
                raise TimeoutError
            if time.monotonic() - looked > _LOOK_SECONDS:
                looked = time.monotonic()
                if observer.outdated():
                    raise _Outdated

        try:
            with new_kernel(self.starter, folder, language, observer.diary, waiting) as kernel:
                run.through(kernel)
        except TimeoutError:
            run.problems.append(Problem(run.place, "build.timeout", {"minutes": CELL_MINUTES}))
        except KernelDied:
            waiting()
            run.problems.append(Problem(run.place, "build.kernel_died"))
