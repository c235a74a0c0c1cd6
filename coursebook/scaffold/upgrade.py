"""`coursebook upgrade`: this release's machinery for a book, with the instructor's edits in it."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, takewhile
from pathlib import Path

from coursebook.problems import BookError, Place, Problem
from coursebook.problems.console import Console
from coursebook.project.book import SETTINGS
from coursebook.project.theme import THEME, theme_version
from coursebook.scaffold import origin
from coursebook.scaffold.merge import lines_of, merge, short_hash
from coursebook.scaffold.new_book import book_files, for_a_blank_book
from coursebook.scaffold.origin import TOOL, fingerprint

BACKUP = "_before-upgrade"
_VERSION_FILE = f"{THEME}/_extension.yml"
_OPTIONAL = (THEME, TOOL, ".github/workflows", "docs")


def upgrade(root: Path, console: Console) -> None:
    if not (root / SETTINGS).is_file():
        raise BookError([Problem(Place(SETTINGS), "settings.no_book", {"folder": root})])
    # In the tool's own repository the machinery is the source, and git upgrades it.
    is_checkout = (root / "coursebook/cli.py").is_file()
    changed = not is_checkout and _bring_up_to_date(root, console)
    console.say("upgrade.done" if changed else "upgrade.current", folder=root)


def _bring_up_to_date(root: Path, console: Console) -> bool:
    """Whether anything changed. Each step can be repeated, so an interruption loses nothing."""
    absent = tuple(f"{folder}/" for folder in _OPTIONAL if not (root / folder).is_dir())
    release = origin.machinery(book_files())
    if "docs/pyfigs.md" not in _origin(root, origin.ORIGIN):
        release = for_a_blank_book(release)
    origins = {
        path: content
        for path, content in origin.origin_files(release).items()
        if not path.startswith(absent)
    }
    version = theme_version(_read(root / _VERSION_FILE))
    if version > theme_version(release[_VERSION_FILE]):
        raise BookError([Problem(Place(_VERSION_FILE), "upgrade.newer", {"folder": root})])
    is_behind = THEME + "/" not in absent and version < theme_version(release[_VERSION_FILE])
    outdated = {path for path in origins if _origin(root, path) != json.loads(origins[path])}
    if not outdated and not is_behind:
        return False

    before = {path: mark for name in outdated for path, mark in _origin(root, name).items()}
    if is_behind:
        # After an interruption this file alone may be older than the theme's origin.
        before.setdefault(_VERSION_FILE, _first_origin()[_VERSION_FILE])
    paths = {*before, *(path for path in release if origin.origin_path(path) in outdated)}
    files = {
        path: _BookFile(root, path, before.get(path), release.get(path))
        for path in sorted(paths)
        if not path.startswith(absent)
    }
    last = files.pop(_VERSION_FILE, None)
    for file in files.values():
        file.store(file.upgraded(console))
    _convert_added_words(root)
    versioned = last.upgraded(console) if last else None
    for path, content in origins.items():
        write_whole(root / path, content)
    if last:
        last.store(versioned)
    return True


@dataclass(frozen=True)
class _BookFile:
    root: Path
    path: str
    released: str | None
    """Its fingerprint in the release that the book has."""
    new: bytes | None

    @property
    def source(self) -> str:
        """Where the book has it now."""
        as_json = re.sub(rf"^({THEME}/words/.+)\.toml$", r"\1.json", self.path)
        return as_json if self.released and (self.root / as_json).is_file() else self.path

    def upgraded(self, console: Console) -> bytes | None:
        """What it is to hold. If it was edited, it is backed up and the outcome is told."""
        found = _read(self.root / self.source)
        is_same_release = self.new is not None and self._mark(self.new) == self.released
        if found is None:
            is_needed = self.path.startswith((THEME, TOOL)) and not is_same_release
            return self.new if is_needed or self.released is None else None
        mine = found if self.source == self.path else _converted(found)
        if mine is not None and self._mark(mine) == self.released:
            return self.new
        if self.source == self.path and self._is_done(found):
            return found
        copy = self._back_up(found)
        merged = mine if is_same_release or mine is None else self._merged(mine)
        key = "merged" if merged is not None else "gone" if self.new is None else "conflict"
        console.say(f"upgrade.{key}", path=self.source, copy=copy)
        return self.new if merged is None else merged

    def store(self, content: bytes | None) -> None:
        source = self.source
        if content is not None:
            write_whole(self.root / self.path, content)
        if (content is None or source != self.path) and (self.root / source).is_file():
            (self.root / source).unlink()
            with suppress(OSError):  # at the first folder that still holds something
                for folder in Path(source).parents[:-1]:
                    (self.root / folder).rmdir()

    def _mark(self, content: bytes) -> str:
        return fingerprint(self.path, content)

    def _merged(self, mine: bytes) -> bytes | None:
        if self.released is None or self.new is None or not origin.is_known_by_line(self.path):
            return None
        merged = merge(self.released, mine, self.new)
        if merged is None and self.path == ".gitignore":
            # What the instructor keeps out of the repository must stay out.
            own = [line for line in lines_of(mine) if short_hash(line) not in self.released]
            return b"\n".join([*lines_of(self.new), *own, b""])
        if merged and self.path.endswith(".toml"):
            try:
                tomllib.loads(merged.decode())
            except ValueError:
                return None
        return merged

    def _is_done(self, found: bytes) -> bool:
        """Whether an interrupted upgrade left it so."""
        if self.new is not None and lines_of(found) == lines_of(self.new):
            return True
        kept = [copy.read_bytes() for copy in takewhile(Path.exists, self._copies(self.path))]
        if self.path.endswith(".toml"):
            as_json = self._copies(self.path.removesuffix("toml") + "json")
            kept += [
                _converted(copy.read_bytes()) or b"" for copy in takewhile(Path.exists, as_json)
            ]
        return any(self._merged(earlier) == found for earlier in kept)

    def _back_up(self, found: bytes) -> str:
        copy = next(copy for copy in self._copies(self.source) if _read(copy) in (None, found))
        write_whole(copy, found)
        return copy.relative_to(self.root).as_posix()

    def _copies(self, path: str) -> Iterator[Path]:
        yield self.root / BACKUP / path
        yield from (self.root / BACKUP / f"{path}.{number}" for number in count(2))


def _origin(root: Path, name: str) -> Mapping[str, str]:
    if content := _read(root / name):
        try:
            return dict(json.loads(content))
        except (ValueError, TypeError):
            raise BookError([Problem(Place(name), "upgrade.bad_origin")]) from None
    first = _first_origin()
    return {path: first[path] for path in first if origin.origin_path(path) == name}


def _first_origin() -> dict[str, str]:
    return dict(json.loads(origin.FIRST_ORIGIN.read_bytes()))


def _convert_added_words(root: Path) -> None:
    for file in (root / THEME).glob("words/*.json"):
        converted = _converted(file.read_bytes())
        if converted and not file.with_suffix(".toml").exists():
            write_whole(file.with_suffix(".toml"), converted)


def _converted(words: bytes) -> bytes | None:
    try:
        return origin.words_as_toml(words)
    except (ValueError, TypeError, AttributeError):
        return None


def _read(file: Path) -> bytes | None:
    return file.read_bytes() if file.is_file() else None


def write_whole(file: Path, content: bytes) -> None:
    """Whole or not at all."""
    if _read(file) != content:
        file.parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_name(f".{file.name}.part")
        draft.write_bytes(content)
        draft.replace(file)
