"""Updates the site in place, touching only the files that a build wrote.

The new files, and the old ones that they displace, first wait in a workshop. A journal in the
site then names both versions, so that from any moment of the update either can be made whole.
"""

import errno
import json
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from coursebook.outputs.folder.paths import (
    JOURNAL,
    MANIFEST,
    PARTIAL,
    folded,
    folders_of,
    is_site_path,
    kind,
    obstacles,
    reach,
)
from coursebook.problems import BookError, Place, Problem
from coursebook.runtime.store import digest

Version = dict[str, str]
"""Each file's digest, by its path in the site."""


@dataclass(frozen=True)
class Journal:
    old: Version
    new: Version
    folders: list[str]
    """Those that a build made or will make, and so may remove."""


class Updater:
    def __init__(self, site: Path, workshop: Path) -> None:
        self._site = site
        self._workshop = workshop
        self._waiting = workshop / "waiting"

    def claim(self) -> None:
        site = self._site
        # Where earlier releases, if killed, left the whole site with its guests.
        if kind(self._workshop / "previous") == "folder" and kind(site) == "absent":
            (self._workshop / "previous").rename(site)
        if kind(site) == "link":
            raise BookError([Problem(Place(site.name), "site.link")])
        if kind(site / JOURNAL) != "absent":
            journal = self._journal()
            self._settle(journal, journal.new, journal.old)
        empty = kind(site) == "absent" or (kind(site) == "folder" and not any(site.iterdir()))
        if not empty and kind(site / MANIFEST) == "absent":
            raise BookError([Problem(Place(site.name), "build.foreign_site")])
        self._manifest()

    def update(self, files: Mapping[str, bytes | Path]) -> None:
        self.claim()
        if bad := [path for path in files if not is_site_path(path)]:
            raise BookError(Problem(self._place(path), "site.bad_name") for path in bad)
        listed = self._manifest()
        old = self._present(listed)
        folders = self._our_folders(listed, files)
        shutil.rmtree(self._waiting, ignore_errors=True)
        try:
            journal = Journal(old, self._stage(old, files), folders)
            in_the_way = {each.place: each for each in obstacles(self._site, files, old, folders)}
            if in_the_way:
                raise BookError(in_the_way.values())
            if journal.new != old or listed != sorted(files):
                self._commit(journal)
        finally:
            if kind(self._site / JOURNAL) == "absent":
                shutil.rmtree(self._waiting, ignore_errors=True)

    def _stage(self, old: Version, files: Mapping[str, bytes | Path]) -> Version:
        self._waiting.mkdir(parents=True)
        new = {}
        for path, source in files.items():
            content = source.read_bytes() if isinstance(source, Path) else source
            new[path] = digest(content)
            if new[path] != old.get(path):
                self._staged(path, new).write_bytes(content)
        for path in _differing(old, new):
            try:
                os.link(self._site / path, self._staged(path, old))
            except OSError:
                shutil.copy2(self._site / path, self._staged(path, old))
        return new

    def _commit(self, journal: Journal) -> None:
        self._site.mkdir(exist_ok=True)
        self._record(JOURNAL, asdict(journal))
        try:
            self._become(journal.new, journal.old, journal.folders)
        except BaseException:
            # If even this fails, the journal stays for the next build.
            with suppress(BookError, OSError):
                self._settle(journal, journal.old, journal.new)
            raise

    def _settle(self, journal: Journal, *choices: Version) -> None:
        """Ends an update at the first version that can be had whole, or else where it stands."""
        found = self._present({*journal.old, *journal.new})
        now = dict(found.items() & {*journal.old.items(), *journal.new.items()})

        def can_be_had(version: Version) -> bool:
            staged = all(self._staged(path, version).is_file() for path in _differing(version, now))
            return staged and not any(obstacles(self._site, version, now, journal.folders))

        for folder in {".", *folders_of([*journal.old, *journal.new])}:
            if self._holds(f"{folder}/{PARTIAL}"):
                (self._site / folder / PARTIAL).unlink()
        self._become(next(filter(can_be_had, choices), now), now, journal.folders)

    def _become(self, version: Version, now: Version, folders: list[str]) -> None:
        site = self._site
        # Removals go first: where capitals do not count, an old name may also be a new one.
        removed = now.keys() - version.keys()
        for path in sorted(removed):
            with self._naming(path):
                (site / path).unlink(missing_ok=True)
        for folder in sorted(set(folders) - folders_of(version), reverse=True):
            if reach(site, folder) == (folder, "folder"):
                with suppress(OSError):  # It holds a guest.
                    (site / folder).rmdir()
        for path in _differing(version, now):
            with self._naming(path):
                (site / path).parent.mkdir(parents=True, exist_ok=True)
                _move(self._staged(path, version), site / path)
        if self._manifest() != sorted(version) or not self._holds(MANIFEST):
            self._record(MANIFEST, sorted(version))
        (site / JOURNAL).unlink(missing_ok=True)

    def _our_folders(self, listed: list[str], wanted: Iterable[str]) -> list[str]:
        """The manifest lists no folders, so note those that were there before the book's files."""
        note = self._workshop / "borrowed.json"
        before, after = folders_of(listed), folders_of(wanted)
        known = set(map(folded, before))
        borrowed = {folder for folder in after if folded(folder) not in known}
        with suppress(OSError, ValueError):
            borrowed |= before.intersection(json.loads(note.read_bytes()))
        borrowed = {folder for folder in borrowed if kind(self._site / folder) == "folder"}
        self._workshop.mkdir(parents=True, exist_ok=True)
        note.write_text(json.dumps(sorted(borrowed)), encoding="utf-8")
        return sorted((before | after) - borrowed)

    def _present(self, paths: Iterable[str]) -> Version:
        return {p: digest((self._site / p).read_bytes()) for p in paths if self._holds(p)}

    def _holds(self, path: str) -> bool:
        return reach(self._site, path) == (path, "file")

    def _staged(self, path: str, version: Version) -> Path:
        return self._waiting / digest(path, version[path])

    def _manifest(self) -> list[str]:
        if kind(self._site / MANIFEST) == "absent":
            return []
        match self._recorded(MANIFEST):
            case list(paths) if all(map(is_site_path, paths)):
                return paths
        raise BookError([Problem(self._place(MANIFEST), "site.bad_record")])

    def _journal(self) -> Journal:
        match self._recorded(JOURNAL):
            case {"old": dict(old), "new": dict(new), "folders": list(folders)} if all(
                map(is_site_path, [*old, *old.values(), *new, *new.values(), *folders])
            ):
                return Journal(old, new, folders)
        raise BookError([Problem(self._place(JOURNAL), "site.bad_record")])

    def _recorded(self, name: str) -> object:
        if kind(self._site / name) == "link":
            raise BookError([Problem(self._place(name), "site.link")])
        with suppress(ValueError):
            if self._holds(name):
                return json.loads((self._site / name).read_bytes())
        return None

    def _record(self, name: str, value: object) -> None:
        self._waiting.mkdir(parents=True, exist_ok=True)
        (self._waiting / name).write_text(json.dumps(value, indent=0), encoding="utf-8")
        with self._naming(name):
            _move(self._waiting / name, self._site / name)

    def _place(self, path: str) -> Place:
        return Place(f"{self._site.name}/{path}")

    @contextmanager
    def _naming(self, path: str) -> Iterator[None]:
        """The system's error would name the file in the workshop."""
        try:
            yield
        except OSError as error:
            cause = {"cause": error.strerror or error}
            raise BookError([Problem(self._place(path), "site.refused", cause)]) from None


def _differing(version: Version, other: Version) -> list[str]:
    return sorted(path for path in version if version[path] != other.get(path))


def _move(source: Path, target: Path) -> None:
    try:
        source.replace(target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        # The site is on another disk, as a container's volume is.
        partial = target.with_name(PARTIAL)
        partial.touch(exist_ok=False)
        try:
            shutil.copyfile(source, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
