"""The tables as plain CSV files, in one folder of the user's cache."""

import hashlib
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from pyfigs.data.columns import DETAILS
from pyfigs.data.messages import StudentsError
from pyfigs.data.places import SHIPPED
from pyfigs.data.source import students_file

DETAILS_FILE = "student-details.csv"


def folder() -> Path:
    """The folder of the files that readers download: the four tables and student-details.csv."""
    source = students_file()
    target = user_cache_path("pyfigs") / "tables" / _key(source)
    if not target.is_dir():
        _write(target, source)
    return target


def _key(source: Path | None) -> str:
    """A digest of everything that decides the folder's content."""
    digest = hashlib.sha256(source.read_bytes() if source else b"simulated")
    for path in sorted([*SHIPPED.parent.glob("*.py"), *SHIPPED.glob("*.*")]):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:20]


def _write(target: Path, source: Path | None) -> None:
    from pyfigs.data.simulation import simulate
    from pyfigs.data.summary import read_groups
    from pyfigs.data.uci import read_uci

    students = read_uci(source) if source else simulate(read_groups())
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        draft = Path(scratch) / "draft"
        draft.mkdir()
        students.to_csv(draft / "students.csv", index=False, lineterminator="\n")
        (draft / DETAILS_FILE).write_bytes(_details(source).encode())
        for path in SHIPPED.glob("*.csv"):
            shutil.copyfile(path, draft / path.name)
        try:
            draft.rename(target)
        except OSError:
            if not target.is_dir():  # otherwise another process has just written the same files
                raise


def _details(source: Path | None) -> str:
    """A source without them gives the header alone, so that the book's link to the file holds."""
    from pyfigs.data.uci import read_details

    if source:
        with suppress(StudentsError):
            return read_details(source).to_csv(index=False, lineterminator="\n")
    return ",".join(DETAILS) + "\n"
