"""Scaling and how many: a PCA for each variable in each unit, standardised and not."""

import numpy as np
import pandas as pd

from pyfigs.analysis.decomposition import PCA, pca
from pyfigs.labs.lab import Lab, new_lab
from pyfigs.labs.parts import axis, names, require_columns, rounded, texts
from pyfigs.numbers import integer, number, percent
from pyfigs.words import word

# Twelve turns years into months.
FACTORS = (1 / 100, 1 / 20, 1 / 10, 1 / 5, 1 / 2, 1, 2, 5, 10, 12, 100)
THRESHOLDS = (0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.99)
USUAL_THRESHOLD = 0.8


def scaling(frame: pd.DataFrame) -> Lab:
    require_columns(frame, 2)
    standardised = pca(frame)
    components = len(standardised.eigenvalues)
    raw = [
        [_summary(pca(frame * np.where(frame.columns == column, f, 1), False)) for f in FACTORS]
        for column in frame.columns
    ]
    return new_lab(
        "scaling",
        {
            "variables": names(frame.columns),
            "units": [f"× {integer(f)}" if f >= 1 else f"÷ {integer(1 / f)}" for f in FACTORS],
            "sameUnit": FACTORS.index(1),
            "thresholds": THRESHOLDS,
            "thresholdTexts": [_whole(share) for share in THRESHOLDS],
            "usualThreshold": THRESHOLDS.index(USUAL_THRESHOLD),
            "raw": raw,
            # Standardising cancels any unit, so one result serves for them all.
            "standardised": _summary(standardised),
            "x": axis(0.4, components + 0.8, word("lab-scaling.x"), range(1, components + 1)),
            "y": axis(0, 1.04, word("lab-scaling.y"), np.linspace(0, 1, 5), _whole),
        },
    )


def _whole(share: float) -> str:
    return percent(share, 0)


def _summary(fit: PCA) -> dict[str, object]:
    loadings = fit.loadings["PC1"].to_numpy()
    variances = fit.loadings.to_numpy() ** 2 @ fit.eigenvalues.to_numpy()
    cumulative = fit.pve.cumsum()
    return {
        "variances": [number(v, 0 if v >= 1000 else 1 if v >= 0.995 else 4) for v in variances],
        "loadings": rounded(loadings, 2),
        "loadingTexts": texts(loadings),
        "leader": int(np.abs(loadings).argmax()),
        "shares": rounded(fit.pve),
        "cumulative": rounded(cumulative),
        "cumulativeTexts": [percent(share) for share in cumulative],
        # With one decimal, a total just short of a threshold would seem to reach it.
        "preciseTexts": [percent(share, 2) for share in cumulative],
        "needed": [fit.components_for(share) for share in THRESHOLDS],
    }
