"""Staff profiles: K-means for every k and M, crossed with who left."""

import pandas as pd

from pyfigs.analysis.decomposition import pca
from pyfigs.analysis.profile_grid import KS, profile_grid
from pyfigs.analysis.validation import TableError
from pyfigs.figures.canvas import group_styles
from pyfigs.labs.lab import Lab, new_lab
from pyfigs.labs.parts import aligned, axis, require_columns, rounded, score_axis, styled, texts
from pyfigs.numbers import number, percent
from pyfigs.words import word

# The lab must not open on the solution of the exercise above it: k = 3, M = 3 and each PVE.
USUAL_K = 2
USUAL_M = 2


def profiles(frame: pd.DataFrame, left: pd.Series) -> Lab:
    require_columns(frame, USUAL_M)
    left = aligned(left, frame.index, "left")
    if not pd.api.types.is_bool_dtype(left):
        raise TableError('`left` must be true or false for each row, as in column == "Yes".')
    fit = pca(frame)
    plane = fit.scores[["PC1", "PC2"]]
    grid = profile_grid(frame)
    # One scale for all the bars, so that they can be compared from one setting to the next.
    highest = max(left.groupby(labels).mean().max() for row in grid for labels, _ in row) or 1
    widest = max(silhouette for row in grid for _, silhouette in row)
    styles = group_styles(range(1, KS[-1] + 1))
    return new_lab(
        "profiles",
        {
            "x": score_axis(fit, "PC1") | {"title": "PC1"},
            "y": score_axis(fit, "PC2") | {"title": "PC2"},
            "points": rounded(plane.T, 2),
            "groups": [styled(str(profile), style) for profile, style in styles.items()],
            "kAxis": axis(KS[0] - 0.5, KS[-1] + 0.5, word("lab-profiles.k"), KS),
            "silhouetteAxis": axis(0, 1.2 * widest, word("lab-profiles.axis"), []),
            "ks": texts(KS, 0),
            "ms": texts(range(1, frame.shape[1] + 1), 0),
            "usualK": KS.index(USUAL_K),
            "usualM": USUAL_M - 1,
            "kept": [percent(share) for share in fit.pve.cumsum()],
            "overall": rounded(left.mean() / highest),
            "clusterings": [
                [_clustering(*found, plane, left, highest) for found in row] for row in grid
            ],
        },
        values={"overall": percent(left.mean())},
    )


def _clustering(
    labels: pd.Series, silhouette: float, plane: pd.DataFrame, left: pd.Series, highest: float
) -> dict[str, object]:
    rates = left.groupby(labels).mean()
    return {
        "membership": "".join(map(str, labels - 1)),
        "centres": rounded(plane.groupby(labels).mean(), 2),
        "sizes": texts(labels.value_counts().sort_index(), 0),
        "rates": rounded(rates / highest),
        "rateTexts": [percent(rate) for rate in rates],
        "width": rounded(silhouette),
        "silhouette": number(silhouette),
    }
