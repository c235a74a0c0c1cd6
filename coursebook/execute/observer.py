"""Follows one run of a page from outside its kernel, and makes its trace."""

import json
import os
import re
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from coursebook.execute.openings import Openings
from coursebook.execute.surroundings import PROSE, Surroundings, is_prose
from coursebook.execute.trace import UNSETTLED, Trace
from coursebook.in_kernel import facts

_QUOTED_PATH = re.compile(r"""["']([^"'\n]{0,250}[./\\][^"'\n]{1,250})(?=["'])""")
_SCRIPTS = (".py", ".r", ".sh")
# A process or a C library writes unseen, just as a person's save does. What tells them apart is
# that the page's own files change in every run.
_RUNS_TO_OWN = 3
_ANY_NEW_FILE = ""


class Observer:
    def __init__(
        self, now: Surroundings, folder: Path, code: str, diary: Path, streaks: dict[str, int]
    ) -> None:
        """`streaks` counts the page's latest runs in a row in which each file changed unseen."""
        self._now, self._code, self._streaks = now, code, streaks
        self.diary, self._reading = diary, threading.Lock()
        self._before = now.stamps()
        self._trace = Trace()
        self._stamps: dict[str, str] = {}
        self._opened: set[str] = set()
        self._wrote: set[str] = set()
        self._unseen: set[str] = set()
        self._position = 0
        for path in _named_files(folder, code):
            name = now.name(path)
            self._stamps[name], self._trace.files[name] = facts.stamp(path), now.content(name)
        self._openings = Openings(now.root, filter(is_prose, self._before))

    def outdated(self) -> bool:
        """Whether a file that the page has read was saved since, so that going on is useless."""
        scripts = [name for name in self._before if name.lower().endswith(_SCRIPTS)]
        stamps = {name: self._before[name] for name in scripts if "process" in self._unseen}
        stamps |= {name: self._stamps[name] for name in [*self._opened]}
        saved = {name for name, stamp in stamps.items() if stamp != self._stamp(name)}
        # Read last: the page notes a change of its own before it makes it.
        self._read()
        saved -= self._wrote | self._streaks.keys()
        return bool(saved)

    def has_written(self, name: str) -> bool:
        self._read()
        return name in self._wrote

    def finish(self) -> Trace:
        prose_opened = self._openings.finish()
        self._read()
        trace = self._trace
        if self._unseen:
            self._cover_the_whole_book(prose_opened)
        for name in list(trace.files):
            if name not in self._wrote:
                if self._stamps[name] != self._stamp(name):
                    trace.files[name] = UNSETTLED
            elif name in self._opened and trace.files[name] != facts.ABSENT:
                trace.rewrote.append(name)
            else:
                del trace.files[name]
        inside = sorted(name for name in self._wrote if not Path(name).is_absolute())
        trace.wrote = {name: self._now.content(name) for name in inside}
        return trace

    def _cover_the_whole_book(self, prose_opened: set[str]) -> None:
        before, after = self._before, self._now.stamps()
        changed = {name for name in before | after if before.get(name) != after.get(name)}
        self._count_streaks({name for name in changed - self._wrote if not is_prose(name)})
        self._wrote |= {name for name, runs in self._streaks.items() if runs >= _RUNS_TO_OWN}
        self._wrote.discard(_ANY_NEW_FILE)
        whole_book = {name: PROSE if is_prose(name) else self._now.content(name) for name in before}
        for name in changed - self._wrote:
            if not (is_prose(name) and name in before and name in after):
                whole_book[name] = UNSETTLED
        self._trace.whole_book = whole_book
        if "process" in self._unseen:
            self._trace.variables[""] = facts.variable(self._now.environment, "")
        if "process" in self._unseen or "qmd" in self._code:
            for name in prose_opened - self._stamps.keys():
                self._stamps[name] = before[name]
                self._trace.files[name] = self._now.content(name)

    def _count_streaks(self, changed: set[str]) -> None:
        earlier = dict(self._streaks)
        self._streaks.clear()
        for name in changed:
            if name not in self._before:
                self._streaks[name] = self._streaks[_ANY_NEW_FILE] = 1 + max(
                    earlier.get(name, 0), earlier.get(_ANY_NEW_FILE, 0)
                )
            elif not name.lower().endswith(_SCRIPTS):
                self._streaks[name] = 1 + earlier.get(name, 0)

    def _read(self) -> None:
        with self._reading, suppress(FileNotFoundError), self.diary.open("rb") as file:
            file.seek(self._position)
            for line in file:
                if line.endswith(b"\n"):
                    self._position += len(line)
                    self._take(*json.loads(line))

    def _take(self, event: str, subject: str, *measures: Any) -> None:
        trace, name = self._trace, self._now.name(Path(subject))
        if event == "variable":
            trace.variables[subject] = facts.variable(self._now.environment, subject)
        elif event in ("process", "native"):
            self._unseen.add(event)
        elif event == "wrote":
            self._wrote.add(name)
        elif event in ("listing", "modules"):
            (trace.listings if event == "listing" else trace.modules)[name] = measures[0]
        elif name not in self._wrote:
            self._stamps.setdefault(name, measures[0])
            trace.files.setdefault(name, measures[1])
            if event == "opened":
                self._opened.add(name)

    def _stamp(self, name: str) -> str:
        return facts.stamp(self._now.root / name)


def _named_files(folder: Path, code: str) -> Iterator[Path]:
    """A C library may read a file that the code spells out, in the book or anywhere else."""
    for written in set(_QUOTED_PATH.findall(code)):
        path = Path(os.path.abspath(folder / os.path.expanduser(written)))  # noqa: PTH100, PTH111
        if facts.stamp(path) not in (facts.ABSENT, facts.FOLDER):
            yield path
