"""The personality questionnaire's results, as a paper reports them."""

from collections.abc import Collection
from typing import SupportsFloat

from pyfigs.analysis.rotation import Rotation
from pyfigs.data.columns import ITEMS
from pyfigs.numbers import Numeral, number
from pyfigs.tables.table import Table
from pyfigs.tables.text import as_typed
from pyfigs.words import word


def apa(value: SupportsFloat, digits: int = 2) -> Numeral:
    """A number that cannot exceed 1: APA style drops the zero before a decimal point."""
    text = number(value, digits)
    return Numeral(text.replace("0.", ".", 1)) if text.lstrip("−").startswith("0.") else text


def trait(item: str) -> str:
    """The trait that an item was written for, which is the first letter of its code."""
    return word(f"questionnaire.{item[0]}")


def rotated_items(
    rotation: Rotation, reversed_items: Collection[str], salient: float = 0.4
) -> Table:
    """Items by component and size of loading, with the salient loadings in bold."""
    sizes = rotation.loadings.abs().max(axis=1)
    rows = []
    for item in sorted(sizes.index, key=lambda item: (rotation.strongest[item], -sizes[item])):
        mark = f" {word('questionnaire.reversed')}" if item in reversed_items else ""
        loadings = [
            f"**{apa(value)}**" if abs(value) >= salient else apa(value)
            for value in rotation.loadings.loc[item]
        ]
        rows.append([_wording(item) + mark, *loadings])
    rows.append([word("questionnaire.variance"), *map(number, rotation.variance)])
    rows.append([word("questionnaire.share"), *(number(100 * share, 1) for share in rotation.pve)])
    initials = [as_typed(str(item)[0]) for item in rotation.loadings.abs().idxmax()]
    return Table([word("questionnaire.item"), *initials], rows)


def _wording(item: str) -> str:
    if item in ITEMS:
        return f"{item}. {word(f'questionnaire.{item}')}"
    return as_typed(item)
