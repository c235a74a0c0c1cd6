"""Diagrams of an idea, drawn from made-up points rather than from a table."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Arc
from numpy.typing import ArrayLike

from pyfigs.figures.biplots import draw_arrow, draw_origin
from pyfigs.figures.canvas import ACCENT, FAINT, HIGHLIGHT, INK, MUTED, BookFigure, new_figure
from pyfigs.words import word


def projection_sketch() -> BookFigure:
    """One point's score, residual and distance from the centre, as a right-angled triangle."""
    angle, score, residual = 22, 4.2, 1.75
    along = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    across = np.array([-along[1], along[0]])
    foot = score * along
    point = foot + residual * across
    figure = new_figure(2.9)
    axes = figure.subplots()
    axes.set(xlim=(-1.3, 6.3), ylim=(-0.55, 3.6), aspect="equal")
    axes.set_axis_off()
    draw_origin(axes)
    axes.axline((0, 0), tuple(along), color=ACCENT, lw=0.9)
    _join(axes, (0, 0), foot, color=ACCENT, lw=3.2)
    _join(axes, foot, point, color=HIGHLIGHT, lw=2.2)
    _join(axes, (0, 0), point, color=MUTED, lw=1.2, ls="--")
    _join(axes, *(foot + 0.24 * np.array([-along, across - along, across])), color=MUTED, lw=0.8)
    axes.add_patch(Arc((0, 0), 2, 2, theta2=angle, color=MUTED, lw=0.8))
    axes.plot([0, foot[0]], [0, foot[1]], "o", color=ACCENT)
    axes.plot(*point, "o", color=INK, markerfacecolor="white", markersize=7, mew=1.3)
    axes.text(1.1, 0.12, "θ", style="italic")
    for key, (x, y), side, colour in (
        ("centre", (-0.12, 0.12), "right", INK),
        ("point", point + np.array([0.17, 0.02]), "left", INK),
        ("projection", foot + np.array([0.1, -0.27]), "left", INK),
        ("score", 0.58 * foot - 0.34 * across, "left", ACCENT),
        ("residual", (foot + point) / 2 + 0.15 * along, "left", HIGHLIGHT),
        ("distance", 0.56 * point + 0.14 * across, "right", MUTED),
    ):
        weight = "normal" if colour == INK else "bold"
        axes.text(x, y, word(f"sketch.{key}"), ha=side, color=colour, weight=weight, size=11)
    return figure


def regression_sketch() -> BookFigure:
    """The regression line and PC1 through one standardised cloud, each with its residuals."""
    cloud = np.column_stack([range(10), [2.6, 0.2, 5.6, 1.2, 7.2, 2.2, 8.8, 3.8, 9.2, 5.8]])
    cloud = (cloud - cloud.mean(axis=0)) / cloud.std(axis=0, ddof=1)
    slope = np.corrcoef(cloud[:, 0], cloud[:, 1])[0, 1]
    first = np.linalg.svd(cloud, full_matrices=False).Vh[0]
    fitted = np.outer(cloud[:, 0], (1, slope))
    projected = np.outer(cloud @ first, first)
    figure = new_figure(3.3)
    for axes, key, feet, other in zip(
        figure.subplots(1, 2),
        ("regression", "component"),
        (fitted, projected),
        (projected, fitted),
        strict=True,
    ):
        axes.set(xlim=(-1.9, 1.9), ylim=(-1.9, 1.9), aspect="equal", xticks=[], yticks=[])
        axes.set_title(word(f"sketch.{key}"), loc="center")
        axes.set_xlabel(word(f"sketch.{key}_reading"), color=HIGHLIGHT)
        axes.spines[:].set(visible=True, color=FAINT)
        axes.axline((0, 0), tuple(other[0]), color=MUTED, lw=0.8, ls=":")
        axes.axline((0, 0), tuple(feet[0]), color=ACCENT, lw=1.8)
        for point, foot in zip(cloud, feet, strict=True):
            _join(axes, point, foot, color=HIGHLIGHT, lw=1.3, gid="residual")
        axes.plot(*cloud.T, "o", color=INK, markerfacecolor="white", markersize=5.5, mew=1.2)
    return figure


def arrow_guide() -> BookFigure:
    """The three things to read in a biplot's arrows: direction, angle and length."""
    figure = new_figure(2.35)
    direction, angle, length = figure.subplots(1, 3)
    for axes, key in ((direction, "direction"), (angle, "angle"), (length, "length")):
        axes.set(xlim=(-1.2, 1.2), ylim=(-1.2, 1.2), aspect="equal", xticks=[], yticks=[])
        axes.set_title(word(f"sketch.{key}"), loc="center")
        axes.set_xlabel(word(f"sketch.{key}_reading"), size=10)
        axes.spines[:].set(visible=True, color=FAINT)
        draw_origin(axes)

    along = np.array([0.8, 0.6])
    direction.axline((0, 0), tuple(along), color=MUTED, lw=0.6, ls=":")
    _named_arrow(direction, "A", (0.88, 0.66))
    for key, point, shift in (("high", (0.1, 0.78), 0.14), ("low", (-0.35, -0.78), -0.3)):
        _join(direction, point, (along @ point) * along, color=ACCENT, lw=0.8, ls="--")
        direction.plot(*point, "o", color=ACCENT, markersize=5)
        x, y = point
        direction.text(x, y + shift, word(f"sketch.{key}"), ha="center", size=10, color=ACCENT)

    tips = {"A": (0.88, 0.14), "B": (0.8, 0.38), "C": (-0.14, 0.88), "D": (-0.88, -0.14)}
    for letter, tip in tips.items():
        _named_arrow(angle, letter, tip)
    _named_arrow(length, "A", (0.8, 0.5))
    _named_arrow(length, "E", (-0.16, 0.22))
    return figure


def centring_sketch() -> BookFigure:
    """The best line through the origin, for one cloud before and after centring."""
    cloud = np.random.default_rng(3).multivariate_normal(
        (3.1, 3.1), [[0.5, -0.42], [-0.42, 0.5]], 70
    )
    figure = new_figure(2.9)
    panels = zip(figure.subplots(1, 2), (cloud, cloud - cloud.mean(axis=0)), strict=True)
    for (axes, points), key, low in zip(panels, ("uncentred", "centred"), (-1, -3.2), strict=True):
        best = np.linalg.svd(points, full_matrices=False).Vh[0]
        axes.set(
            xlim=(low, low + 6.4), ylim=(low, low + 6.4), aspect="equal", xticks=[0], yticks=[0]
        )
        axes.set_title(word(f"sketch.{key}"), loc="center")
        draw_origin(axes)
        axes.plot(*points.T, "o", color=MUTED, markersize=3.5, markeredgewidth=0, alpha=0.8)
        axes.axline((0, 0), tuple(best), color=ACCENT, lw=1.8)
        axes.plot(0, 0, "o", color=INK, markerfacecolor="white", mew=1.3)
    return figure


def _join(axes: Axes, *points: ArrayLike, **style: object) -> None:
    axes.plot(*np.array(points, dtype=float).T)[0].set(**style)


def _named_arrow(axes: Axes, letter: str, tip: tuple[float, float]) -> None:
    draw_arrow(axes, tip)
    x, y = np.array(tip) * (1 + 0.15 / np.hypot(*tip))
    axes.text(x, y, letter, ha="center", va="center", weight="bold")
