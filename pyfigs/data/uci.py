"""Reads the students table in either of UCI's layouts, or as a spreadsheet saves it again."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from pyfigs.data.columns import GRADES, OUTCOMES
from pyfigs.data.messages import refusal

STUDENTS = 4424

Columns = dict[str, tuple[str, int, int]]
"""UCI's name → the book's name, the lowest possible value and the highest."""

_NUMBERS: Columns = {
    "Admission grade": ("admission_grade", 0, 200),
    "Age at enrollment": ("age", 10, 120),
    **{
        f"Curricular units {term} sem ({measure})": (f"{measure}_{term}", 0, highest)
        for term in ("1st", "2nd")
        for measure, highest in (("enrolled", 60), ("approved", 60), ("grade", 20))
    },
}
_DETAILS: Columns = {
    "Course": ("degree", 33, 9991),
    **{
        f"Curricular units {term} sem (credited)": (f"credited_{term}", 0, 60)
        for term in ("1st", "2nd")
    },
}
_TARGET = "Target"
# A point or comma is a decimal mark: only degree codes reach 1,000, and 9.500 is out of range.
_NUMBER = re.compile(r"\d+([.,]\d+)?([eE][-+]?\d+)?")

Row = tuple[str, list[str]]
"""A row's place, as path:line, and its fields."""


def read_uci(path: Path) -> pd.DataFrame:
    """The ACADEMIC columns and `outcome`, or a StudentsError at the first fault."""
    return pd.DataFrame(
        _numbers(place, fields, _NUMBERS) | {"outcome": _outcome(place, fields[_TARGET])}
        for place, fields in _students(path, [*_NUMBERS, _TARGET])
    )


def read_details(path: Path) -> pd.DataFrame:
    """The DETAILS columns, or a StudentsError at the first fault."""
    return pd.DataFrame(
        _numbers(place, fields, _DETAILS) for place, fields in _students(path, [*_DETAILS])
    )


def _students(path: Path, wanted: list[str]) -> Iterator[tuple[str, dict[str, str]]]:
    """Each student's place, and their text in each wanted column."""
    (place, header), *rows = _rows(path) or [(f"{path}:1", [])]
    positions = _positions(place, header, wanted)
    for place, fields in rows:
        if len(fields) != len(header):
            raise refusal(place, "ragged_row", found=len(fields), expected=len(header))
        yield place, {column: fields[position] for column, position in positions.items()}
    if len(rows) != STUDENTS:
        raise refusal(path, "wrong_length", found=len(rows), expected=STUDENTS)


def _rows(path: Path) -> list[Row]:
    """The rows that hold anything. The csv module, unlike pandas, knows each row's line."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise refusal(path, "not_text") from None
    separator = max(";,\t", key=text.lstrip().partition("\n")[0].count)
    reader = csv.reader(io.StringIO(text), delimiter=separator, strict=True)
    rows, line = [], 1
    try:
        for fields in reader:
            if "".join(fields).strip():
                rows.append((f"{path}:{line}", [field.strip() for field in fields]))
            line = reader.line_num + 1
    except csv.Error:
        raise refusal(f"{path}:{line}", "bad_quotes") from None
    return rows


def _positions(place: str, header: list[str], wanted: list[str]) -> dict[str, int]:
    found = [" ".join(name.casefold().split()) for name in header]
    if missing := [column for column in wanted if column.casefold() not in found]:
        raise refusal(place, "missing_columns", columns=", ".join(missing))
    for column in wanted:
        if found.count(column.casefold()) > 1:
            raise refusal(place, "repeated_column", column=column)
    return {column: found.index(column.casefold()) for column in wanted}


def _numbers(place: str, fields: dict[str, str], columns: Columns) -> dict[str, object]:
    return {
        book_name: _number(place, column, fields[column], book_name, low, high)
        for column, (book_name, low, high) in columns.items()
    }


def _number(place: str, column: str, text: str, book_name: str, low: int, high: int) -> float:
    if _NUMBER.fullmatch(text) and low <= (value := float(text.replace(",", "."))) <= high:
        if book_name in GRADES:
            return value
        if value.is_integer():
            return int(value)
    key = "bad_grade" if book_name in GRADES else "bad_count"
    raise refusal(place, key, column=column, value=_shown(text), low=low, high=high)


def _outcome(place: str, text: str) -> str:
    if text.capitalize() not in OUTCOMES:
        raise refusal(place, "bad_outcome", value=_shown(text))
    return text.capitalize()


def _shown(text: str) -> str:
    """Short, and with line breaks and control characters spelled out."""
    return repr(text[:40])[1:-1]
