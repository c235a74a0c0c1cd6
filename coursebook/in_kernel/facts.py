"""What a page can learn of its surroundings, put the same way by the kernel and by the build."""

import hashlib
import os
import stat
from collections.abc import Mapping
from pathlib import Path

ABSENT, FOLDER = "absent", "folder"
# They tell how the build was started, and differ from one command to the next.
_OF_THE_SHELL = {"_", "PWD", "OLDPWD", "SHLVL", "MAKEFLAGS", "MAKELEVEL", "MFLAGS"}


def content(path: Path) -> str:
    try:
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):
            return FOLDER if stat.S_ISDIR(mode) else "special"
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:24]
    except (OSError, ValueError):
        return ABSENT


def stamp(path: Path) -> str:
    """Changes when a file is saved, even if it is then saved back as it was."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return ABSENT
    if stat.S_ISDIR(status.st_mode):
        return FOLDER
    return f"{status.st_mtime_ns} {status.st_ctime_ns} {status.st_size} {status.st_ino}"


def listing(folder: Path) -> list[str]:
    try:
        return sorted(entry.name for entry in folder.iterdir())
    except (OSError, ValueError):
        return []


def modules(folder: Path) -> list[str]:
    """The part of a listing that matters to `import`."""
    return [
        name
        for name in listing(folder)
        if name.endswith(".py") or stamp(folder / name / "__init__.py") != ABSENT
    ]


def variable(environment: Mapping[str, str], name: str) -> str:
    """A digest, since a value may be a secret. With no name, of the whole environment."""
    names = [name] if name else sorted(environment.keys() - _OF_THE_SHELL)
    values = [(each, environment.get(each.upper() if os.name == "nt" else each)) for each in names]
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:24]
