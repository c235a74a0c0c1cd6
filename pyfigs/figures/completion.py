"""Matrix completion: how one cell is guessed, and how good many guesses are."""

import math

from pyfigs.analysis.completion import Completion, CompletionTrials
from pyfigs.figures.canvas import ACCENT, FAINT, HIGHLIGHT, INK, MUTED, BookFigure, new_figure
from pyfigs.numbers import number
from pyfigs.words import name, word


def completion_line(completion: Completion, truth: float) -> BookFigure:
    """Two columns, with one cell missing from the second: its mean, its guess and its truth."""
    if completion.missing.sum().tolist() != [0, 1]:
        raise ValueError("This figure needs two columns, with one missing cell in the second.")
    across, up = completion.filled.columns
    is_holed = completion.missing[up]
    others = completion.filled[~is_holed]
    x, guess = completion.filled[is_holed].iloc[0]
    centre = (completion.filled[across].mean(), others[up].mean())
    figure = new_figure(height=3.4)
    axes = figure.subplots()
    axes.scatter(others[across], others[up], 16, FAINT)
    axes.axline(centre, (x, guess), color=ACCENT, linewidth=1.2)
    axes.axvline(x, color=MUTED, linestyle=":", linewidth=1)
    for y, key, marker, colour in (
        (truth, "truth", "o", INK),
        (guess, "guess", "D", ACCENT),
        (centre[1], "mean", "s", HIGHLIGHT),
    ):
        axes.plot(x, y, marker, color=colour, markersize=7, label=word(f"arrests.{key}"))
    axes.legend(loc="upper left", title=name(is_holed.idxmax()), alignment="left")
    axes.set(xlabel=name(across), ylabel=name(up))
    return figure


def completion_guesses(trials: CompletionTrials) -> BookFigure:
    """Each cell's mean guess and range against its true value; the best guessed column first."""
    columns = dict(iter(trials.cells.groupby("column")))
    fits = {column: cells["guess"].corr(cells["true"]) for column, cells in columns.items()}
    rows = math.ceil(len(columns) / 2)
    figure = new_figure(height=0.6 + 1.6 * rows)
    panels = figure.subplots(rows, 2, sharex=True, sharey=True).ravel()
    for axes, column in zip(panels, sorted(fits, key=lambda key: -fits[key]), strict=False):
        cells = columns[column]
        axes.axline((0, 0), slope=1, color=MUTED, linestyle="--", linewidth=0.8)
        guesses, truth = cells.groupby("row")["guess"], cells.groupby("row")["true"].first()
        axes.vlines(truth, guesses.min(), guesses.max(), FAINT, linewidth=1)
        axes.plot(truth, guesses.mean(), "o", color=ACCENT, markersize=3)
        axes.set_title(f"{name(column)}: r = {number(fits[column])}")
    for spare in panels[len(columns) :]:
        spare.set_axis_off()
    figure.supxlabel(word("arrests.true_axis"), fontsize="medium")
    figure.supylabel(word("arrests.guess_axis"), fontsize="medium")
    return figure
