"""What a call reads, writes and draws while it runs, as Python's audit events tell it."""

import hashlib
import os
import pickle
import random
import re
import sys
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any, Self

from pyfigs.libraries import is_library_file

_OUT_OF_SIGHT = {"socket.connect", "socket.getaddrinfo", "urllib.Request", "sqlite3.connect"}
_FILE_EVENTS = {"open", "os.listdir", "os.scandir", "os.rename", "os.mkdir"}
# Libraries count the processors there, and look for the system's own libraries.
_OF_THE_MACHINE = re.compile(r"^/(?:proc/|sys/|dev/null)|\.(?:so[.\d]*|dylib|dll)$")
_SPECIAL = "special"

_open_footprints: list["Footprint"] = []


def content(name: str) -> str:
    """A digest of a file's bytes, or of a folder's names."""
    path = Path(name)
    try:
        if path.is_dir():
            names = sorted(entry.name for entry in path.iterdir())
            return hashlib.sha256(ascii(names).encode()).hexdigest()
        if path.exists() and not path.is_file():
            return _SPECIAL
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        return type(error).__name__


class Footprint:
    def __init__(self, ignored: Path) -> None:
        self._ignored = ignored
        self._read: dict[str, str] = {}
        self._written: set[str] = set()
        self._logs: set[str] = set()
        self._out_of_sight = False

    def __enter__(self) -> Self:
        _listen()
        self._caller = sys._getframe(1)
        self._random_state = _random_state()
        _open_footprints.append(self)
        return self

    def __exit__(self, *_: object) -> None:
        _open_footprints.remove(self)
        self._out_of_sight |= _random_state() != self._random_state

    def files(self) -> dict[str, str] | None:
        """What each file must hold for the result to stand. None if that would not be enough."""
        if self._out_of_sight or _SPECIAL in self._read.values() or self._logs & set(self._read):
            return None
        if any(content(name) != found for name, found in self._read.items()):
            return None
        # What it wrote and deleted was scratch.
        return self._read | {name: content(name) for name in self._written if Path(name).exists()}

    def note(self, event: str, arguments: tuple[Any, ...]) -> None:
        if self._is_importing(sys._getframe(1)):
            return
        if event in _OUT_OF_SIGHT:
            self._out_of_sight = True
            return
        path = arguments[1 if event == "os.rename" else 0]
        if isinstance(path, int):
            return
        name = str(Path(os.fsdecode(path or ".")).absolute())
        # A nameless temporary file is made by opening its folder.
        if event == "open" and Path(name).is_dir():
            return
        if name in self._read or name in self._written or self._is_no_input(name):
            return
        flags = arguments[2] if event == "open" else 0
        if flags & os.O_APPEND and flags & os.O_WRONLY:
            self._logs.add(name)
        elif flags & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL) or event in {"os.rename", "os.mkdir"}:
            self._written.add(name)
        else:
            self._read[name] = ""  # Reading it for the digest is an event too.
            self._read[name] = content(name)

    def _is_no_input(self, name: str) -> bool:
        ours = Path(name).is_relative_to(self._ignored)
        return ours or bool(_OF_THE_MACHINE.search(name)) or is_library_file(name)

    def _is_importing(self, frame: FrameType | None) -> bool:
        """The book's own modules were imported for the fingerprint, so this is a library."""
        while frame and frame is not self._caller:
            if str(frame.f_globals.get("__name__")).startswith(
                ("importlib._bootstrap", "importlib.metadata", "_frozen_importlib", "linecache")
            ):
                return True
            frame = frame.f_back
        return False


def _random_state() -> bytes:
    import numpy as np

    return pickle.dumps((random.getstate(), np.random.get_state()))


@cache
def _listen() -> None:
    """Once, since a hook cannot be removed."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if _open_footprints and (event in _FILE_EVENTS or event in _OUT_OF_SIGHT):
            for footprint in list(_open_footprints):
                footprint.note(event, arguments)

    sys.addaudithook(hook)
