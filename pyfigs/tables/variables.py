"""Tables with one row for each variable."""

from collections.abc import Hashable

import pandas as pd

from pyfigs.analysis.arrows import arrow_directions, arrow_tips
from pyfigs.analysis.decomposition import PCA
from pyfigs.numbers import degrees, number
from pyfigs.tables.table import Table
from pyfigs.tables.text import name_cell
from pyfigs.words import word


def overview(frame: pd.DataFrame) -> Table:
    """Each variable's mean, standard deviation and extremes."""
    header = [word(f"variables.{key}") for key in ("variable", "mean", "sd", "least", "most")]
    rows = [
        [name_cell(variable), *(number(x, 1) for x in v.agg(["mean", "std", "min", "max"]))]
        for variable, v in frame.items()
    ]
    return Table(header, rows)


def arrows(fit: PCA) -> Table:
    """The biplot's unit arrows in numbers, from the best represented variable to the worst."""
    tips = arrow_tips(fit)
    described = tips.assign(
        angle=arrow_directions(tips), length=tips.pow(2).sum(axis=1), held=fit.communality(2)
    ).sort_values("held", ascending=False)
    measures = [word(f"biplot.{key}") for key in ("angle", "squared_length")]
    rows = [
        [name_cell(variable), number(held), number(x), number(y), degrees(angle), number(length)]
        for variable, x, y, angle, length, held in described.itertuples()
    ]
    header = [word("variables.variable"), word("biplot.communality"), *tips.columns, *measures]
    return Table(header, rows)


def score_terms(fit: PCA, row: Hashable, component: str = "PC1") -> Table:
    """One row's score, from its original values to the sum of the terms."""
    terms = fit.terms(row, component)
    terms.insert(0, "original", terms["value"] * fit.scales + fit.means)
    rows = [
        [name_cell(variable), number(original, 1), *(number(x, 3) for x in parts)]
        for variable, original, *parts in terms.itertuples()
    ]
    total = [f"**{word('terms.sum')}**", "", "", "", f"**{number(terms['term'].sum(), 3)}**"]
    header = [word("variables.variable"), *(word(f"terms.{part}") for part in terms.columns)]
    return Table(header, [*rows, total])
