"""Maps compared by what they keep."""

from collections.abc import Mapping

from pyfigs.analysis.fidelity import Fidelity
from pyfigs.numbers import number, percent
from pyfigs.tables.table import Table
from pyfigs.tables.text import as_typed
from pyfigs.words import word


def map_fidelity(measures: Mapping[str, Fidelity]) -> Table:
    """A column for each map, which keeps the long words in rows where a phone can wrap them."""
    maps = measures.values()
    return Table(
        [word("maps.measure"), *map(as_typed, measures)],
        [
            [word("maps.neighbours_kept"), *(percent(m.neighbours_kept, 0) for m in maps)],
            [word("maps.trustworthiness"), *(number(m.trustworthiness, 3) for m in maps)],
            [word("maps.distances"), *(number(m.distance_correlation) for m in maps)],
        ],
    )
