"""The book's slowest results. A build starts each in a process of its own, beside the pages.

A page computes whatever it does not find, so a job wrongly taken for done costs only time.
"""

import hashlib
from pathlib import Path

from pyfigs import data
from pyfigs.slow import library_versions, results_folder

# No more than two: UMAP takes longest, and each other job would take a share of its core.
_JOBS = ("umap", "tsne")


def pending() -> list[str]:
    """A Python statement for each job that has not yet run on this data, code and libraries."""
    marks = _marks()
    return [
        f"from pyfigs import warm_up; warm_up.run({job!r})"
        for job in _JOBS
        if not (marks / job).exists()
    ]


def run(job: str) -> None:
    from pyfigs.analysis import embeddings, map_grid, shapes

    block = data.students()[data.ACADEMIC]
    match job:
        case "tsne":
            embeddings.tsne(block, start="pca")
            embeddings.principal_plane(block)
            map_grid.tsne_grid(block)
        # One process for all that uses UMAP, which is compiled anew in each.
        case "umap":
            embeddings.umap(block, start="pca")
            embeddings.umap(shapes.three_groups(), start="pca")
            map_grid.umap_grid(block)
    _marks().mkdir(parents=True, exist_ok=True)
    (_marks() / job).touch()


def _marks() -> Path:
    code = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("analysis/*.py"))]
    key = repr([data.folder().name, code, library_versions()]).encode()
    return results_folder() / f"warm-{hashlib.sha256(key).hexdigest()[:16]}"
