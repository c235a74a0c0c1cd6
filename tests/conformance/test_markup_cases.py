"""All that docs/markup.md lists has a case, which is then compared with stock Quarto."""

import re

import pytest
from conformance.cases_book import CASES
from running_book import ROOT

REFERENCE = (ROOT / "docs/markup.md").read_text(encoding="utf-8")


def rows(table):
    """Each row's cells, under the words of the first."""
    section = REFERENCE.split(f"\n## {table}\n")[1].split("\n## ")[0]
    lines = re.findall(r"^\|(.*)\|$", section, re.MULTILINE)[2:]
    return {line.split("|")[0].replace("`", "").strip(): line.split("|") for line in lines}


@pytest.mark.parametrize("table", ["Text", "Blocks", "Cells"])
def test_every_row_of_the_reference_has_a_case(table):
    assert set(CASES[table]) == set(rows(table))


@pytest.mark.parametrize(("table", "columns"), [("Blocks", 2), ("Cells", 1)])
def test_a_rows_case_uses_every_block_attribute_and_option_that_the_row_names(table, columns):
    unused = [
        name
        for row, cells in rows(table).items()
        for name in re.findall("`(.+?)`", "".join(cells[:columns]))
        if name not in CASES[table].get(row, "")
    ]
    assert unused == []
