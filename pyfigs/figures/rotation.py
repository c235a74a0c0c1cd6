"""Loadings before and after varimax: as points in a plane, and as a heatmap."""

from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.colors import LinearSegmentedColormap

from pyfigs.analysis.rotation import Rotation
from pyfigs.figures.canvas import (
    ACCENT,
    FAINT,
    HIGHLIGHT,
    INK,
    OTHER_STYLES,
    BookFigure,
    new_figure,
)
from pyfigs.numbers import number
from pyfigs.words import name, word

_SHADES = LinearSegmentedColormap.from_list("loading", [HIGHLIGHT, "white", ACCENT])


def rotation_plane(rotation: Rotation, groups: pd.Series) -> BookFigure:
    """Two components' loadings, with a style for each group of variables."""
    if rotation.turn.shape != (2, 2):
        raise ValueError("A plane shows two components: pass varimax(fit, 2).")
    figure = new_figure(height=3.2)
    before, after = figure.subplots(1, 2)
    _points(before, rotation.unrotated, groups, word("questionnaire.before"))
    # Sorting and signing may have mirrored the plane; swapping the axes shows a plain turn again.
    mirrored = np.linalg.det(rotation.turn) < 0
    turned = rotation.loadings.iloc[:, ::-1] if mirrored else rotation.loadings
    _points(after, turned, groups, word("questionnaire.after"))
    for component, (x, y) in rotation.turn.items():
        before.plot([0, x], [0, y], color=HIGHLIGHT, linestyle="--", linewidth=1, zorder=1)
        before.text(1.1 * x, 1.1 * y, str(component), color=HIGHLIGHT, ha="center", va="center")
    after.plot([1, 0, 0], [0, 0, 1], color=HIGHLIGHT, linestyle="--", linewidth=1, zorder=1)
    for axes in (before, after):
        # The same scale in both panels, each centred on its own points and axes.
        x, y = axes.dataLim.get_points().mean(axis=0)
        reach = 0.5 * max(*before.dataLim.size, *after.dataLim.size) + 0.18
        axes.set(xlim=(x - reach, x + reach), ylim=(y - reach, y + reach), aspect="equal")
    # Left to find the labels itself, matplotlib skips those that start with an underscore.
    names = [name(group) for group in groups.unique()]
    figure.legend(after.collections, names, loc="outside lower center", ncols=3)
    return figure


def rotation_heatmap(rotation: Rotation, salient: float = 0.4) -> BookFigure:
    """Every loading as a colour; those of `salient` size or more also as a number."""
    figure = new_figure(height=1 + 0.19 * max(len(rotation.loadings), 8))
    before, after = figure.subplots(1, 2)
    _cells(before, rotation.unrotated, salient, word("questionnaire.before"))
    mesh = _cells(after, rotation.loadings, salient, word("questionnaire.after"))
    bar = figure.colorbar(mesh, ax=after, shrink=0.5, ticks=[-1, -0.5, 0, 0.5, 1])
    bar.set_label(word("questionnaire.correlation"))
    return figure


def _points(axes: Axes, loadings: pd.DataFrame, groups: pd.Series, title: str) -> None:
    axes.axhline(0, color=FAINT, linewidth=0.8, zorder=0)
    axes.axvline(0, color=FAINT, linewidth=0.8, zorder=0)
    for group, style in zip(groups.unique(), cycle(OTHER_STYLES)):
        x, y = loadings[groups == group].to_numpy().T
        axes.scatter(x, y, 42, style.colour, marker=style.marker, edgecolors="white")
    horizontal, vertical = loadings.columns
    ticks = [-1, -0.5, 0, 0.5, 1]
    axes.set(xticks=ticks, yticks=ticks, xlabel=horizontal, ylabel=vertical, title=title)


def _cells(axes: Axes, loadings: pd.DataFrame, salient: float, title: str) -> QuadMesh:
    values = loadings.to_numpy()
    mesh = axes.pcolormesh(values, cmap=_SHADES, vmin=-1, vmax=1, edgecolors="white", linewidth=0.4)
    for row, column in np.argwhere(np.abs(values) >= salient):
        value = values[row, column]
        colour = "white" if abs(value) > 0.75 else INK
        centred = {"ha": "center", "va": "center_baseline"}
        axes.text(column + 0.5, row + 0.5, number(value), centred, color=colour, fontsize=10)
    axes.set_xticks(np.arange(values.shape[1]) + 0.5, loadings.columns)
    axes.set_yticks(np.arange(len(values)) + 0.5, [name(row) for row in loadings.index])
    axes.set(ylim=(len(values), 0), title=title, frame_on=False)
    axes.tick_params(length=0, labeltop=True)
    return mesh
