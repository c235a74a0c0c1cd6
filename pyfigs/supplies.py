"""What a build needs from pyfigs before it runs any page. Cheap once the tables are cached."""

from typing import TypedDict

from pyfigs.data import folder
from pyfigs.data.source import SIMULATED, VARIABLE, simulation_notice, students_file
from pyfigs.warm_up import pending

_PRELOAD = [
    *("pyfigs.figures", "pyfigs.tables", "pyfigs.labs", "filelock"),
    *("matplotlib.pyplot", "matplotlib.backends.backend_svg", "matplotlib.backends.backend_agg"),
    *("sklearn.decomposition", "sklearn.cluster", "sklearn.manifold", "sklearn.pipeline"),
]


class DataSupplies(TypedDict):
    environment: dict[str, str]
    """For the pages' kernels, so that all of them use the same students and none downloads."""
    data: str
    """The folder of CSV files. Its name changes when their content does."""
    notice: dict[str, str] | None
    """Plain text, by language, for every page and download."""
    warm_up: list[str]
    """Python statements that fill the cache of slow results, one process each."""
    preload: list[str]
    """What most pages import. Importing these changes no setting that a page could notice."""


def supplies() -> DataSupplies:
    source = students_file()
    return {
        "environment": {VARIABLE: str(source or SIMULATED)},
        "data": str(folder()),
        "notice": None if source else simulation_notice(),
        "warm_up": pending(),
        "preload": _PRELOAD,
    }
