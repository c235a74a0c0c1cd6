"""Every pair of variables on one staircase: as scatterplots, and as correlations."""

from itertools import combinations

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle

from pyfigs.figures.canvas import ACCENT, FAINT, INK, TALLEST, BookFigure, new_figure
from pyfigs.numbers import number
from pyfigs.words import name

# Both ends are light enough for dark text.
_SHADES = LinearSegmentedColormap.from_list("correlation", ["#d67fb1", "white", "#529fd4"])
_GUTTER = 0.04
_MARGIN = 0.1


def every_pair(frame: pd.DataFrame) -> BookFigure:
    """One small scatterplot for each pair, each variable spanning its own range."""
    figure, axes = _staircase(frame.columns, height=TALLEST)
    spans = ((frame - frame.min()) / (frame.max() - frame.min())).to_numpy()
    spans = _MARGIN + (1 - 2 * _MARGIN) * spans
    clouds = []
    for column, row in combinations(range(frame.shape[1]), 2):
        axes.add_patch(_cell(column, row, facecolor="none", edgecolor=FAINT, linewidth=0.6))
        cloud = np.column_stack([column + spans[:, column], row + 1 - spans[:, row]])
        # Points closer than this are one dot anyway, and all of them would be slow to draw.
        clouds.append(pd.DataFrame(cloud.round(2)).drop_duplicates())
    x, y = pd.concat(clouds).to_numpy().T
    axes.plot(x, y, "o", color=ACCENT, markersize=1, markeredgewidth=0, rasterized=True)
    return figure


def correlation_heatmap(frame: pd.DataFrame, outline: tuple[str, str] | None = None) -> BookFigure:
    """Each pair's correlation, written and shaded. `outline` names a pair to point out."""
    figure, axes = _staircase(frame.columns, height=3.6)
    correlations = frame.corr().to_numpy()
    for column, row in combinations(range(frame.shape[1]), 2):
        r = correlations[row, column]
        axes.add_patch(_cell(column, row, facecolor=_SHADES((r + 1) / 2), edgecolor=FAINT, lw=0.4))
        axes.text(column + 0.5, row + 0.5, number(r), ha="center", va="center")
    if outline:
        column, row = sorted(list(frame.columns).index(variable) for variable in outline)
        axes.add_patch(_cell(column, row, facecolor="none", edgecolor=INK, linewidth=2.6))
    return figure


def _staircase(variables: pd.Index, height: float) -> tuple[BookFigure, Axes]:
    """Cell (column, row) has its top left corner there. Each column is named on its top step."""
    figure = new_figure(height)
    axes = figure.subplots()
    count = len(variables)
    axes.set(xlim=(0, count - 1), ylim=(count, 0.55), xticks=[])
    axes.set_yticks(np.arange(1, count) + 0.5, [name(variable) for variable in variables[1:]])
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    for column, variable in enumerate(variables[:-1]):
        axes.text(column + 2 * _GUTTER, column + 1 - _GUTTER, name(variable), size=10, va="bottom")
    return figure, axes


def _cell(column: int, row: int, **style: object) -> Rectangle:
    cell = Rectangle((column + _GUTTER, row + _GUTTER), 1 - 2 * _GUTTER, 1 - 2 * _GUTTER)
    cell.set(**style)
    return cell
