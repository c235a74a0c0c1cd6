"""Work kept on disk under a key of everything that went into it, so that it cannot go stale."""

import hashlib
import json
import os
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from coursebook.runtime.toolchain import PACKAGES, chosen_quarto

_KEPT_SECONDS = 7 * 24 * 3600


def digest(*parts: object) -> str:
    """A key for JSON-like values, in which bytes count by content and the rest by `repr`."""

    def plain(value: object) -> str:
        return hashlib.sha256(value).hexdigest() if isinstance(value, bytes) else repr(value)

    return hashlib.sha256(json.dumps(parts, default=plain).encode()).hexdigest()[:24]


def file_digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:24]
    except OSError:
        return "absent"


def tree_bytes(folder: Path) -> dict[str, bytes]:
    """Its files by relative path, less Python's caches and editors' hidden files."""
    files = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name != "__pycache__")
        for name in sorted(name for name in names if not name.startswith(".")):
            path = Path(parent, name)
            files[path.relative_to(folder).as_posix()] = path.read_bytes()
    return files


def tree_digest(folder: Path) -> str:
    return digest(tree_bytes(folder))


@cache
def machinery() -> str:
    """Coursebook's own code, and the versions of Python, its libraries and the tools."""
    libraries = {path.name for entry in sys.path for path in Path(entry).glob("*.dist-info")}
    package = Path(__file__).parents[1]
    return digest(tree_digest(package), sys.version, sorted(libraries), PACKAGES, chosen_quarto())


class Store:
    """Entries appear whole or not at all, so a killed or a second build does no harm."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._makers: dict[Path, threading.Lock] = {}
        (root / "scratch").mkdir(parents=True, exist_ok=True)
        # Cached outputs may hold the book's data, whatever the repository's own ignore rules.
        if not (root / ".gitignore").exists():
            (root / ".gitignore").write_text("*\n", encoding="utf-8")

    def find(self, kind: str, key: object) -> Path | None:
        return self.entry(kind, self._path(kind, key).name)

    def entry(self, kind: str, name: str) -> Path | None:
        """By the name of its folder."""
        path = self.root / kind / name
        return path if _touch(path) else None

    def folder(self, kind: str, key: object, make: Callable[[Path], object]) -> Path:
        """The folder that `make` fills, made only if this key is new."""
        path = self._path(kind, key)
        with self._makers.setdefault(path, threading.Lock()):
            if not _touch(path):
                self._make(path, make)
        return path

    def text(self, kind: str, key: object, make: Callable[[], str]) -> str:
        folder = self.folder(kind, key, lambda into: (into / "text").write_bytes(make().encode()))
        return (folder / "text").read_bytes().decode()

    def snapshot(self, files: Mapping[str, bytes]) -> Path:
        """A copy for tools to read, so that a file saved meanwhile cannot pass for its old self."""

        def write(folder: Path) -> None:
            for path, content in files.items():
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_bytes(content)

        return self.folder("snapshots", dict(files), write)

    def scratch(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.root / "scratch"))

    def prune(self) -> None:
        """Forget what no build has used for a week."""
        for entry in self.root.glob("*/*"):
            if entry.parent.name != "site" and time.time() - _modified(entry) > _KEPT_SECONDS:
                shutil.rmtree(entry, ignore_errors=True)

    def _make(self, path: Path, make: Callable[[Path], object]) -> None:
        path.parent.mkdir(exist_ok=True)
        scratch = self.scratch()
        try:
            make(scratch)
            try:
                scratch.rename(path)
            except OSError:
                # Another process got there first, with the same content.
                if not path.is_dir():
                    raise
        finally:
            shutil.rmtree(scratch, ignore_errors=True)

    def _path(self, kind: str, key: object) -> Path:
        return self.root / kind / digest(machinery(), key)


@cache
def shared_store() -> Store:
    """For what is the same in every book."""
    store = Store(user_cache_path("coursebook") / "shared")
    store.prune()
    return store


def _touch(path: Path) -> bool:
    """Marks the entry as used, if it exists."""
    try:
        os.utime(path)
    except FileNotFoundError:
        return False
    return True


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except FileNotFoundError:
        return time.time()
