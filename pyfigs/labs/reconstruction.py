"""Reconstruction: rows from all along PC1, rebuilt with every number of components."""

import numpy as np
from matplotlib.ticker import MaxNLocator

from pyfigs.analysis.decomposition import PCA
from pyfigs.labs.lab import Lab, new_lab
from pyfigs.labs.parts import axis, names, require_columns, rounded, texts
from pyfigs.numbers import integer, number, percent
from pyfigs.words import word

PERCENTILES = range(0, 101, 2)


def reconstruction(fit: PCA) -> Lab:
    require_columns(fit.loadings.T, 2)
    counts = range(len(fit.eigenvalues) + 1)
    # Rounding first keeps 13.125 from being written one way when real and another when rebuilt.
    rebuilt = np.array([fit.reconstruct(m) for m in counts]).round(9)
    analysed = (rebuilt - fit.means.to_numpy()) / fit.scales.to_numpy()
    errors = [fit.error(m) for m in counts]
    order = fit.scores["PC1"].to_numpy().argsort(kind="stable")
    rows = {level: order[round(level / 100 * (len(order) - 1))] for level in PERCENTILES}
    ticks = MaxNLocator(4, steps=[1, 2, 2.5, 5]).tick_values(0, errors[0])
    return new_lab(
        "reconstruction",
        {
            "variables": names(fit.loadings.index),
            "counts": [integer(m) for m in counts],
            "errors": rounded(errors),
            "errorTexts": texts(errors, 3),
            "kept": [percent(fit.pve.iloc[:m].sum()) for m in counts],
            "students": [
                _student(level, rebuilt[:, row], analysed[:, row]) for level, row in rows.items()
            ],
            "x": axis(-0.6, counts[-1] + 0.6, word("lab-reconstruction.m"), counts),
            "y": axis(0, 1.14 * errors[0], word("lab-reconstruction.axis"), ticks, number),
        },
    )


def _student(percentile: int, rebuilt: np.ndarray, analysed: np.ndarray) -> dict[str, object]:
    """Both arrays have a row for each M; the last is the real one."""
    key = {0: "lowest", 100: "highest"}.get(percentile, "percentile")
    low, high = analysed.min(), analysed.max()
    return {
        "name": word(f"lab-reconstruction.{key}", percentile=integer(percentile)),
        "real": texts(rebuilt[-1]),
        "rebuilt": [texts(values) for values in rebuilt],
        "places": rounded((analysed - low) / (high - low or 1), 2),
        "errors": texts(((analysed - analysed[-1]) ** 2).mean(axis=1), 3),
    }
