"""Reconstruction: from scores and loadings back to the table."""

from collections.abc import Hashable, Sequence

import numpy as np
from matplotlib.colors import to_rgba

from pyfigs.analysis.decomposition import PCA
from pyfigs.analysis.rebuilding import error_shares
from pyfigs.figures.canvas import (
    ACCENT,
    FAINT,
    HIGHLIGHT,
    INK,
    MUTED,
    TALLEST,
    BookFigure,
    new_figure,
)
from pyfigs.words import name, word

_HALO = {"facecolor": "white", "edgecolor": "none", "pad": 1, "alpha": 0.85}


def way_back(fit: PCA, row: Hashable) -> BookFigure:
    """For two variables: the walk from the mean along PC1, then along PC2, to one row."""
    cloud = (fit.scores @ fit.loadings.T).round(6).drop_duplicates()
    steps = fit.loadings.to_numpy().T * fit.scores.loc[[row]].to_numpy().T
    stops = np.vstack([[0, 0], steps.cumsum(axis=0)])
    figure = new_figure(height=TALLEST, width=4.6)
    axes = figure.subplots()
    axes.scatter(cloud.iloc[:, 0], cloud.iloc[:, 1], s=9, color=FAINT, linewidths=0)
    axes.axline((0, 0), tuple(steps[0]), color=MUTED, linewidth=0.7, linestyle=":")
    for m, colour in enumerate((ACCENT, HIGHLIGHT)):
        arrow = {"arrowstyle": "-|>", "color": colour, "linewidth": 2, "shrinkB": 4}
        axes.annotate("", stops[m + 1], stops[m], arrowprops=arrow)
    axes.scatter(stops[:, 0], stops[:, 1], s=36, color=INK, zorder=4)
    labels = [
        (word("rebuilding.mean"), stops[0], (6, -14), "left", INK),
        ("M = 1", stops[1], (-6, 6), "right", INK),
        (word("rebuilding.exact"), stops[2], (0, -17), "center", INK),
        ("z₁ · φ₁", stops[:2].mean(axis=0), (-6, 6), "right", ACCENT),
        ("z₂ · φ₂", stops[1:].mean(axis=0), (7, 5), "left", HIGHLIGHT),
    ]
    for text, point, offset, side, colour in labels:
        axes.annotate(
            text,
            (point[0], point[1]),
            offset,
            textcoords="offset points",
            ha=side,
            color=colour,
            bbox=_HALO,
        )
    across, up = (word("rebuilding.standardised", variable=name(v)) for v in fit.loadings.index)
    axes.margins(0.1)
    axes.set(xlabel=across, ylabel=up, aspect="equal")
    return figure


def rebuilt_row(fit: PCA, row: Hashable, counts: Sequence[int] = (1, 2, 4)) -> BookFigure:
    """A panel for each M: one row's real and rebuilt values, joined by their error."""
    terms = fit.loadings.to_numpy() * fit.scores.loc[[row]].to_numpy()
    real, places = terms.sum(axis=1), np.arange(len(fit.loadings))
    figure = new_figure(height=3.3)
    panels = figure.subplots(1, len(counts), sharex=True, sharey=True, squeeze=False)[0]
    for axes, m in zip(panels, counts, strict=True):
        rebuilt = terms[:, :m].sum(axis=1)
        axes.axvline(0, color=FAINT, linewidth=0.8)
        axes.hlines(places, real, rebuilt, color=HIGHLIGHT, linewidth=1.5)
        axes.plot(real, places, "o", color=INK, mfc="white", ms=8, label=word("rebuilding.real"))
        axes.plot(rebuilt, places, "o", color=HIGHLIGHT, ms=4.5, label=word("rebuilding.rebuilt"))
        axes.set_title(f"M = {m}")
        axes.margins(x=0.1)
        axes.grid(axis="y")
    panels[0].set_yticks(places, [name(variable) for variable in fit.loadings.index])
    panels[0].invert_yaxis()
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper right", ncols=2)
    figure.supxlabel(word("rebuilding.deviations"), x=0.6, fontsize="medium")
    return figure


def reconstruction_error(fit: PCA) -> BookFigure:
    """The measured error at each M, on top of a stack of the eigenvalues that M discards."""
    shares = error_shares(fit).to_numpy()
    counts = range(len(shares) + 1)
    figure = new_figure(height=3.4)
    axes = figure.subplots()
    for position, share in enumerate(shares):
        bars = axes.bar(
            range(position + 1),
            share,
            bottom=shares[position + 1 :].sum(),
            width=0.7,
            color=to_rgba(ACCENT, 0.22 if position % 2 else 0.4),
            label=None if position else word("rebuilding.discarded"),
        )
        if share > 0.07 * shares.sum():
            subscript = str(position + 1).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))
            block = f"λ{subscript}/{len(fit.loadings)}"
            axes.bar_label(bars, [block] * len(bars), label_type="center", size=10)
    errors = [fit.error(m) for m in counts]
    axes.plot(counts, errors, "o", color=INK, clip_on=False, label=word("rebuilding.measured"))
    axes.set(xlabel=word("retention.kept"), ylabel=word("rebuilding.mse"), xticks=counts)
    axes.legend(loc="upper right")
    return figure
