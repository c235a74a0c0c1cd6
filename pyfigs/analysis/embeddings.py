"""Two-dimensional maps of a standardised table: t-SNE, UMAP and, to compare them with, PCA."""

import warnings
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any, Literal

import numpy as np
import pandas as pd

from pyfigs.analysis.decomposition import pca, standardise
from pyfigs.analysis.validation import Matrix, TableError
from pyfigs.slow import remembered
from pyfigs.words import word

# From a PCA start the seed changes little, and more of the overall layout survives.
Start = Literal["random", "pca"]

JUDGED_NEIGHBOURS = 10
# Trustworthiness ranks every pair of rows, which takes 2.4 GB at this size.
MAX_ROWS = 10_000


@dataclass(frozen=True, eq=False)
class Embedding:
    points: pd.DataFrame
    """Columns `x` and `y`, with the table's index."""
    trustworthiness: float
    """1 when each row's nearest neighbours on the map are its nearest in the table; chance is ½."""


def tsne(
    frame: pd.DataFrame, perplexity: float = 30, seed: int = 0, start: Start = "random"
) -> Embedding:
    if not 0 < perplexity < len(frame):
        raise ValueError(
            f"The perplexity must be above 0 and below the {len(frame)} rows, not {perplexity}."
        )
    return _labelled(frame, *_tsne(_values(frame), float(perplexity), seed, start))


def umap(
    frame: pd.DataFrame, neighbours: int = 15, seed: int = 0, start: Start = "random"
) -> Embedding:
    if not 2 <= neighbours < len(frame):
        raise ValueError(
            f"The neighbours must be at least 2 and below the {len(frame)} rows, not {neighbours}."
        )
    if not find_spec("umap"):
        raise ModuleNotFoundError(word("maps.no_umap"), name="umap")
    return _labelled(frame, *_umap(_values(frame), neighbours, seed, start))


def principal_plane(frame: pd.DataFrame) -> Embedding:
    """The first two scores, judged in the same way as the other maps."""
    return _labelled(frame, *_principal_plane(_values(frame)))


def _values(frame: pd.DataFrame) -> Matrix:
    """A plain array, whose hash does not depend on how pandas happens to store the table."""
    if not 2 * JUDGED_NEIGHBOURS < len(frame) <= MAX_ROWS:
        raise TableError(
            f"A map needs from {2 * JUDGED_NEIGHBOURS + 1} to {MAX_ROWS} rows, and the table has "
            f"{len(frame)}. For a larger table, draw a sample with frame.sample(...)."
        )
    return np.ascontiguousarray(standardise(frame))


def _labelled(frame: pd.DataFrame, points: Matrix, trustworthiness: float) -> Embedding:
    return Embedding(pd.DataFrame(points, index=frame.index, columns=["x", "y"]), trustworthiness)


def _judged(values: Matrix, points: Matrix) -> tuple[Matrix, float]:
    from sklearn.manifold import trustworthiness

    score = trustworthiness(values, points, n_neighbors=JUDGED_NEIGHBOURS)
    return points.astype(np.float64), float(score)


@remembered
def _principal_plane(values: Matrix) -> tuple[Matrix, float]:
    return _judged(values, pca(pd.DataFrame(values)).scores.to_numpy()[:, :2])


@remembered
def _tsne(values: Matrix, perplexity: float, seed: int, start: Start) -> tuple[Matrix, float]:
    from sklearn.manifold import TSNE
    from threadpoolctl import threadpool_limits

    # Threads add up in a different order, and t-SNE amplifies the last digit into another map.
    with threadpool_limits(1):
        points = TSNE(perplexity=perplexity, init=start, random_state=seed).fit_transform(values)
    return _judged(values, points)


@remembered
def _umap(values: Matrix, neighbours: int, seed: int, start: Start) -> tuple[Matrix, float]:
    from sklearn.neighbors import NearestNeighbors

    # Exact neighbours are quicker here than compiling umap-learn's approximate search.
    distances, rows = NearestNeighbors(n_neighbors=neighbours).fit(values).kneighbors(values)
    model = _import_umap().UMAP(
        n_neighbors=neighbours,
        init=start,
        random_state=seed,
        n_jobs=1,
        precomputed_knn=(rows, distances),
        compatibility_layout=True,
    )
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", message=r"precomputed_knn\[2\]")
        return _judged(values, model.fit_transform(values))


def _import_umap() -> Any:
    """Only when a map is missing from the cache: the import compiles for half a minute."""
    with warnings.catch_warnings():
        # In a kernel without ipywidgets, its progress bar complains on being imported.
        warnings.filterwarnings("ignore", message="IProgress not found")
        import umap as library

    return library
