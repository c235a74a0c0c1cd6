"""Runs pages, in the background, until each has the results that a clean build would give it.

A clean build means the pages one after another, in the book's order. Nearly all are independent,
so they first run side by side; their traces then tell which must run again, in order.
"""

import threading
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Any

from coursebook.execute.records import Program, Record
from coursebook.execute.runs import Running, Runs
from coursebook.execute.starter import KERNELS
from coursebook.in_kernel.facts import FOLDER
from coursebook.problems.console import Console

_PASSES = 8


class _Superseded(Exception):
    pass


class Execution:
    def __init__(self, pages: Sequence[Program], runs: Runs, console: Console) -> None:
        self.pages, self._runs, self._console = pages, runs, console
        self._superseded: Future[None] = Future()
        self._ran = self._to_run = 0
        # Asked first: a run that ends meanwhile is then here or among the records.
        self._inherited = runs.running()
        self.records = {
            page.key: record
            for page in pages
            if page.key not in self._inherited and (record := runs.last_record(page))
        }
        self.unsettled = self._stale()
        """By key, the pages that have no results yet, each with what outdated its last ones."""
        self.ended: Future[None] = Future()
        if self.unsettled:
            threading.Thread(target=self._work, daemon=True).start()
        else:
            self.ended.set_result(None)

    def stop(self) -> None:
        """It starts no more pages. Those that are running go on."""
        self._superseded.set_result(None)
        wait([self.ended])

    def _work(self) -> None:
        try:
            if len(self.unsettled) > len(self.pages) / 2:
                self._runs.starter.warm_up()
            self._side_by_side()
            for _ in range(_PASSES):
                self.unsettled = self._stale()
                if not self.unsettled:
                    break
                self._in_order()
            else:
                self.unsettled = self._stale()
        except _Superseded:
            self.ended.set_result(None)
        except BaseException as error:
            self.ended.set_exception(error)
        else:
            self.ended.set_result(None)

    def _side_by_side(self) -> None:
        pages = [
            page
            for page in self.pages
            if page.key in self.unsettled.keys() - self._inherited.keys()
            and page.chapter.path not in self._runs.writers
        ]
        self._to_run = len(pages) + len(self._inherited)
        with ThreadPoolExecutor(KERNELS) as pool:
            list(pool.map(self._run, pages))
        for running in self._inherited.values():
            self._await(running)
        writers = Counter(name for record in self.records.values() for name in _files(record))
        for page in (*pages, *(running.page for running in self._inherited.values())):
            if (record := self.records.get(page.key)) and record.trace.wrote:
                if any(writers[name] > 1 for name in _files(record)):
                    del self.records[page.key]
                else:
                    self._runs.keep(page, record)

    def _in_order(self) -> None:
        for page in self.pages:
            record = self.records.get(page.key)
            if not record or any(self._changes(page, {})) or self._undone(record.trace.wrote):
                self._to_run += 1
                self._run(page)

    def _stale(self) -> dict[str, str]:
        stale: dict[str, str] = {}
        written: dict[str, str] = {}
        writers: dict[str, Program] = {}
        for page in self.pages:
            if page.key not in self.records:
                stale[page.key] = ""
            elif (change := next(self._changes(page, written), None)) is not None:
                stale[page.key] = change
            else:
                written |= self.records[page.key].trace.wrote
                writers |= dict.fromkeys(self.records[page.key].trace.wrote, page)
        return stale | {writers[name].key: name for name in self._undone(written)}

    def _changes(self, page: Program, written_before: Mapping[str, str]) -> Iterator[str]:
        record = self.records[page.key]
        later = self.pages[self.pages.index(page) + 1 :] if record.trace.whole_book else ()
        traces = [self.records[each.key].trace for each in later if each.key in self.records]
        written_after = {name for trace in traces for name in trace.wrote}
        just_ran = record is self._runs.self_outdating.get(page.key)
        return record.trace.changes(self._runs.now, written_before, written_after, just_ran)

    def _undone(self, written: Mapping[str, str]) -> list[str]:
        now = self._runs.now
        return [name for name, content in written.items() if now.content(name) != content]

    def _run(self, page: Program) -> None:
        if self._superseded.done():
            raise _Superseded
        self.records.pop(page.key, None)
        self._await(self._runs.start(page))

    def _await(self, running: Running) -> None:
        either: list[Future[Any]] = [running.record, self._superseded]
        if running.record not in wait(either, return_when=FIRST_COMPLETED).done:
            raise _Superseded
        if (record := running.record.result()) is None:
            self._to_run -= 1
            return
        self.records[running.page.key] = record
        self._ran += 1
        progress = {"done": self._ran, "total": self._to_run, "path": running.page.chapter.path}
        self._console.say("progress.executed", **progress)


def _files(record: Record) -> list[str]:
    return [name for name, content in record.trace.wrote.items() if content != FOLDER]
