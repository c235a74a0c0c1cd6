"""The same analysis under other rows, rules and settings."""

from collections.abc import Sequence

from pyfigs.analysis.decomposition import PCA
from pyfigs.analysis.resampling import align
from pyfigs.analysis.retention import ParallelAnalysis
from pyfigs.analysis.stability import ClusterStability
from pyfigs.numbers import integer, number, percent
from pyfigs.tables.table import Table
from pyfigs.tables.text import name_cell
from pyfigs.words import word


def without_rows(whole: PCA, rest: PCA, m: int = 2) -> Table:
    """Loadings and PVE with every row, beside those of the rows that remain."""
    dropped = integer(len(whole.scores) - len(rest.scores))
    places, signs = align(rest.loadings.to_numpy(), whole.loadings.iloc[:, :m].to_numpy())
    header = [word("trust.variable")]
    columns = [[*map(name_cell, whole.loadings.index), word("trust.pve")]]
    for component, place, sign in zip(whole.loadings.columns, places, signs, strict=False):
        header.append(word("trust.all", component=component))
        columns.append([*map(number, whole.loadings[component]), percent(whole.pve[component])])
        header.append(word("trust.without", component=component, n=dropped))
        loadings = sign * rest.loadings.iloc[:, place]
        columns.append([*map(number, loadings), percent(rest.pve.iloc[place])])
    return Table(header, list(zip(*columns, strict=True)))


def retention_rules(
    fit: PCA, parallel: ParallelAnalysis, thresholds: Sequence[float] = (0.8, 0.9)
) -> Table:
    """How many components each rule keeps."""
    counts = {word("trust.kaiser"): parallel.kaiser, word("trust.parallel"): parallel.keep}
    for share in thresholds:
        counts[word("trust.threshold", share=percent(share, 0))] = fit.components_for(share)
    return Table(
        [word("trust.rule"), word("trust.components"), word("trust.kept")],
        [[rule, integer(m), percent(fit.pve.iloc[:m].sum())] for rule, m in counts.items()],
    )


def stability_by_setting(original: ClusterStability, variants: Sequence[ClusterStability]) -> Table:
    """Each variant, named for what it changes, against the original and against its resamples."""
    return Table(
        [word(f"trust.{key}") for key in ("setting", "agreement", "resampled", "silhouette")],
        [
            [
                _change(original, variant),
                number(original.agreement(variant)),
                number(variant.resampled.mean()),
                number(variant.silhouette),
            ]
            for variant in (original, *variants)
        ],
    )


def _change(original: ClusterStability, variant: ClusterStability) -> str:
    changes = {
        f"*k* = {variant.k}": variant.k != original.k,
        f"*M* = {variant.m}": variant.m != original.m,
        word("trust.scaled" if variant.scale else "trust.unscaled"): variant.scale
        != original.scale,
    }
    return ", ".join(text for text, changed in changes.items() if changed) or word("trust.original")
