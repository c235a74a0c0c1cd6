"""The tables as data frames, read from the very files that readers download."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyfigs.data.export import DETAILS_FILE, folder
from pyfigs.data.messages import refusal
from pyfigs.data.places import SHIPPED
from pyfigs.data.source import VARIABLE, students_file

if TYPE_CHECKING:
    from pathlib import Path

    import pandas as pd


def students() -> pd.DataFrame:
    """4,424 students: the ACADEMIC columns and `outcome`."""
    return _read(folder() / "students.csv")


def student_details() -> pd.DataFrame:
    """Each student's `degree` code, `credited_1st` and `credited_2nd`, in the rows of `students()`.

    A StudentsError says why if the source lacks them, as the simulated cohort does.
    """
    from pyfigs.data.uci import read_details

    details = _read(folder() / DETAILS_FILE)
    if not details.empty:
        return details
    if source := students_file():
        return read_details(source)  # raises, with the fault's line and column
    raise refusal(VARIABLE, "no_details")


def attrition() -> pd.DataFrame:
    """1,470 fictional employees: the CAREER columns and `Attrition` (Yes or No)."""
    return _read(SHIPPED / "attrition.csv")


def personality() -> pd.DataFrame:
    """2,800 people's answers, from 1 to 6, to the ITEMS. Some answers are missing."""
    return _read(SHIPPED / "personality.csv")


def arrests() -> pd.DataFrame:
    """The textbook's USArrests, indexed by `State`."""
    return _read(SHIPPED / "arrests.csv").set_index("State")


def _read(path: Path) -> pd.DataFrame:
    import pandas as pd

    return pd.read_csv(path)
