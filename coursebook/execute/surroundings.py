"""The files and variables that pages could read now."""

import os
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from coursebook.in_kernel import facts
from coursebook.project.book import INSTRUCTOR, SITE

PROSE = "prose"
# Outputs, tools' caches, and what editors and file managers leave beside a file.
_NOT_THE_BOOKS = re.compile(
    rf"{SITE}|{INSTRUCTOR}|_book|_freeze|__pycache__|node_modules"
    r"|\.(coursebook|git|quarto|hypothesis|\w+_cache)"
    r"|\.(idea|vscode|ipynb_checkpoints|Rproj\.user|DS_Store)|Thumbs\.db|\..*\.sw.|.*~|\.?#.*"
)
# Some disks keep times no finer, so a younger file may change again under the same stamp.
_SETTLED_SECONDS = 2

_contents: dict[Path, tuple[str, str]] = {}


def is_litter(name: str) -> bool:
    return bool(_NOT_THE_BOOKS.fullmatch(name))


def is_prose(name: str) -> bool:
    return name.endswith(".qmd")


@dataclass(frozen=True)
class Surroundings:
    """A file's name is its path from the book's folder or, outside that, its whole path."""

    root: Path
    environment: Mapping[str, str]

    def name(self, path: Path) -> str:
        return (path.relative_to(self.root) if path.is_relative_to(self.root) else path).as_posix()

    def content(self, name: str) -> str:
        path = self.root / name
        stamp = facts.stamp(path)
        if stamp in (facts.ABSENT, facts.FOLDER):
            return stamp
        seen, content = _contents.get(path, ("", ""))
        if seen != stamp:
            settled = time.time() - int(stamp.split()[0]) / 1e9 > _SETTLED_SECONDS
            content = facts.content(path)
            _contents[path] = stamp * settled, content
        return content

    def stamps(self) -> dict[str, str]:
        """Of all the book's files, those in linked folders too."""
        stamps: dict[str, str] = {}
        visited: set[Path] = set()
        for parent, folders, names in os.walk(self.root, followlinks=True):
            real = Path(parent).resolve()
            if real in visited or "pyvenv.cfg" in names or "conda-meta" in folders:
                folders.clear()
                continue
            visited.add(real)
            folders[:] = sorted(name for name in folders if not is_litter(name))
            folder = self.name(Path(parent))
            for name in (name for name in names if not is_litter(name)):
                key = name if folder == "." else f"{folder}/{name}"
                stamps[key] = facts.stamp(Path(parent, name))
        return stamps

    def whole_book(self) -> dict[str, str]:
        """The content of each file, but of a chapter only that it is there."""
        return {name: PROSE if is_prose(name) else self.content(name) for name in self.stamps()}
