"""The book's own `_extensions/course`, or else the one that came with coursebook."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from coursebook.problems import BookError, Place, Problem
from coursebook.problems.messages import LANGUAGES
from coursebook.project.files import read_text
from coursebook.runtime.store import Store, tree_bytes

THEME = "_extensions/course"
_VERSION = [0, 3, 0]
"""Of the theme that this tool works with."""


@dataclass(frozen=True)
class Block:
    """An entry of `blocks.toml`, which explains these."""

    role: str
    attributes: tuple[str, ...] = ()
    holds: str = ""


@dataclass(frozen=True, eq=False)
class Theme:
    folder: Path
    """A snapshot, named after its content."""
    blocks: Mapping[str, Block]
    words: Mapping[str, Mapping[str, str]]
    """By language: `site.search` is `search` of `words/site.toml`."""

    @property
    def digest(self) -> str:
        return self.folder.name

    def block(self, classes: list[str]) -> tuple[str, Block] | None:
        # Of `.callout .callout-tip`, the one that says more.
        names = sorted(classes, key=len, reverse=True)
        known = ((name, self.blocks[name]) for name in names if name in self.blocks)
        return next((each for each in known if each[1].role != "variant"), None)


def packaged_book() -> Path:
    """The book that came with coursebook: inside the wheel, or around a checkout's package."""
    package = Path(__file__).parents[1]
    return package / "starter" if (package / "starter").is_dir() else package.parent


def load_theme(root: Path, store: Store) -> Theme:
    own = root / THEME
    files = tree_bytes(own if own.is_dir() else packaged_book() / THEME)
    if (version := theme_version(files.get("_extension.yml"))) != _VERSION:
        key = "upgrade.newer" if version > _VERSION else "upgrade.needed"
        raise BookError([Problem(Place(f"{THEME}/_extension.yml"), key, {"folder": root})])
    return read_theme(store.snapshot(files))


@lru_cache(maxsize=8)
def read_theme(folder: Path) -> Theme:
    words: dict[str, dict[str, str]] = {language: {} for language in LANGUAGES}
    for path in sorted(folder.glob("words/*.toml")):
        for key, texts in _table(folder, f"words/{path.name}").items():
            if not isinstance(texts, dict) or not texts.keys() >= set(LANGUAGES):
                place = Place(f"{THEME}/words/{path.name}")
                raise BookError(
                    [Problem(place, "settings.missing", {"name": key, "key_name": "es, en"})]
                )
            for language in LANGUAGES:
                words[language][f"{path.stem}.{key}"] = texts[language]
    blocks = {name: Block(**fields) for name, fields in _table(folder, "blocks.toml").items()}
    return Theme(folder, blocks, words)


def _table(folder: Path, name: str) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(folder, name))
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        place = Place(f"{THEME}/{name}", int(line[1]) if line else 1)
        raise BookError([Problem(place, "settings.toml")]) from None


def theme_version(extension: bytes | None) -> list[int]:
    """From the content of `_extension.yml`."""
    found = re.search(rb"(?m)^version: *\D?([\d.]+)", extension or b"")
    return [int(part) for part in re.findall(rb"\d+", found[1])] if found else []
