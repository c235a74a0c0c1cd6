"""Maps made by PCA, t-SNE and UMAP. Their axes mean little, so none has ticks."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from pyfigs.analysis.decomposition import PCA
from pyfigs.analysis.embeddings import Embedding
from pyfigs.analysis.fidelity import HEAVY_LOAD, RECORD_KINDS
from pyfigs.analysis.map_grid import PERPLEXITIES, Grid
from pyfigs.figures.canvas import (
    FAINT,
    HIGHLIGHT,
    INK,
    MUTED,
    TALLEST,
    BookFigure,
    group_styles,
    new_figure,
)
from pyfigs.words import name, word

_CIRCLE = {"boxstyle": "circle,pad=0.15", "facecolor": "white", "edgecolor": INK}
# A group of this many points is wide enough to carry its letter without being hidden by it.
_CROWD = 800
_SMALLEST_MARK = 2.5


def folded_spiral(fit: PCA) -> BookFigure:
    """Points in order along a curve, and their PC1 scores: three stretches share each score."""
    points = (fit.scores @ fit.loadings.T).to_numpy()
    order, scores = np.linspace(0, 1, len(points)), fit.scores["PC1"].to_numpy()
    figure = new_figure(height=2.7)
    shape, folded = figure.subplots(1, 2)
    direction = tuple(fit.loadings["PC1"])
    shape.axline((0, 0), direction, color=INK, linewidth=1)
    tip = 0.6 * scores.min() * np.array(direction)
    shape.annotate("PC1", tip, (0, 4), textcoords="offset points", ha="center")
    folded.axhline(0, color=HIGHLIGHT, linewidth=1, linestyle="--")
    crossings = np.flatnonzero(np.diff(np.sign(scores)))
    for row in crossings:
        shape.plot(*np.transpose([points[row], (0, 0)]), color=HIGHLIGHT, lw=1, linestyle="--")
    shape.plot(0, 0, "o", color=HIGHLIGHT, markersize=6, zorder=3)
    for axes, across, up in ((shape, *points.T), (folded, order, scores)):
        axes.scatter(across, up, c=order, s=12, cmap="viridis", vmax=1.1, linewidths=0)
        for letter, row in zip("ABCDEF", crossings, strict=False):
            axes.text(across[row], up[row], letter, ha="center", va="center", bbox=_CIRCLE)
    shape.set_aspect("equal")
    shape.margins(0.08)
    shape.set_axis_off()
    folded.set(xlabel=word("maps.along"), ylabel=word("maps.score"), xticks=[])
    return figure


def maps_compared(
    embeddings: Mapping[str, Embedding], groups: pd.Series, single_out: object
) -> BookFigure:
    """Maps of the same rows side by side, and again below with all but one group faded."""
    figure = new_figure(height=TALLEST)
    above, below = figure.subplots(2, len(embeddings), squeeze=False)
    for whole, part, (title, embedding) in zip(above, below, embeddings.items(), strict=True):
        _draw_map(whole, embedding, groups)
        whole.set_title(title)
        _draw_map(part, embedding, groups, single_out)
    above[0].set_ylabel(word("maps.everyone"))
    below[0].set_ylabel(name(single_out))
    _legend(figure, groups, name)
    return figure


def islands(embeddings: Mapping[str, Embedding], kinds: pd.Series) -> BookFigure:
    """Maps of the students, marked by the kind of record that each has."""
    letter_of = dict(zip(RECORD_KINDS, "ABCDE", strict=True))
    keys: dict[object, str] = {
        letter: f"{letter}: {word(f'maps.{kind}', most=HEAVY_LOAD - 1, least=HEAVY_LOAD)}"
        for kind, letter in letter_of.items()
    }
    letters = kinds.map(letter_of)
    figure = _side_by_side(embeddings, letters, height=TALLEST)
    _legend(figure, letters, keys.__getitem__)
    return figure


def distorted_groups(truth: Embedding, embeddings: Mapping[str, Embedding]) -> BookFigure:
    """Made-up groups, named by the index, as they are and as each map draws them."""
    panels = {word("maps.truth"): truth, **embeddings}
    return _side_by_side(panels, truth.points.index.to_series(), height=2.2)


def perplexity_grid(grid: Grid, perplexities: Sequence[int] = (2, 30, 100)) -> BookFigure:
    """From `tsne_grid`: a row for the students and one for noise, at the first seed."""
    figure = new_figure(height=TALLEST)
    panels = figure.subplots(2, len(perplexities), squeeze=False)
    for row, table, settings in zip(panels, ("students", "noise"), grid, strict=True):
        row[0].set_ylabel(word(f"maps.{table}"))
        for axes, perplexity in zip(row, perplexities, strict=True):
            _draw_map(axes, settings[PERPLEXITIES.index(perplexity)][0], None)
    for axes, perplexity in zip(panels[0], perplexities, strict=True):
        axes.set_title(word("maps.perplexity", value=perplexity))
    return figure


def _side_by_side(
    embeddings: Mapping[str, Embedding], groups: pd.Series, height: float
) -> BookFigure:
    figure = new_figure(height=height)
    panels = figure.subplots(1, len(embeddings), squeeze=False)[0]
    for axes, (title, embedding) in zip(panels, embeddings.items(), strict=True):
        _draw_map(axes, embedding, groups)
        axes.set_title(title)
        _letter_groups(axes, embedding, groups)
    return figure


def _letter_groups(axes: Axes, embedding: Embedding, groups: pd.Series) -> None:
    """Write each group's name on it or above it: such small marks cannot be told apart in grey."""
    for group, points in embedding.points.groupby(groups.to_numpy()):
        x, y = points.median()
        if len(points) >= _CROWD:
            axes.text(x, y, str(group), ha="center", va="center", bbox=_CIRCLE)
        else:
            top = points.y[(points.x - x).abs() <= points.x.std()].quantile(0.99)
            axes.annotate(str(group), (x, top), (0, 4), textcoords="offset points", ha="center")
    axes.margins(0.1, 0.19)


def _draw_map(
    axes: Axes, embedding: Embedding, groups: pd.Series | None, single_out: object = None
) -> None:
    x, y = embedding.points.to_numpy().T
    size = float(np.clip(6000 / len(x), _SMALLEST_MARK, 7))
    if groups is None:
        axes.scatter(x, y, s=size, color=MUTED, linewidths=0, rasterized=True)
    else:
        styles = group_styles(groups)
        # In slices, so that no group is painted wholly over another.
        for part in np.array_split(np.arange(len(x)), 1 + len(x) // 1000):
            for group, style in styles.items():
                rows = part[np.asarray(groups)[part] == group]
                colour = style.colour if single_out in (None, group) else FAINT
                # The smallest marks have no visible shape, and a cross that size vanishes.
                marker = style.marker if size > _SMALLEST_MARK else "o"
                axes.scatter(x[rows], y[rows], size, colour, marker=marker, lw=0, rasterized=True)
    axes.set(xticks=[], yticks=[], box_aspect=1)
    axes.set_aspect("equal", adjustable="datalim")
    axes.spines[:].set(visible=True, color=FAINT)


def _legend(figure: BookFigure, groups: pd.Series, label: Callable[[object], str]) -> None:
    handles = [
        Line2D([], [], color=style.colour, marker=style.marker, linestyle="", label=label(group))
        for group, style in group_styles(groups).items()
    ]
    columns = len(handles) if len(handles) <= 3 else 2
    figure.legend(handles=handles, loc="outside lower center", ncols=columns, handletextpad=0.1)
