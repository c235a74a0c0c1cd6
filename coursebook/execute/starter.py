"""Processes that have imported the libraries and run nothing else, from which kernels come."""

import json
import os
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Mapping
from contextlib import suppress

from coursebook.execute.supplies import Supplies, python_environment, supplier_package
from coursebook.in_kernel.processes import kill_family
from coursebook.project.book import Book

# Windows cannot fork, and macOS's own libraries do not survive it.
FORKS = sys.platform == "linux"
# Each kernel holds the scientific libraries, a few hundred megabytes of them.
KERNELS = min(max(os.cpu_count() or 1, 2), 4)


def kernel_environment(book: Book, supplies: Supplies) -> dict[str, str]:
    # The terminal's size would decide where a printed table wraps.
    inherited = python_environment(book, supplies).items()
    return {name: value for name, value in inherited if name not in ("COLUMNS", "LINES")} | {
        "QUARTO_PROJECT_DIR": str(book.root),
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    }


class Starter:
    """One process forks each kernel; or else a few wait, and each becomes one."""

    def __init__(self, book: Book, supplies: Supplies) -> None:
        self._environment = kernel_environment(book, supplies)
        self._settings = {
            "book": str(book.root),
            "package": str(supplier_package(book) or ""),
            "preload": list(supplies.preload),
            "fork": FORKS,
            "owner": os.getpid(),
        }
        self._to_warm_up = list(supplies.warm_up)
        self._turn = threading.Lock()
        self._closed = False
        self._started: list[subprocess.Popen[bytes]] = []
        self._waiting: deque[subprocess.Popen[bytes]] = deque()

    def kernel(self, page: Mapping[str, str]) -> int | None:
        """The process id of a new kernel, unless Python quit first."""
        with self._turn:
            if self._closed:
                return None
            self._fill()
            process = self._waiting[0] if FORKS else self._waiting.popleft()
            assert process.stdin and process.stdout
            with suppress(OSError):
                process.stdin.write(json.dumps(page).encode() + b"\n")
                # A library may have printed something as it was imported.
                pid = next((line for line in process.stdout if line.startswith(b"kernel ")), None)
                self._fill()
                return int(pid.split()[1]) if pid else None
        return None

    def warm_up(self) -> None:
        """The supplier's slow results, beside the pages. Any failure is for a page to report."""
        with self._turn:
            while self._to_warm_up:
                self._start("-c", self._to_warm_up.pop(0), talk=subprocess.DEVNULL)

    def close(self) -> None:
        self._closed = True
        # First without the turn, which a thread may hold while it waits for an import.
        self._kill()
        with self._turn:
            self._kill()
            for process in self._started:
                process.communicate()

    def _kill(self) -> None:
        for process in [*self._started]:
            if process.poll() is None:
                kill_family(process.pid)

    def _fill(self) -> None:
        for process in [each for each in self._started if each.poll() is not None]:
            process.communicate()
            self._started.remove(process)
        self._waiting = deque(each for each in self._waiting if each in self._started)
        while len(self._waiting) < (1 if FORKS else KERNELS) and not self._closed:
            arguments = "-m", "coursebook.in_kernel", json.dumps(self._settings)
            self._waiting.append(self._start(*arguments, talk=subprocess.PIPE))

    def _start(self, *arguments: str, talk: int) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(
            [sys.executable, "-P", *arguments],
            env=self._environment,
            bufsize=0,
            stdin=talk,
            stdout=talk,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._started.append(process)
        return process
