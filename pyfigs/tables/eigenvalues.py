"""How the variance is shared among the components."""

from pyfigs.analysis.decomposition import PCA
from pyfigs.numbers import number, percent
from pyfigs.tables.table import Table
from pyfigs.tables.text import name_cell
from pyfigs.words import word


def variance_shares(fit: PCA) -> Table:
    columns = zip(fit.pve.index, fit.eigenvalues, fit.pve, fit.pve.cumsum(), strict=True)
    rows: list[list[str]] = [
        [component, number(eigenvalue, 3), percent(share), percent(so_far)]
        for component, eigenvalue, share, so_far in columns
    ]
    total = [word("retention.total"), number(fit.eigenvalues.sum(), 3), percent(fit.pve.sum())]
    return Table(
        [word(f"retention.{key}") for key in ("component", "eigenvalue", "pve", "cumulative")],
        [*rows, [*(f"**{cell}**" for cell in total), "—"]],
    )


def loadings_and_eigenvalues(fit: PCA, m: int = 2) -> Table:
    loadings = fit.loadings.iloc[:, :m]
    last = [word("retention.eigenvalue"), *map(number, fit.eigenvalues.iloc[:m])]
    return Table(
        [word("retention.variable"), *loadings.columns],
        [
            *([name_cell(variable), *map(number, row)] for variable, row in loadings.iterrows()),
            [f"**{cell}**" for cell in last],
        ],
    )
