"""What stands at a path of the site, found without following any link."""

import os
import stat
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path, PurePath, PurePosixPath
from typing import Literal

from coursebook.problems import Place, Problem

Kind = Literal["absent", "file", "folder", "link", "other"]

MANIFEST = ".coursebook.json"
JOURNAL = ".coursebook-journal.json"
PARTIAL = ".coursebook-partial"
# Windows sets it on junctions and links, and not on a file that OneDrive keeps online.
_NAMES_ANOTHER_FILE = 0x20000000


def is_site_path(path: object) -> bool:
    """Whether a build could have written it: inside the site, and in no repository or record."""
    if not isinstance(path, str) or "\0" in path:
        return False
    parts = tuple(path.split("/"))
    if os.name == "nt" and any(":" in part or part.endswith((".", " ")) for part in parts):
        return False
    reserved = {"..", ".git", MANIFEST, JOURNAL, PARTIAL}
    return PurePath(path).parts == parts and reserved.isdisjoint(map(folded, parts))


def folded(path: str) -> str:
    """The same for names that a Mac or Windows may take for one."""
    return unicodedata.normalize("NFD", path).casefold()


def folders_of(paths: Iterable[str]) -> set[str]:
    return {str(folder) for path in paths for folder in PurePosixPath(path).parents[:-1]}


def kind(path: Path) -> Kind:
    try:
        status = path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return "absent"
    if stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) & _NAMES_ANOTHER_FILE:
        return "link"
    if stat.S_ISDIR(status.st_mode):
        return "folder"
    return "file" if stat.S_ISREG(status.st_mode) else "other"


def reach(site: Path, path: str) -> tuple[str, Kind]:
    """The first step on the way that is no folder, or else the path itself, and what it is."""
    for folder in sorted(folders_of([path])):
        if (found := kind(site / folder)) != "folder":
            return folder, found
    return path, kind(site / path)


def obstacles(
    site: Path, wanted: Iterable[str], ours: Collection[str], our_folders: Collection[str]
) -> Iterator[Problem]:
    """The guests that would have to go, or be written through, for these files to be there."""
    known = {"file": ours, "folder": our_folders}

    def is_same(name: str, path: str) -> bool:
        alike = folded(name) == folded(path) and kind(site / name) != "absent"
        return alike and os.path.samestat((site / name).lstat(), (site / path).lstat())

    def is_ours(path: str) -> bool:
        found = kind(site / path)
        names = known.get(found, ())
        if path not in names and not any(is_same(name, path) for name in names):
            return False
        return found == "file" or all(is_ours(f"{path}/{x.name}") for x in (site / path).iterdir())

    for path in wanted:
        step, found = reach(site, path)
        place = Place(f"{site.name}/{step}")
        if found == "link":
            yield Problem(place, "site.link")
        elif found != "absent" and not is_ours(step):
            yield Problem(place, "site.in_the_way", {"path": path})
