"""Which of some files any program opened. Only Linux can tell; elsewhere, all may have been."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any


class Openings:
    def __init__(self, root: Path, names: Iterable[str]) -> None:
        self._names = set(names)
        self._notifier: Any = None
        self._folders: dict[int, PurePosixPath] = {}
        if sys.platform == "linux":
            from inotify_simple import INotify, flags

            # The system limits how many may watch at once.
            with suppress(OSError):
                notifier = INotify()
                for folder in {PurePosixPath(name).parent for name in self._names}:
                    self._folders[notifier.add_watch(root / folder, flags.OPEN)] = folder
                self._notifier = notifier

    def finish(self) -> set[str]:
        if self._notifier is None:
            return self._names
        with self._notifier as notifier:
            events = notifier.read(timeout=0)
        # An event of no folder says that others were dropped.
        if any(event.wd not in self._folders for event in events):
            return self._names
        return {str(self._folders[event.wd] / event.name) for event in events} & self._names
