"""What a table must be before it is analysed. Nothing is dropped or converted silently."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Matrix = NDArray[np.float64]


class TableError(ValueError):
    """The table cannot be analysed as it is; the message names the column and the remedy."""


def numeric_values(frame: pd.DataFrame, *, allow_missing: bool = False) -> Matrix:
    """The table's values as floats, possibly sharing its memory."""
    _require_shape(frame)
    _require_numbers(frame)
    values = frame.to_numpy(dtype=np.float64, na_value=np.nan)
    with np.errstate(invalid="ignore", over="ignore"):
        suspects = np.flatnonzero(~np.isfinite(values.sum(axis=0)))
    faults = []
    for position in suspects.tolist():
        column = frame.columns[position]
        missing, infinite = np.isnan(values[:, position]), np.isinf(values[:, position])
        if missing.any() and not allow_missing:
            faults.append(
                f"Column {column!r} has {missing.sum()} missing value(s), the first in row "
                f"{frame.index[int(missing.argmax())]}. Drop those rows with frame.dropna(), "
                "or fill them in."
            )
        if infinite.any():
            faults.append(
                f"Column {column!r} has {infinite.sum()} infinite value(s), the first in row "
                f"{frame.index[int(infinite.argmax())]}. Correct them (a division by zero?), "
                "or drop those rows."
            )
    _refuse(faults)
    return values


def require_variation(frame: pd.DataFrame, constant: NDArray[np.bool_]) -> None:
    _refuse(
        [
            f"Column {column!r} is constant, so it cannot be standardised. "
            f"Leave it out with frame.drop(columns={column!r})."
            for column in frame.columns[constant]
        ]
    )


def _require_shape(frame: pd.DataFrame) -> None:
    if not isinstance(frame, pd.DataFrame):
        raise TypeError(
            f"Expected a pandas DataFrame, not {type(frame).__name__}. "
            "Wrap it with pandas.DataFrame(...)."
        )
    if frame.shape[1] == 0:
        raise TableError("The table has no columns. Choose at least one numeric column.")
    if len(frame) < 2:
        raise TableError(
            f"The table has {len(frame)} row(s), and a variance needs at least two rows. "
            "Check that a filter or dropna() has not emptied it."
        )
    _refuse(
        [
            f"Column {column!r} appears more than once. Rename or drop the copy."
            for column in frame.columns[frame.columns.duplicated()].unique()
        ]
    )


def _require_numbers(frame: pd.DataFrame) -> None:
    _refuse(
        [
            _not_numeric(column, frame[column])
            for column, dtype in zip(frame.columns, frame.dtypes, strict=True)
            if dtype.kind not in "biuf"
        ]
    )


def _not_numeric(column: object, values: pd.Series) -> str:
    texts = values.dropna().astype(str)
    unreadable = texts[pd.to_numeric(texts, errors="coerce").isna()]
    if unreadable.empty:
        return (
            f"Column {column!r} is stored as {values.dtype}, not as numbers. "
            "Convert it with pandas.to_numeric, or leave it out."
        )
    if unreadable.str.fullmatch(r"\s*[-+]?[\d.]*,\d+\s*").all():
        return (
            f"Column {column!r} holds text such as {unreadable.iloc[0]!r}, which looks like a "
            "number with a decimal comma. Read the file with pandas.read_csv(..., decimal=',')."
        )
    return (
        f"Column {column!r} holds text such as {unreadable.iloc[0]!r}, not numbers. "
        f"Correct those values, or leave it out with frame.drop(columns={column!r})."
    )


def _refuse(faults: list[str], shown: int = 10) -> None:
    if faults:
        more = [f"And {len(faults) - shown} more like these."] if len(faults) > shown else []
        raise TableError("\n".join(faults[:shown] + more))
