"""The turning line: every whole angle, for the real pair and for other correlations."""

import numpy as np
import pandas as pd

from pyfigs.analysis.decomposition import standardise
from pyfigs.analysis.validation import Matrix, TableError
from pyfigs.labs.lab import Lab, new_lab
from pyfigs.labs.parts import axis, names, require_columns, rounded, texts
from pyfigs.numbers import degrees, number
from pyfigs.words import word

ANGLES = np.arange(180)
CORRELATIONS = np.arange(-10, 11) / 10
# In standard deviations. Showing the few rows further out would leave the rest a smudge.
REACH = 3.6
_DIAGONALS = np.array([[1, 1], [1, -1]]) / np.sqrt(2)


def turning_line(pair: pd.DataFrame) -> Lab:
    require_columns(pair, 2, 2)
    standard = standardise(pair).to_numpy()
    real = float(np.corrcoef(standard.T)[0, 1])
    if abs(real) > 1 - 1e-9:
        raise TableError("The two columns lie on one line, so there is no cloud to reshape.")
    correlations = CORRELATIONS.copy()
    nearest = int(np.abs(correlations - real).argmin())
    correlations[nearest] = real
    _, drawn, counts = np.unique(standard, axis=0, return_index=True, return_counts=True)
    x, y = (
        axis(-REACH, REACH, word("lab-turning-line.axis", name=label), range(-3, 4))
        for label in names(pair.columns)
    )
    return new_lab(
        "turning-line",
        {
            "x": x,
            "y": y,
            "angleAxis": axis(0, 180, word("lab-turning-line.angle"), range(0, 181, 45), _whole),
            "shareAxis": axis(0, 2, word("lab-turning-line.variance"), range(3)),
            "angles": [_whole(angle) for angle in ANGLES.tolist()],
            "counts": counts.tolist(),
            "clouds": [_cloud(_reshaped(standard, r), r, drawn) for r in correlations],
            "real": nearest,
            "total": number(standard.var(axis=0, ddof=1).sum()),
        },
    )


def _whole(angle: float) -> str:
    return degrees(angle, 0)


def _reshaped(standard: Matrix, correlation: float) -> Matrix:
    """The same rows, stretched along the two diagonals until they have this correlation."""
    diagonal = standard @ _DIAGONALS
    spread = np.sqrt([1 + correlation, 1 - correlation])
    reshaped: Matrix = (diagonal / diagonal.std(axis=0, ddof=1) * spread) @ _DIAGONALS
    return reshaped


def _cloud(points: Matrix, correlation: float, drawn: np.ndarray) -> dict[str, object]:
    covariance = np.cov(points.T)
    along = np.array([np.cos(np.radians(ANGLES)), np.sin(np.radians(ANGLES))])
    kept = (along * (covariance @ along)).sum(axis=0)
    total = covariance.trace()
    return {
        "correlation": number(correlation),
        "points": rounded(points[drawn].T, 2),
        "shares": rounded(kept / total),
        "kept": texts(kept),
        "lost": texts(total - kept),
        "best": int(kept.argmax()) if correlation else None,
    }
