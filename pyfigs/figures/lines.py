"""Two variables and a line through them. Each figure takes the PCA of the pair."""

from collections.abc import Iterable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator

from pyfigs.analysis import line
from pyfigs.analysis.decomposition import PCA
from pyfigs.figures.biplots import draw_origin
from pyfigs.figures.canvas import ACCENT, HIGHLIGHT, INK, MUTED, TALLEST, BookFigure, new_figure
from pyfigs.figures.cloud import draw_cloud
from pyfigs.numbers import degrees, number
from pyfigs.words import name, word

# In the variables' own units: under a half, so that a point stays nearest its true whole number.
JITTER = 0.38
SHOWN = 70


def pair_cloud(fit: PCA, groups: Iterable[object] | None = None) -> BookFigure:
    """The jittered rows of two whole-number variables, with both components drawn through them."""
    points = line.project(fit, 0).points
    jitter = np.random.default_rng(0).uniform(-JITTER, JITTER, points.shape) / fit.scales.to_numpy()
    figure = new_figure(TALLEST)
    axes = figure.subplots()
    draw_origin(axes)
    draw_cloud(axes, points + jitter, groups)
    for component in ("PC1", "PC2"):
        ends = np.outer(fit.scores[component].agg(["min", "max"]), fit.loadings[component])
        axes.plot(*ends.T, color=INK, lw=1.6 if component == "PC1" else 1.2)
        top = ends[ends[:, 1].argmax()]
        offset = 13 * top / np.linalg.norm(top)
        axes.annotate(
            component, top, offset, textcoords="offset points", ha="center", va="center", weight=700
        )
    across, upright = (word("line.standardised", name=name(v)) for v in fit.loadings.index)
    axes.set(xlabel=across, ylabel=upright, aspect="equal")
    axes.margins(0.05, 0.09)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(6, integer=True))
    return figure


def turning_line(fit: PCA, angles: Sequence[float] = (135, 0, 45)) -> BookFigure:
    """A sample of rows dropped on to a line at each angle, over the whole table's variances."""
    figure = new_figure(2.75)
    panels = figure.subplots(2, len(angles), height_ratios=[2.7, 1], squeeze=False)
    for (cloud, bar), angle in zip(panels.T, angles, strict=True):
        projection = line.project(fit, angle)
        _draw_projection(cloud, projection)
        cloud.set_title(word("line.at", angle=degrees(angle, 0)), loc="center")
        _draw_split(bar, projection)
    return figure


def variance_by_angle(fit: PCA) -> BookFigure:
    """The variance kept and lost as the line turns, and their constant total."""
    sweep = line.variance_by_angle(fit)
    total = fit.eigenvalues.sum()
    figure = new_figure(3.1)
    axes = figure.subplots()
    axes.plot(sweep["kept"], color=ACCENT, lw=2.2, label=word("line.kept"))
    axes.plot(sweep["lost"], color=HIGHLIGHT, lw=1.5, ls="--", label=word("line.lost"))
    axes.axhline(total, color=MUTED, lw=1, ls=":", label=word("line.total"))
    for component, angle in (("PC1", sweep["kept"].argmax()), ("PC2", sweep["kept"].argmin())):
        kept = sweep["kept"].iloc[angle]
        axes.plot(angle, kept, "o", color=ACCENT)
        axes.annotate(
            f"{component}: {number(kept)}",
            (float(angle), kept),
            (0, -26 if component == "PC1" else 18),
            textcoords="offset points",
            ha="center",
            color=ACCENT,
            weight=700,
        )
    ticks = range(0, 181, 45)
    axes.set_xticks(ticks, [degrees(tick, 0) for tick in ticks])
    axes.set(xlim=(0, 180), ylim=(0, 1.04 * total))
    axes.set(xlabel=word("line.angle"), ylabel=word("line.variance"))
    axes.locator_params("y", nbins=5)
    figure.legend(loc="outside upper center", ncols=3)
    return figure


def _draw_projection(axes: Axes, projection: line.Projection) -> None:
    # Far rows would shrink the rest to a speck in so small a panel.
    radii = np.linalg.norm(projection.points, axis=1)
    reach = np.quantile(radii, 0.97)
    shown = np.random.default_rng(0).permutation(np.flatnonzero(radii <= reach))[:SHOWN]
    points, feet = projection.points[shown], projection.feet[shown]
    drops = list(np.stack([points, feet], axis=1))
    axes.add_collection(LineCollection(drops, colors=HIGHLIGHT, linewidths=0.6, zorder=1))
    axes.plot(*np.outer([-2 * reach, 2 * reach], projection.direction).T, color=ACCENT, lw=1)
    axes.plot(*points.T, "o", color=INK, markerfacecolor="white", markersize=3.2, mew=0.7)
    axes.plot(*feet.T, "o", color=ACCENT, markersize=2.4)
    limits = (-1.08 * np.abs(points).max(), 1.08 * np.abs(points).max())
    axes.set(xlim=limits, ylim=limits, aspect="equal", xticks=[], yticks=[])
    axes.spines[:].set(visible=True, alpha=0.4)


def _draw_split(axes: Axes, projection: line.Projection) -> None:
    total = projection.kept + projection.lost
    parts = (("kept", projection.kept, ACCENT), ("lost", projection.lost, HIGHLIGHT))
    for row, (part, variance, colour) in enumerate(parts):
        axes.barh(row, total, height=0.34, color=colour, alpha=0.14)
        axes.barh(row, variance, height=0.34, color=colour)
        axes.text(0, row - 0.3, f"{word(f'line.{part}')}: {number(variance)}", size=10)
    axes.set(xlim=(0, total), ylim=(1.25, -0.75))
    axes.set_axis_off()
