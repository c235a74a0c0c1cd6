"""Name points and arrows so that none overlaps another or leaves the axes.

Each name takes the cheapest free spot: on its point or just past its arrow's tip, and off the
arrows. Staying inside and apart is a condition, never a cost, so it always holds.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text
from numpy.typing import NDArray

from pyfigs.figures.canvas import BookFigure

Array = NDArray[np.float64]

# Lengths are in typographic points, and so are the costs: a penalty is the detour that avoids it.
PADDING = 1.2
GAPS = np.array([2.0, 5, 9, 14, 20, 28, 38])
GRID_STEP = 7.0
LEADER_FROM = 3.0
WRONG_SIDE_COST = 16.0
CROSSED_LINE_COST = 25.0
COVERED_TIP_COST = 45.0
PASSES = 4
SHORTLIST = 60

_TURN = np.linspace(0, 2 * np.pi, 24, endpoint=False)
_SIDES = np.column_stack([np.cos(_TURN), np.sin(_TURN)])


class NoRoomError(ValueError):
    """The names cannot all be shown apart in axes of this size."""


@dataclass(frozen=True)
class PlotLabel:
    """A name to write on the point `at`, in data units, or past it, coming from `tail`."""

    text: str
    at: tuple[float, float]
    tail: tuple[float, float] | None = None
    style: dict[str, Any] = field(default_factory=dict)


def place_labels(axes: Axes, labels: Sequence[PlotLabel]) -> list[Text]:
    """Write the labels, earlier ones choosing first. Call it last: it freezes the layout."""
    figure = axes.get_figure(root=True)
    assert isinstance(figure, BookFigure)
    figure.localise_ticks()
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    per_pixel = 72 / figure.dpi

    def in_points(places: Sequence[tuple[float, float]]) -> Array:
        return np.asarray(axes.transData.transform(places) * per_pixel, dtype=float)

    def in_data(place: Array) -> Array:
        return np.asarray(axes.transData.inverted().transform(place / per_pixel), dtype=float)

    texts = [
        axes.text(*label.at, label.text, ha="center", va="center", **label.style)
        for label in labels
    ]
    halves = np.array([text.get_window_extent().size for text in texts]) * per_pixel / 2 + PADDING
    anchors = in_points([label.at for label in labels])
    tails = in_points([label.tail or label.at for label in labels])
    centres = _arrange(anchors, tails, halves, axes.bbox.get_points() * per_pixel)

    for text, anchor, centre, half in zip(texts, anchors, centres, halves, strict=True):
        x, y = in_data(centre)
        text.set_position((x, y))
        edge = np.clip(anchor, centre - half, centre + half)
        if np.linalg.norm(edge - anchor) > LEADER_FROM:
            leader = np.column_stack([in_data(anchor), in_data(edge)])
            axes.plot(*leader, color=text.get_color(), lw=0.5, zorder=4, scalex=False, scaley=False)
    return texts


def _arrange(anchors: Array, tails: Array, halves: Array, frame: Array) -> Array:
    """The centre of each label. Later passes let a label move now that it sees all the others."""
    lines = _along(tails, anchors, 40)[(tails != anchors).any(axis=1)]
    options = [
        _options(anchor, tail, half, frame, lines)
        for anchor, tail, half in zip(anchors, tails, halves, strict=True)
    ]
    centres = np.full_like(anchors, np.inf)
    for _ in range(PASSES):
        before = centres.copy()
        for index, (spots, costs) in enumerate(options):
            centres[index] = np.inf
            taken = _inside(spots, centres, halves + halves[index]).any(axis=1)
            best = np.flatnonzero(~taken)[:SHORTLIST]
            if not best.size:
                raise NoRoomError(
                    f"There is no room for {len(anchors)} names in this figure: "
                    "name fewer variables or rows, or shorten the names."
                )
            tangles = _tangles(spots[best], index, anchors, centres, halves)
            centres[index] = spots[best[(costs[best] + CROSSED_LINE_COST * tangles).argmin()]]
        if np.array_equal(before, centres):
            break
    return centres


def _tangles(spots: Array, index: int, anchors: Array, centres: Array, halves: Array) -> Array:
    """For each spot, how many labels its leader line would cross, plus 1 if it covers a leader."""
    placed = np.isfinite(centres[:, 0])
    others = _leaders(anchors[placed], centres[placed], halves[placed]).reshape(-1, 2)
    own = _leaders(np.broadcast_to(anchors[index], spots.shape), spots, halves[index])
    crossed = _inside(own.reshape(-1, 2), centres, halves).reshape(len(spots), -1, len(centres))
    covers = _inside(spots, others, halves[index]).any(axis=1)
    return np.asarray(crossed.any(axis=1).sum(axis=1) + covers, dtype=float)


def _leaders(anchors: Array, centres: Array, halves: Array) -> Array:
    """Points along the line from each anchor to the nearest edge of its label."""
    return _along(anchors, np.clip(anchors, centres - halves, centres + halves), 7)


def _options(
    anchor: Array, tail: Array, half: Array, frame: Array, lines: Array
) -> tuple[Array, Array]:
    """Every centre at which one label fits in the frame, and its cost, cheapest first."""
    low, high = frame[0] + half, frame[1] - half
    if (low > high).any():
        return np.empty((0, 2)), np.empty(0)
    touching = _SIDES / np.abs(_SIDES / half).max(axis=1, keepdims=True)
    offsets = touching + GAPS[:, None, None] * _SIDES
    is_arrow = (anchor != tail).any()
    if not is_arrow:
        offsets = np.vstack([np.linspace(0 * touching, touching, 5), offsets])
    near = np.clip(anchor + offsets.reshape(-1, 2), low, high)
    offsets = near - anchor
    cost = np.linalg.norm(np.maximum(np.abs(offsets) - half, 0), axis=1)
    if is_arrow:
        turn = np.arctan2(*offsets.T) - np.arctan2(*(anchor - tail))
        cost += WRONG_SIDE_COST * (1 - np.cos(turn))
    else:
        cost += np.linalg.norm(offsets, axis=1) / 2
    cost += COVERED_TIP_COST * _inside(near, lines[:, -1], half + 0.5).sum(axis=1)
    for line in lines:
        cost += CROSSED_LINE_COST * _inside(near, line, half).any(axis=1)

    # When every nearby spot is taken, anywhere will do: a leader line points back.
    ticks = [np.arange(start, stop, GRID_STEP) for start, stop in zip(low, high, strict=True)]
    far = np.stack(np.meshgrid(*ticks), axis=-1).reshape(-1, 2)
    cost = np.concatenate([cost, cost.max() + np.linalg.norm(far - anchor, axis=1)])
    order = cost.argsort(kind="stable")
    return np.vstack([near, far])[order], cost[order]


def _inside(centres: Array, points: Array, reach: Array) -> NDArray[np.bool_]:
    """For each centre and point, whether the point is within `reach` of it both ways."""
    across = np.abs(centres[:, :1] - points[:, 0]) < reach[..., 0]
    upright = np.abs(centres[:, 1:] - points[:, 1]) < reach[..., 1]
    return np.asarray(across & upright)


def _along(starts: Array, ends: Array, count: int) -> Array:
    return np.linspace(starts, ends, count, axis=1)
