"""A biplot to practise on."""

from collections.abc import Hashable, Sequence
from string import ascii_uppercase

from pyfigs.analysis.arrows import score_factors
from pyfigs.analysis.decomposition import PCA
from pyfigs.figures.biplots import biplot
from pyfigs.figures.canvas import HIGHLIGHT, BookFigure


def lettered_biplot(fit: PCA, rows: Sequence[Hashable]) -> BookFigure:
    """The biplot with scaled arrows, and those rows marked A, B, C…"""
    figure = biplot(fit, arrows="scaled")
    axes = figure.axes[0]
    for cloud in axes.lines:
        if cloud.get_linestyle() == "None":
            cloud.set_alpha(0.3)
    circle = {"boxstyle": "circle,pad=0.2", "facecolor": "white", "edgecolor": HIGHLIGHT}
    points = fit.scores * score_factors(fit, "scaled")
    places = points.loc[list(rows), ["PC1", "PC2"]].to_numpy()
    for letter, (x, y) in zip(ascii_uppercase, places, strict=False):
        axes.text(x, y, letter, ha="center", va="center", color=HIGHLIGHT, bbox=circle)
    return figure
