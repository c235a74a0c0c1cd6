"""The biplot: every plane, every pair of arrows and every row."""

from itertools import combinations

import numpy as np
import pandas as pd

from pyfigs.analysis.arrows import Arrows, Plane, arrow_directions, arrow_tips, score_factors
from pyfigs.analysis.decomposition import PCA
from pyfigs.analysis.validation import TableError
from pyfigs.labs.lab import Lab, new_lab
from pyfigs.labs.parts import (
    aligned,
    axis,
    grouping,
    names,
    require_columns,
    rounded,
    score_axis,
    texts,
)
from pyfigs.numbers import degrees, number, percent
from pyfigs.words import name

# With much less, a cosine of 1 can stand for a correlation of 0.4.
WELL_REPRESENTED = 0.75
_ARROWS: tuple[Arrows, ...] = ("unit", "scaled")


def biplot(fit: PCA, groups: pd.Series) -> Lab:
    require_columns(fit.loadings.T, 2)
    analysed = fit.scores @ fit.loadings.T
    if not np.allclose(analysed.std(), 1):
        raise TableError("This lab compares arrows with correlations: use pca(table, scale=True).")
    components = list(fit.loadings.columns)
    correlations = analysed.corr().to_numpy()
    return new_lab(
        "biplot",
        {
            **grouping(aligned(groups, fit.scores.index, "groups")),
            "variables": names(analysed.columns),
            "components": names(components),
            "axes": [score_axis(fit, component) for component in components],
            "scaledAxes": _scaled_axes(fit),
            "scoreFactors": rounded(score_factors(fit, "scaled"), 6),
            "columns": [_packed(column) for _, column in analysed.items()],
            "loadings": rounded(fit.loadings.T, 10),
            "loadingTexts": [texts(fit.loadings[component]) for component in components],
            "scaledLoadings": rounded(fit.correlations.T, 4),
            "correlations": [texts(row) for row in correlations],
            "planes": {
                f"{a},{b}": _plane(fit, (components[a], components[b]))
                for a, b in combinations(range(len(components)), 2)
            },
            "firstPair": _strongest_pair(correlations),
        },
    )


def _scaled_axes(fit: PCA) -> list[dict[str, object]]:
    """For the scores divided by √λ, which go with the scaled arrows."""
    points = fit.scores * score_factors(fit, "scaled")
    reach = int(2 * np.abs(points.to_numpy()).max()) + 1
    return [
        axis(
            places.min() - 0.25,
            places.max() + 0.25,
            f"{name(component)} ÷ √λ ({percent(share)})",
            range(-reach, reach + 1),
        )
        for (component, places), share in zip(points.items(), fit.pve, strict=True)
    ]


def _packed(column: pd.Series) -> dict[str, object]:
    """Values repeat, so each is sent once, precise enough for the terms' three decimals."""
    levels, picks = np.unique(column.round(8), return_inverse=True)
    return {"levels": levels.tolist(), "picks": picks.tolist()}


def _strongest_pair(correlations: np.ndarray) -> list[int]:
    pairs = combinations(range(len(correlations)), 2)
    return list(max(pairs, key=lambda pair: abs(correlations[pair])))


def _plane(fit: PCA, plane: Plane) -> dict[str, object]:
    communalities = fit.correlations[list(plane)].pow(2).sum(axis=1).to_numpy()
    return {
        "communalities": [percent(share, 0) for share in communalities],
        "pairs": [_pairs(fit, plane, arrows, communalities) for arrows in _ARROWS],
    }


def _pairs(
    fit: PCA, plane: Plane, arrows: Arrows, communalities: np.ndarray
) -> dict[str, list[str]]:
    """For each two variables: the angle, its cosine, and the key of the sentence that judges it."""
    directions = np.radians(arrow_directions(arrow_tips(fit, plane, arrows)).to_numpy())
    pairs = {}
    for a, b in combinations(range(len(directions)), 2):
        cosine = np.cos(directions[a] - directions[b])
        verdict = arrows if min(communalities[[a, b]]) >= WELL_REPRESENTED else "poor"
        angle = degrees(np.degrees(np.arccos(cosine)))
        pairs[f"{a},{b}"] = [angle, number(cosine), f"verdict_{verdict}"]
    return pairs
