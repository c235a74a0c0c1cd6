"""Other tables than the book's, and a lab's way from a cell to a file of the site."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import plotly
import pytest
from lxml import html

import pyfigs
from coursebook.outputs.web.labs import extract
from pyfigs import labs

ODD_NAME = '</script><b>"a"'


def table(columns=4, seed=0):
    random = np.random.default_rng(seed)
    values = random.normal(size=(60, columns)) @ random.normal(size=(columns, columns))
    return pd.DataFrame(values, columns=[ODD_NAME, *range(1, columns)])


GROUPS = pd.Series(["a", "b", "c"] * 20)


def page_of(*found):
    return html.fromstring("<main>" + "after".join(lab._repr_html_() for lab in found) + "</main>")


@pytest.mark.parametrize("seed", range(3))
def test_any_numeric_table_makes_a_lab_and_a_columns_name_stays_text(seed):
    frame = table(3 + 2 * seed, seed)
    for lab in (
        labs.biplot(pyfigs.pca(frame), GROUPS),
        labs.reconstruction(pyfigs.pca(frame, scale=False)),
        labs.scaling(frame),
    ):
        (script,) = page_of(lab).iter("script")
        assert json.loads(script.text)["variables"][0] == ODD_NAME


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: labs.turning_line(table(3)), "takes 2 columns, and the table has 3"),
        (lambda: labs.turning_line(table().iloc[:, [1, 1]].set_axis([0, 1], axis=1)), "one line"),
        (lambda: labs.plane(table(4), GROUPS), "takes 3 columns"),
        (lambda: labs.plane(table(3), GROUPS[:50]), "`groups` has no value for row 50"),
        (lambda: labs.scaling(table(13)), "from 2 to 12 columns"),
        (lambda: labs.biplot(pyfigs.pca(table(), scale=False), GROUPS), "scale=True"),
        (lambda: labs.profiles(table(), GROUPS), "`left` must be true or false"),
        (lambda: labs.neighbours(table(), GROUPS), "more than 100 rows"),
    ],
)
def test_a_table_that_does_not_suit_a_lab_is_refused_with_the_reason(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_data_leaves_the_page_for_a_file_of_its_own():
    first, second = labs.turning_line(table(2)), labs.turning_line(table(2, seed=1))
    page = page_of(first, second)
    files = extract(page)
    assert page.text_content() == "after"
    assert len(files) == 2
    for mount, lab in zip(page, (first, second), strict=True):
        script = files[mount.get("data-file") + ".js"].decode()
        assert json.loads(script.partition("]=")[2]) == lab.data


def test_the_3d_view_brings_the_script_of_the_installed_plotly():
    page = page_of(labs.plane(table(3), GROUPS))
    shipped = Path(plotly.__file__).parent / "package_data/plotly.min.js"
    assert extract(page)[page[0].get("data-library")] == shipped.read_bytes()
