"""Matrix completion: missing cells filled in by a low-rank fit (James et al., section 12.3)."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from pyfigs.analysis.arguments import require_count
from pyfigs.analysis.decomposition import standardise
from pyfigs.analysis.validation import Matrix, TableError, numeric_values, require_variation
from pyfigs.slow import remembered

_MOST_ROUNDS = 500
# In standard deviations: the filled cells have settled when none moves more than this.
_SETTLED = 1e-6


@dataclass(frozen=True, eq=False)
class Completion:
    filled: pd.DataFrame
    """The table in its original units, with the observed cells untouched."""
    missing: pd.DataFrame
    rounds: int


@dataclass(frozen=True, eq=False)
class CompletionTrials:
    """Cells hidden on purpose and guessed back; values in standard deviations from the mean."""

    cells: pd.DataFrame
    """One row per hidden cell: `run`, `row`, `column`, `true`, `guess` and the column's `mean`."""
    m: int
    unsettled: int
    """Runs whose guesses were still moving at the last round, and were taken as they stood."""

    @property
    def correlations(self) -> pd.Series:
        """Between guesses and true values, in each run."""
        runs = self.cells.groupby("run")
        return pd.Series({run: cells["guess"].corr(cells["true"]) for run, cells in runs})

    @property
    def error(self) -> float:
        """The root mean squared error of the guesses."""
        return float(np.sqrt(self.misses().pow(2).mean()))

    @property
    def error_of_means(self) -> float:
        """The same, had each cell been filled with its column's mean."""
        return float(np.sqrt(self.misses("mean").pow(2).mean()))

    def misses(self, filling: Literal["guess", "mean"] = "guess") -> pd.Series:
        """How far each guess, or the column's mean, is from the true value."""
        return (self.cells[filling] - self.cells["true"]).abs()


def complete_matrix(frame: pd.DataFrame, m: int = 1) -> Completion:
    """Fill the missing cells from m components of the table, standardised by its observed cells."""
    values = _completable(frame, m)
    filled, rounds = _fill(values, m)
    if rounds is None:
        raise TableError(
            f"With m={m} the filled cells were still moving after {_MOST_ROUNDS} rounds: the "
            "observed cells do not pin them down. Use fewer components, or drop the emptiest rows."
        )
    return Completion(pd.DataFrame(filled, frame.index, frame.columns), frame.isna(), rounds)


def completion_trials(
    frame: pd.DataFrame, m: int = 1, *, hidden: int = 20, runs: int = 100, seed: int = 0
) -> CompletionTrials:
    """Hide one cell in each of `hidden` rows of a complete table and guess them, `runs` times."""
    standardise(frame)
    _completable(frame, m)
    require_count("hidden", hidden, 2, len(frame) - 2)
    require_count("runs", runs, 1)
    return _run_trials(frame, m, hidden, runs, seed)


def _completable(frame: pd.DataFrame, m: int) -> Matrix:
    values = numeric_values(frame, allow_missing=True)
    if min(values.shape) < 2:
        raise TableError("A cell is guessed from the rest of its row: give at least two columns.")
    require_count("m", m, 1, min(values.shape) - 1)
    observed = ~np.isnan(values)
    if (scarce := observed.sum(axis=0) < 2).any():
        raise TableError(
            f"Column {frame.columns[int(scarce.argmax())]!r} has fewer than two values. "
            "Leave it out."
        )
    if (scarce := observed.sum(axis=1) < m).any():
        raise TableError(
            f"{scarce.sum()} row(s) have fewer than the {m} value(s) that m={m} needs, the first "
            f"being row {frame.index[int(scarce.argmax())]}. "
            f"Drop them with frame.dropna(thresh={m})."
        )
    require_variation(frame, np.nanmin(values, axis=0) == np.nanmax(values, axis=0))
    return values


def _fill(values: Matrix, m: int) -> tuple[Matrix, int | None]:
    """The filled values, and the rounds that they took to settle, if they did."""
    missing = np.isnan(values)
    means, deviations = np.nanmean(values, axis=0), np.nanstd(values, axis=0, ddof=1)
    table = np.where(missing, 0.0, (values - means) / deviations)
    settled = None
    for rounds in range(1, _MOST_ROUNDS + 1):
        left, sizes, right = np.linalg.svd(table, full_matrices=False)
        guesses = (left[:, :m] * sizes[:m] @ right[:m])[missing]
        change = np.abs(guesses - table[missing]).max(initial=0)
        table[missing] = guesses
        if change < _SETTLED:
            settled = rounds
            break
    return np.where(missing, table * deviations + means, values), settled


@remembered
def _run_trials(frame: pd.DataFrame, m: int, hidden: int, runs: int, seed: int) -> CompletionTrials:
    random = np.random.default_rng(seed)
    truth = standardise(frame).to_numpy()
    tried, unsettled = [], 0
    for run in range(runs):
        rows = random.choice(len(truth), hidden, replace=False)
        columns = random.integers(truth.shape[1], size=hidden)
        holed = truth.copy()
        holed[rows, columns] = np.nan
        filled, rounds = _fill(_completable(pd.DataFrame(holed, frame.index, frame.columns), m), m)
        unsettled += rounds is None
        cells = {
            "run": run,
            "row": frame.index[rows],
            "column": frame.columns[columns],
            "true": truth[rows, columns],
            "guess": filled[rows, columns],
            "mean": np.nanmean(holed, axis=0)[columns],
        }
        tried.append(pd.DataFrame(cells))
    return CompletionTrials(pd.concat(tried, ignore_index=True), m, unsettled)
