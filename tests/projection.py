"""The rule that every biplot must obey, whoever draws it."""

import numpy as np
from sklearn.decomposition import PCA


def rebuilt(frame, components=(0, 1), scale=True):
    """The centred table as those two components give it back, according to scikit-learn."""
    values = ((frame - frame.mean()) / (frame.std() if scale else 1)).to_numpy()
    axes = PCA().fit(values).components_[list(components)]
    return values @ axes.T @ axes


def assert_projections_rebuild(points, tips, expected, tolerance=1e-8):
    """Each point's shadow on each arrow, times its length, is `expected` up to one factor."""
    shadows = np.asarray(points) @ np.asarray(tips).T
    factor = (shadows * expected).sum() / (expected**2).sum()
    assert factor > 0
    np.testing.assert_allclose(shadows / factor, expected, atol=tolerance)
