"""The arrows of a biplot: where they end, the angles between them, and how far to trust them."""

from collections.abc import Hashable
from typing import Literal

import numpy as np
import pandas as pd

from pyfigs.analysis.decomposition import PCA

Plane = tuple[str, str]
Arrows = Literal["unit", "scaled"]
"""Loadings and scores as they are, or the loadings multiplied by √λ and the scores divided."""

FIRST_PLANE = ("PC1", "PC2")
# Under this share of the variance, a component's scores are only rounding error.
_EMPTY = 1e-24


def arrow_tips(fit: PCA, components: Plane = FIRST_PLANE, arrows: Arrows = "unit") -> pd.DataFrame:
    """Variables × the two components."""
    if arrows not in ("unit", "scaled"):
        raise ValueError(f"`arrows` must be 'unit' or 'scaled', not {arrows!r}.")
    known = fit.loadings.columns
    if len(components) != 2 or len(set(components) & set(known)) != 2:
        raise ValueError(
            f"A biplot needs two different components out of the {len(known)} that this PCA has "
            f"({known[0]} to {known[-1]}), not {components!r}."
        )
    tips = fit.loadings[list(components)]
    return tips * fit.eigenvalues[list(components)].pow(0.5) if arrows == "scaled" else tips


def score_factors(fit: PCA, arrows: Arrows = "unit") -> pd.Series:
    """What each component's scores are multiplied by, to be drawn with those arrows.

    It undoes the arrows' √λ, so that a point times a tip is still the reconstructed value.
    """
    factors = fit.eigenvalues.pow(-0.5 if arrows == "scaled" else 0)
    return factors.where(fit.pve > _EMPTY, 0.0)


def arrow_directions(tips: pd.DataFrame) -> pd.Series:
    """Degrees from the horizontal axis, anticlockwise, between −180 and 180."""
    return pd.Series(np.degrees(np.arctan2(tips.iloc[:, 1], tips.iloc[:, 0])), index=tips.index)


def angle_between(fit: PCA, first: Hashable, second: Hashable, arrows: Arrows = "unit") -> float:
    """Degrees between two variables' arrows on the first two components, from 0 to 180."""
    directions = arrow_directions(arrow_tips(fit, arrows=arrows)).to_dict()
    return float(abs((directions[first] - directions[second] + 180) % 360 - 180))
