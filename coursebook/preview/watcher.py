"""Waits for a file of the book to be saved."""

import threading
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Self

import watchfiles

from coursebook.project.book import INSTRUCTOR, SITE
from coursebook.project.files import signature

_OUTPUT_FOLDERS = {SITE, INSTRUCTOR, "_book", "_freeze", "__pycache__"}
_POLL_SECONDS = 0.5


class Watcher:
    """The system reports changes to the book's sources; the few other files read are polled."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._watching, self._stopped = threading.Event(), threading.Event()
        self._changes: SimpleQueue[set[Path]] = SimpleQueue()
        self._known: set[Path] = set()
        self._polled: dict[Path, object] = {}
        self._thread = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        while self._thread.is_alive() and not self._watching.wait(0.05):
            pass
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped.set()
        self._thread.join()

    def also(self, files: Collection[Path]) -> bool:
        """Whether any of them was not being watched."""
        # A save to a link's target is not reported as one to the link.
        targets = (file.resolve() for file in {*files} - self._known)
        new = [file for file in targets if not self._is_reported(file)]
        self._polled.update({file: signature(file) for file in new})
        self._known.update(files)
        return bool(new)

    def also_folder(self, folder: Path) -> None:
        if not folder.is_relative_to(self._root):
            self.also([path for path in folder.rglob("*.*") if "__pycache__" not in path.parts])

    def saved(self, seconds: float) -> set[Path]:
        """The files changed since the last call, waiting that long for the first."""
        saved: set[Path] = set()
        with suppress(Empty):
            saved |= self._changes.get(timeout=seconds)
            while True:
                saved |= self._changes.get_nowait()
        return saved

    def _watch(self) -> None:
        polled = time.monotonic()
        for changes in watchfiles.watch(
            self._root,
            watch_filter=lambda _, path: self._is_reported(Path(path)),
            debounce=150,
            step=15,
            stop_event=self._stopped,
            rust_timeout=200,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        ):
            self._watching.set()
            paths = {Path(path) for _, path in changes}
            if time.monotonic() - polled > _POLL_SECONDS:
                polled = time.monotonic()
                paths |= self._poll()
            if paths:
                self._changes.put(paths)

    def _poll(self) -> set[Path]:
        before = dict(self._polled)
        now = {file: signature(file) for file in before}
        self._polled.update(now)
        return {file for file in before if now[file] != before[file]}

    def _is_reported(self, path: Path) -> bool:
        if not path.is_relative_to(self._root):
            return False
        parts = path.relative_to(self._root).parts
        return not any(part.startswith(".") or part in _OUTPUT_FOLDERS for part in parts)
