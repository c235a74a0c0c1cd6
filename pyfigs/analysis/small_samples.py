"""What a small study would have found: the PCA of many samples drawn from a large table."""

import numpy as np
import pandas as pd

from pyfigs.analysis.arguments import require_count
from pyfigs.analysis.decomposition import pca
from pyfigs.slow import remembered


def leading_shares(
    frame: pd.DataFrame, rows: int, draws: int = 2000, seed: int = 0
) -> pd.DataFrame:
    """Variables × components: the share of samples in which each has the largest loading.

    Components keep each sample's own order, since its analyst would have no other to go by.
    """
    require_count("rows", rows, frame.shape[1] + 1, len(frame))
    require_count("draws", draws, 1)
    return _shares(frame, rows, draws, seed)


@remembered
def _shares(frame: pd.DataFrame, rows: int, draws: int, seed: int) -> pd.DataFrame:
    random = np.random.default_rng(seed)
    sizes = [pca(frame.sample(rows, random_state=random)).loadings.abs() for _ in range(draws)]
    leads = np.mean([size == size.max() for size in sizes], axis=0)
    return pd.DataFrame(leads, sizes[0].index, sizes[0].columns)
