"""Where the students come from: a named file, else UCI, else the simulated cohort."""

import os
from pathlib import Path

from pyfigs.data import download
from pyfigs.data.messages import in_both_languages, refusal

VARIABLE = "PYFIGS_STUDENTS"
SIMULATED = "simulated"
_LIMIT_MB = 20


def students_file() -> Path | None:
    """The real table's absolute path, or None when the students are to be simulated."""
    if not (named := _named()):
        table = download.cached_table() or download.fetch_table()
        return table if isinstance(table, Path) else None
    if named == SIMULATED:
        return None
    path = Path(named).expanduser().resolve()
    if not path.is_file():
        raise refusal(path, "no_file")
    if path.stat().st_size > _LIMIT_MB * 1_000_000:
        raise refusal(path, "too_large", limit=_LIMIT_MB)
    return path


def is_simulated() -> bool:
    return students_file() is None


def simulation_notice() -> dict[str, str]:
    """By language, that the students are simulated, and why if nobody asked for it."""
    notice = in_both_languages("simulated")
    if _named() or isinstance(failure := download.fetch_table(), Path):
        return notice
    return {code: f"{notice[code]} {why}" for code, why in in_both_languages(failure).items()}


def _named() -> str:
    # Windows keeps the quotes of `set NAME="path"` in the value.
    return os.environ.get(VARIABLE, "").strip().strip('"')
