"""Finding and reading the files that people name and type."""

import os
import posixpath
import unicodedata
from pathlib import Path

from coursebook.problems import BookError, Place, Problem, nearest

PRIVATE = "_private"
"""The folder of the answers that are kept out of git."""
SIZE_LIMIT = 1_000_000
Signature = tuple[int, ...] | None


def read_text(root: Path, path: str) -> str:
    """The file's text, the same whatever its byte-order mark, line ends or form of accents."""
    try:
        if (root / path).stat().st_size > SIZE_LIMIT:
            raise BookError([Problem(Place(path), "source.too_large")])
        return unicodedata.normalize("NFC", (root / path).read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BookError([Problem(Place(path, line), "source.not_utf8")]) from None
    except OSError as error:
        cause = {"cause": error.strerror}
        raise BookError([Problem(Place(path), "source.unreadable", cause)]) from None


def signature(file: Path) -> Signature:
    """Changes when the file does."""
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def joined(folder: str, written: str) -> str:
    """As a path from the book's folder, which is where one that starts with a slash begins."""
    return posixpath.normpath(
        written[1:] if written[:1] == "/" else posixpath.join(folder, written)
    )


def is_private(path: str) -> bool:
    return path.startswith(f"{PRIVATE}/")


def find_file(root: Path, folder: str, written: str, place: Place, missing: str) -> str | Problem:
    """The path from the root of what a chapter in the folder names, or the message `missing`.

    By each folder's listing: capitals count, as they will where the book is published, while the
    kinds of accent and space that a Mac puts in a name do not.
    """
    path = joined(folder, written)
    if path.partition("/")[0] in ("..", ""):
        return Problem(place, "source.outside", {"path": written})
    found = root
    for part in path.split("/"):
        names = os.listdir(found) if found.is_dir() else []  # noqa: PTH208
        alike = [part] if part in names else [n for n in names if _typed(n) == _typed(part)]
        if len(alike) > 1:
            return Problem(place, "source.same_name", {"path": written})
        if not alike:
            return Problem(place, missing, {"path": written, "nearest": nearest(part, names)})
        found /= alike[0]
    if not found.resolve().is_relative_to(root.resolve()):
        return Problem(place, "source.outside", {"path": written})
    return (
        found.relative_to(root).as_posix()
        if found.is_file()
        else Problem(place, missing, {"path": written})
    )


def _typed(name: str) -> list[str]:
    return unicodedata.normalize("NFC", name).split()
