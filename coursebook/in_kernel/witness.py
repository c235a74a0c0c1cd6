"""Notes what a page reads and writes, as it does so, in a diary that `execute.trace` reads.

Each line is `[event, name, …]` in JSON. Python tells of all that goes through it. Of a child
process or an unfamiliar C library, the diary can say only that there was one.
"""

import inspect
import json
import os
import site
import sys
import threading
from collections.abc import Callable, Iterator
from functools import wraps
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

import psutil
from platformdirs import user_cache_dir

from coursebook.in_kernel import facts

# Their C code leaves files to Python. Leaving one out costs time, never a result.
_FAMILIAR = {
    *("numpy", "scipy", "pandas", "sklearn", "statsmodels", "threadpoolctl", "numba", "llvmlite"),
    *("matplotlib", "contourpy", "kiwisolver", "PIL", "fontTools", "markupsafe"),
    *("yaml", "wrapt", "charset_normalizer"),
    *sys.stdlib_module_names - {"_dbm", "_gdbm"},
}
_STARTS_A_PROCESS = (
    *("subprocess.Popen", "_winapi.CreateProcess", "os.system", "os.posix_spawn", "os.spawn"),
    *("os.fork", "os.forkpty", "os.startfile"),
)
# Each with the positions of the paths that it changes.
_CHANGES = {
    **dict.fromkeys(("os.remove", "os.rmdir", "os.mkdir", "os.truncate"), (0,)),
    **dict.fromkeys(("os.link", "os.symlink", "_winapi.CopyFile2"), (1,)),
    "os.rename": (0, 1),
}
# Python has no audit event for these. Those of `os.path` bypass `os.stat` on Windows.
_LOOKS = (
    *((os, name) for name in ("stat", "lstat", "access")),
    *((os.path, name) for name in ("exists", "lexists", "isfile", "isdir")),
)


def native_packages() -> set[str]:
    """The packages of the C modules that are loaded."""
    specs = (getattr(module, "__dict__", {}).get("__spec__") for module in [*sys.modules.values()])
    return {
        spec.name.partition(".")[0]
        for spec in specs
        if spec and str(getattr(spec, "origin", "")).endswith(tuple(EXTENSION_SUFFIXES))
    }


class Witness:
    running: "Witness"

    def __init__(self, book: str, package: str, kernel_packages: set[str]) -> None:
        # Covered by a page's key already, or no part of a result.
        folders = [sys.prefix, sys.base_prefix, user_cache_dir(), "/proc", "/sys", "/dev"]
        folders += ["/lib", "/usr/lib", site.getusersitepackages()]
        folders += [package, str(Path(__file__).parents[1])]
        folders += [entry for entry in sys.path if entry.endswith("-packages")]
        paths = {
            each for path in map(Path, filter(None, folders)) for each in (path, path.resolve())
        }
        self._libraries = tuple(f"{p}{os.sep}" for p in paths if not Path(book).is_relative_to(p))
        self._familiar = _FAMILIAR | kernel_packages
        self._noted: set[tuple[str, str]] = set()
        self._busy = threading.local()
        self._book, self._opened = book + os.sep, set[str]()

    def start(self, diary: Path) -> None:
        Witness.running = self
        self._diary = diary.open("ab", buffering=0)
        self._child_time = os.times()[2:4]
        self._watch_variables()
        for module, name in _LOOKS:
            if inspect.isbuiltin(function := getattr(module, name)):
                setattr(module, name, self._watched(function))
        handlers: dict[str, Callable[..., None]] = {
            "open": self._open,
            "exec": self._exec,
            "os.listdir": self._list,
            "os.scandir": self._list,
            "sqlite3.connect": lambda *_: self._note("native", ""),
            "ctypes.dlsym": self._call_c,
            **dict.fromkeys(_STARTS_A_PROCESS, lambda *_: self._note("process", "")),
        }

        def audit(event: str, arguments: tuple[Any, ...]) -> None:
            if event in handlers:
                handlers[event](*arguments)
            elif event in _CHANGES:
                for position in _CHANGES[event]:
                    self._note_path("wrote", arguments[position])

        sys.addaudithook(audit)

    def finish(self) -> None:
        if native_packages() - self._familiar:
            self._note("native", "")
        # multiprocessing and C code start theirs with no audit event.
        if os.times()[2:4] != self._child_time or psutil.Process().children():
            self._note("process", "")

    def opened_by_cell(self) -> str:
        """The JSON of the book's files that were read since it was last asked."""
        opened, self._opened = self._opened, set()
        own = (name for name in opened if name.startswith(self._book))
        return json.dumps(sorted(Path(name).relative_to(self._book).as_posix() for name in own))

    def _open(self, path: Any, _mode: object, flags: int) -> None:
        if not flags & (os.O_WRONLY | os.O_TRUNC):
            self._note_path("opened", path, facts.stamp, facts.content)
        if flags & (os.O_WRONLY | os.O_RDWR):
            self._note_path("wrote", path)

    def _exec(self, code: Any) -> None:
        """A module may have come from its .pyc, with its source unopened."""
        name = getattr(code, "co_filename", "")
        if name.endswith(".py") and "ipykernel_" not in name:
            self._note_path("opened", name, facts.stamp, facts.content)

    def _list(self, folder: Any) -> None:
        if "importlib" in sys._getframe(2).f_code.co_filename:
            self._note_path("modules", folder, facts.modules)
        else:
            self._note_path("listing", "." if folder is None else folder, facts.listing)

    def _call_c(self, *_: object) -> None:
        frame = sys._getframe(2)
        while frame.f_back and frame.f_globals.get("__name__") == "ctypes":
            frame = frame.f_back
        if str(frame.f_globals.get("__name__")).partition(".")[0] not in self._familiar:
            self._note("native", "")

    def _watched(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def look(path: Any, *arguments: Any, **options: Any) -> Any:
            self._note_path("looked", path, facts.stamp, facts.content)
            return function(path, *arguments, **options)

        for able in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks):
            if function in able:
                able.add(look)
        return look

    def _watch_variables(self) -> None:
        note = self._note

        class Watched(os._Environ[str]):
            def __getitem__(self, name: str) -> str:
                note("variable", str(name))
                return super().__getitem__(name)

            def __iter__(self) -> Iterator[str]:
                note("variable", "")
                return super().__iter__()

        os.environ.__class__ = Watched

    def _note_path(self, event: str, path: Any, *measures: Callable[[Path], object]) -> None:
        if isinstance(path, str | bytes | os.PathLike):
            name = os.path.abspath(os.fsdecode(path))  # noqa: PTH100
            if not (name + os.sep).startswith(self._libraries) and "__pycache__" not in name:
                if event == "opened" and not getattr(self._busy, "noting", False):
                    self._opened.add(name)
                self._note(event, name, *measures)

    def _note(self, event: str, name: str, *measures: Callable[[Path], object]) -> None:
        """Only the first time, and not for what the noting itself reads."""
        if (event, name) in self._noted or getattr(self._busy, "noting", False):
            return
        self._noted.add((event, name))
        self._busy.noting = True
        try:
            entry = [event, name, *(measure(Path(name)) for measure in measures)]
            self._diary.write(json.dumps(entry).encode() + b"\n")
        finally:
            self._busy.noting = False
