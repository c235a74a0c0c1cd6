"""The biplot: rows as points and variables as arrows, each on its own scale."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch
from matplotlib.ticker import MaxNLocator

from pyfigs.analysis.arrows import FIRST_PLANE, Arrows, Plane, arrow_tips, score_factors
from pyfigs.analysis.decomposition import PCA
from pyfigs.figures.canvas import (
    ACCENT,
    FAINT,
    HIGHLIGHT,
    INK,
    TALLEST,
    WIDTH,
    BookFigure,
    LocalTicks,
    new_figure,
)
from pyfigs.figures.cloud import draw_cloud
from pyfigs.figures.labels import Array, NoRoomError, PlotLabel, place_labels
from pyfigs.numbers import integer, percent
from pyfigs.words import name, word

MOST_NAMES = 100
_FEW_NAMES = 12
# Inches that the ticks and titles of the four sides take.
_FRAME = 1.05
_LEGEND = 0.25
_BACKING = {"boxstyle": "round,pad=0.08", "facecolor": "white", "alpha": 0.8, "linewidth": 0}


def biplot(
    fit: PCA,
    groups: Iterable[object] | None = None,
    *,
    components: Plane = FIRST_PLANE,
    arrows: Arrows = "unit",
    name_rows: bool = False,
    stripe: Iterable[bool] | None = None,
    stripe_label: str | None = None,
    bundle: Sequence[str] = (),
) -> BookFigure:
    """Scores on the bottom and left axes; loadings on the top and right ones.

    With `arrows="scaled"` the loadings are multiplied by √λ and the scores divided by it.
    `groups` and `stripe` have one value for each row. The rows where `stripe` is true are boxed
    and labelled: by default, as the students enrolled in no courses. The variables in `bundle`,
    whose arrows overlap, share one label.
    """
    tips = arrow_tips(fit, components, arrows)
    scores = (fit.scores * score_factors(fit, arrows))[list(components)]
    if (count := len(tips) + name_rows * len(scores)) > MOST_NAMES:
        raise NoRoomError(f"A biplot can name {MOST_NAMES} variables and rows, not {count}.")
    # One factor for both axes, or the angles would be false. Far outliers do not set it.
    radii = np.linalg.norm(scores, axis=1)
    reach = max(np.quantile(radii, 0.99), radii.max() / 2)
    stretch = float(0.9 * reach / np.linalg.norm(tips, axis=1).max())
    around = _FRAME + _LEGEND * (groups is not None)
    # Many names need more room than a slide has.
    steepest = 1 if count > _FEW_NAMES else (TALLEST - around) / (WIDTH - _FRAME)
    low, high = _limits(np.vstack([scores, tips * stretch]), steepest)

    shape = (high - low)[1] / (high - low)[0]
    figure = new_figure((WIDTH - _FRAME) * shape + around)
    axes = figure.subplots()
    axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")
    _draw_scales(axes, fit, components, arrows, stretch)
    if name_rows and groups is None:
        # The names stand for the rows; a pale dot keeps the exact place of one that had to move.
        axes.plot(*scores.to_numpy().T, "o", color=FAINT, markersize=3, zorder=1)
    else:
        draw_cloud(axes, scores, groups)
    labels = draw_arrows(axes, tips.drop(list(bundle)) * stretch)
    if len(bundle):
        longest, *_ = draw_arrows(axes, tips.loc[list(bundle)] * stretch)
        labels.append(replace(longest, text=word("biplot.bundle", count=integer(len(bundle)))))
    if stripe is not None:
        marked = np.fromiter(stripe, dtype=bool)
        if len(marked) != len(scores):
            raise ValueError(
                f"`stripe` has {len(marked)} values, but there are {len(scores)} rows."
            )
        labels += _box(axes, scores[marked], stripe_label)
    if name_rows:
        style = {"fontsize": 9, "color": ACCENT}
        labels += [PlotLabel(name(row), (x, y), style=style) for row, x, y in scores.itertuples()]
    place_labels(axes, labels)
    return figure


def draw_arrow(axes: Axes, tip: tuple[float, float], colour: str = INK) -> None:
    """An arrow from the origin."""
    head = {"arrowstyle": "-|>", "color": colour, "lw": 1.2, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", tip, (0, 0), arrowprops=head | {"mutation_scale": 9}, zorder=2.5)


def draw_arrows(axes: Axes, tips: pd.DataFrame, colour: str = INK) -> list[PlotLabel]:
    """An arrow for each variable, and the labels to give to `place_labels`."""
    style = {"fontsize": 10, "fontweight": "bold", "color": colour, "bbox": _BACKING}
    labels = []
    # The longest arrows stick out furthest, so their names choose first.
    for variable, x, y in sorted(tips.itertuples(), key=lambda row: -np.hypot(*row[1:])):
        draw_arrow(axes, (x, y), colour)
        labels.append(PlotLabel(name(variable), (x, y), tail=(0, 0), style=style))
    return labels


def draw_origin(axes: Axes) -> None:
    axes.axhline(0, color=FAINT, lw=0.7, zorder=0)
    axes.axvline(0, color=FAINT, lw=0.7, zorder=0)


def _limits(points: Array, steepest: float) -> tuple[Array, Array]:
    """Corners around the points, with a margin for names, neither too flat nor too tall."""
    low, high = points.min(axis=0), points.max(axis=0)
    width, height = high - low + 0.14 * (high - low).max()
    size = np.array([max(width, height / steepest), max(height, min(0.62, steepest) * width)])
    return (low + high - size) / 2, (low + high + size) / 2


def _draw_scales(axes: Axes, fit: PCA, components: Plane, arrows: Arrows, stretch: float) -> None:
    title = "biplot.scaled_score_axis" if arrows == "scaled" else "biplot.score_axis"
    across, upright = (
        word(title, component=name(component), share=percent(fit.pve[component]))
        for component in components
    )
    axes.set(xlabel=across, ylabel=upright)
    draw_origin(axes)
    scale = (lambda score: np.divide(score, stretch), lambda tip: np.multiply(tip, stretch))
    top, right = axes.secondary_xaxis("top", scale), axes.secondary_yaxis("right", scale)
    top.set_xlabel(word(f"biplot.{arrows}_axis", component=name(components[0])))
    right.set_ylabel(word(f"biplot.{arrows}_axis", component=name(components[1])))
    for axis in (axes.xaxis, axes.yaxis, top.xaxis, right.yaxis):
        axis.set_major_locator(MaxNLocator(9, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(LocalTicks())


def _box(axes: Axes, marked: pd.DataFrame, text: str | None) -> list[PlotLabel]:
    if marked.empty:
        return []
    pad = 0.012 * float(np.ptp(axes.get_xlim()))
    (left, bottom), (right, top) = marked.min(), marked.max()
    outline = FancyBboxPatch((left, bottom), right - left, top - bottom, f"round,pad={pad}")
    outline.set(fill=False, edgecolor=HIGHLIGHT, linewidth=1, zorder=2)
    axes.add_patch(outline)
    text = text or word("biplot.stripe", count=integer(len(marked)))
    middle = (left + right) / 2
    style = {"fontsize": 10, "color": HIGHLIGHT, "bbox": _BACKING}
    return [PlotLabel(text, (middle, bottom - pad), tail=(middle, top), style=style)]
