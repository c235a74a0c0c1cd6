"""The staff table: its variables, their loadings and their means by profile."""

import pandas as pd

from pyfigs.analysis.profiles import Profiles
from pyfigs.numbers import integer, number
from pyfigs.tables.table import Table
from pyfigs.tables.text import name_cell
from pyfigs.words import word

# Customary cut-offs are for correlations: a weight's size depends on how many variables there are.
_NOTABLE_CORRELATION = 0.4


def staff_variables(frame: pd.DataFrame) -> Table:
    """Each variable, with its column's name in the file, its mean and its standard deviation."""
    return Table(
        [word(f"profiles.{key}") for key in ("variable", "mean", "deviation")],
        [
            [_with_code_name(column), _amount(values.mean()), _amount(values.std())]
            for column, values in frame.items()
        ],
    )


def profile_loadings(profiles: Profiles) -> Table:
    """The loadings of the clustered components, in bold where the correlation is notable."""
    loadings = profiles.fit.loadings[profiles.scores.columns]
    notable = profiles.fit.correlations[loadings.columns].abs() >= _NOTABLE_CORRELATION
    return Table(
        [word("profiles.variable"), *loadings.columns],
        [
            [name_cell(variable), *map(_loading, row, bold)]
            for (variable, row), bold in zip(loadings.iterrows(), notable.to_numpy(), strict=True)
        ],
    )


def profile_means(profiles: Profiles, frame: pd.DataFrame) -> Table:
    means = profiles.means(frame)
    return Table(
        [word("profiles.variable"), *(word("profiles.profile", number=k) for k in means.index)],
        [
            [word("profiles.people"), *map(integer, profiles.sizes)],
            *([name_cell(column), *map(_amount, values)] for column, values in means.items()),
        ],
    )


def _with_code_name(column: object) -> str:
    """Code has no escapes, so a name that needs them is given once, as text."""
    return f"{name_cell(column)} (`{column}`)" if str(column).isidentifier() else name_cell(column)


def _amount(value: float) -> str:
    return number(value, 0 if abs(value) >= 100 else 1)


def _loading(value: float, bold: bool) -> str:
    return f"**{number(value)}**" if bold else number(value)
