"""t-SNE and UMAP: the precomputed grid, with each row's true neighbours."""

import numpy as np
import pandas as pd

from pyfigs.analysis import map_grid
from pyfigs.analysis.decomposition import standardise
from pyfigs.analysis.embeddings import JUDGED_NEIGHBOURS, Embedding, principal_plane
from pyfigs.analysis.fidelity import nearest_rows
from pyfigs.figures.canvas import MUTED, GroupStyle
from pyfigs.labs.lab import Lab, new_lab
from pyfigs.labs.parts import aligned, grouping, styled, texts
from pyfigs.numbers import integer, number
from pyfigs.words import word

# Maps have no units: each is sent in whole steps of a square this wide.
SIDE = 500


def neighbours(frame: pd.DataFrame, groups: pd.Series) -> Lab:
    sample, noise = map_grid.sample_and_noise(frame)
    dot = styled(_word("noise_point"), GroupStyle(MUTED, "o"))
    looks = (
        {"name": _word("students"), **grouping(aligned(groups, sample.index, "groups"))},
        {"name": _word("noise"), "groups": [dot], "membership": [0] * len(noise)},
    )
    grids = zip(map_grid.tsne_grid(frame), map_grid.umap_grid(frame), strict=True)
    tables = [
        {**look, **_maps(table, *grid)}
        for look, table, grid in zip(looks, (sample, noise), grids, strict=True)
    ]
    judged = integer(JUDGED_NEIGHBOURS)
    return new_lab(
        "neighbours",
        {
            "tables": tables,
            "methods": [
                _method("t-SNE", "perplexity", map_grid.PERPLEXITIES, usual=30),
                _method("UMAP", "neighbours", map_grid.NEIGHBOURS, usual=15),
                {"name": "PCA", "key": "no_setting", "options": ["—"], "usual": 0},
            ],
            "seeds": texts(map_grid.SEEDS, 0),
            "outOf": [f"{integer(n)}/{judged}" for n in range(JUDGED_NEIGHBOURS + 1)],
            "axis": {"min": -0.04 * SIDE, "max": 1.04 * SIDE},
        },
        values={"judged": judged, "rows": integer(len(sample)), "p": integer(sample.shape[1])},
    )


def _word(key: str) -> str:
    return word(f"lab-neighbours.{key}")


def _method(name: str, key: str, settings: tuple[int, ...], usual: int) -> dict[str, object]:
    return {"name": name, "key": key, "options": texts(settings, 0), "usual": settings.index(usual)}


def _maps(table: pd.DataFrame, *grids: list[list[Embedding]]) -> dict[str, object]:
    nearest = np.sort(nearest_rows(standardise(table)))
    methods = [*grids, [[principal_plane(table)]]]
    return {
        "nearest": nearest.tolist(),
        "maps": [[[_map(m, nearest) for m in seeds] for seeds in method] for method in methods],
    }


def _map(embedding: Embedding, nearest: np.ndarray) -> dict[str, object]:
    points = embedding.points.to_numpy()
    middle = (points.max(axis=0) + points.min(axis=0)) / 2
    placed = SIDE * (0.5 + (points - middle) / np.ptp(points, axis=0).max())
    shared = nearest_rows(embedding.points)[:, :, None] == nearest[:, None, :]
    return {
        "points": placed.T.round().astype(int).tolist(),
        "trust": number(embedding.trustworthiness, 3),
        "kept": shared.sum(axis=(1, 2)).tolist(),
    }
