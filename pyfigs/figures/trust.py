"""How far to trust a PCA: its eigenvalues against noise, intervals, and worth as a predictor."""

import numpy as np
from matplotlib.ticker import MaxNLocator

from pyfigs.analysis.decomposition import PCA
from pyfigs.analysis.prediction import PredictorComparison
from pyfigs.analysis.resampling import Bootstrap
from pyfigs.analysis.retention import ParallelAnalysis
from pyfigs.figures.canvas import ACCENT, FAINT, HIGHLIGHT, MUTED, BookFigure, new_figure
from pyfigs.figures.retention import scree
from pyfigs.numbers import integer, number, percent
from pyfigs.words import name, word

_SAMPLE_STYLES = ((ACCENT, "o"), (HIGHLIGHT, "D"))


def parallel_scree(fit: PCA, parallel: ParallelAnalysis, shown: int = 12) -> BookFigure:
    """The scree plot against noise, magnified around the first component that is not kept."""
    figure = scree(fit, kaiser=True, reference=parallel.thresholds, shown=shown)
    axes, place = figure.axes[0], parallel.keep + 1
    if place <= min(shown, len(fit.eigenvalues)):
        levels = (1, parallel.eigenvalues.iloc[place - 1], parallel.thresholds.iloc[place - 1])
        margin = 0.4 * np.ptp(levels) + 0.01
        lens = axes.inset_axes((0.41, 0.52, 0.22, 0.44), xticks=[place])
        for line in axes.lines:
            if line.get_transform() is axes.transData:
                (copy,) = lens.plot(*line.get_data(), color=line.get_color())
                copy.set(linestyle=line.get_linestyle(), marker=line.get_marker())
        lens.axhline(1, color=MUTED, linestyle=":")
        lens.set(xlim=(place - 0.4, place + 0.4), ylim=(min(levels) - margin, max(levels) + margin))
        lens.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        lens.spines[:].set_visible(True)
        axes.indicate_inset_zoom(lens, edgecolor=MUTED)
    return figure


def loading_intervals(first: Bootstrap, second: Bootstrap | None = None) -> BookFigure:
    """A panel per component; a second sample's intervals go just under the first's."""
    variables, components = first.loadings.estimate.axes
    figure = new_figure(height=1.4 + 0.3 * len(variables))
    panels = figure.subplots(1, len(components), sharex=True, sharey=True, squeeze=False)[0]
    samples = [first] if second is None else [first, second]
    rows = np.arange(len(variables))
    for axes, component in zip(panels, components, strict=True):
        axes.axvline(0, color=MUTED, linewidth=0.7)
        for place, (sample, (colour, marker)) in enumerate(
            zip(samples, _SAMPLE_STYLES, strict=False)
        ):
            heights, ends = rows + 0.32 * (place - (len(samples) - 1) / 2), sample.loadings
            axes.hlines(heights, ends.low[component], ends.high[component], colour, linewidth=1.5)
            label = word("trust.rows", n=integer(sample.rows))
            axes.plot(ends.estimate[component], heights, marker, color=colour, ms=3.5, label=label)
        axes.set_yticks(rows[1:] - 0.5, minor=True)
        axes.grid(axis="y", which="minor")
        axes.tick_params(axis="y", which="both", length=0)
        axes.spines["left"].set_visible(False)
        axes.set_title(component, loc="center")
    panels[0].set_yticks(rows, [name(variable) for variable in variables])
    panels[0].set(ylim=(len(rows) - 0.5, -0.5), xlim=(-1.05, 1.05), xticks=[-1, 0, 1])
    figure.supxlabel(word("trust.loading", level=percent(first.level, 0)), fontsize="medium")
    handles, labels = panels[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside upper center", ncols=2, markerscale=1.5)
    return figure


def predictor_curve(comparison: PredictorComparison) -> BookFigure:
    """AUC against the number of components, with the best single variable as the mark to beat."""
    figure = new_figure(height=3.2)
    axes = figure.subplots()
    folds = comparison.components
    means = folds.mean(axis=1)
    axes.vlines(folds.index, folds.min(axis=1), folds.max(axis=1), FAINT, linewidth=3)
    axes.plot(means, "o-", color=ACCENT, markersize=5)
    for m, auc in zip(folds.index, folds.max(axis=1), strict=True):
        axes.annotate(number(means[m]), (m, auc), (0, 3), textcoords="offset points", ha="center")
    best = comparison.variables.mean(axis=1).max()
    axes.axhline(best, color=HIGHLIGHT, linestyle="--", linewidth=1)
    axes.annotate(
        word("trust.alone", variable=name(comparison.best_variable)),
        (1, best),
        (0, -4),
        xycoords=axes.get_yaxis_transform(),
        textcoords="offset points",
        color=HIGHLIGHT,
        ha="right",
        va="top",
    )
    axes.margins(y=0.12)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel=word("trust.used"), ylabel=word("trust.auc"))
    return figure
