"""The name of a column, row or group shows as typed in every table, figure and lab."""

import inspect
import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from lxml import html
from matplotlib.backends.backend_svg import RendererSVG

import pyfigs
from pyfigs import figures, labs, tables
from pyfigs.analysis.embeddings import principal_plane
from pyfigs.analysis.fidelity import Fidelity
from pyfigs.analysis.fifths import shares_by_fifth
from pyfigs.analysis.profiles import profiles
from pyfigs.analysis.rebuilding import rebuilding_steps

NAMES = [
    *("Gasto ($) vs ($)", "a*b*c", r"C:\new", "<b>x</b>", "@x", "1. x", "[a](b)", "a_b_c"),
    *('"q" -- x', "two\nlines", "_a_ | `b` \\| &amp;", "“x”... y^2^ ~z~ $a$"),
]
RANDOM = np.random.default_rng(0)
ROWS = [f"row {name}" for name in NAMES]
FRAME = pd.DataFrame(
    RANDOM.normal(size=(60, 12)) @ RANDOM.normal(size=(12, 12)),
    index=[*ROWS, *map(str, range(48))],
    columns=NAMES,
)
GROUPS = pd.Series(NAMES * 5, index=FRAME.index)
FIT = pyfigs.pca(FRAME)
MAP = principal_plane(FRAME)

TABLES = {
    "overview": lambda: tables.overview(FRAME),
    "arrows": lambda: tables.arrows(FIT),
    "score_terms": lambda: tables.score_terms(FIT, ROWS[0]),
    "loadings_and_eigenvalues": lambda: tables.loadings_and_eigenvalues(FIT),
    "map_fidelity": lambda: tables.map_fidelity(dict.fromkeys(NAMES, Fidelity(1, 1, 1))),
    "staff_variables": lambda: tables.staff_variables(FRAME),
    "profile_loadings": lambda: tables.profile_loadings(profiles(FRAME)),
    "profile_means": lambda: tables.profile_means(profiles(FRAME), FRAME),
    "rotated_items": lambda: tables.rotated_items(pyfigs.varimax(FIT, 2), []),
    "without_rows": lambda: tables.without_rows(FIT, pyfigs.pca(FRAME[5:])),
}
TABLES_WITHOUT_NAMES = {
    "variance_shares": lambda: tables.variance_shares(FIT),
    "rebuilt_cell": lambda: tables.rebuilt_cell(rebuilding_steps(FIT, ROWS[0], NAMES[0])),
    "retention_rules": lambda: tables.retention_rules(FIT, pyfigs.parallel_analysis(FRAME)),
    "stability_by_setting": lambda: tables.stability_by_setting(
        pyfigs.cluster_stability(FRAME, draws=2), []
    ),
    "completion_by_rank": lambda: tables.completion_by_rank(
        [pyfigs.completion_trials(FRAME, runs=3)]
    ),
}


def spaced(text):
    return " ".join(text.split())


@pytest.fixture(scope="module")
def shown():
    """Each table as Pandoc reads it."""
    own = {"own": lambda: tables.Table(["*a*"], [["**b** | $c$"]])}
    markdown = "\n\n".join(
        f"::: {{#{name}}}\n{make()._repr_markdown_()}\n:::"
        for name, make in (TABLES | TABLES_WITHOUT_NAMES | own).items()
    )
    command = [sys.executable, "-m", "coursebook", "quarto", "pandoc", "--wrap=none", "--mathjax"]
    page = subprocess.run(command, input=markdown.encode(), capture_output=True, check=True)
    return html.fromstring(page.stdout.decode())


def cells(shown, table):
    return shown.get_element_by_id(table).xpath(".//td | .//th")


def test_every_function_that_makes_a_table_is_tried():
    functions = inspect.getmembers(tables, inspect.isfunction)
    makers = {name for name, each in functions if each.__annotations__["return"] is tables.Table}
    assert makers == {*TABLES, *TABLES_WITHOUT_NAMES}


@pytest.mark.parametrize("table", TABLES)
def test_a_table_shows_each_name_as_typed(shown, table):
    plain = [cell for cell in cells(shown, table) if {each.tag for each in cell} <= {"br", "code"}]
    texts = [spaced(cell.text_content()).removesuffix(" (a_b_c)") for cell in plain]
    assert [name for name in NAMES if spaced(name) not in texts] == []
    assert sum(len(cell.findall("br")) for cell in plain) == 1


@pytest.mark.parametrize("table", TABLES_WITHOUT_NAMES)
def test_the_other_tables_show_no_names(shown, table):
    texts = [cell.text_content() for cell in cells(shown, table)]
    assert texts
    assert not [text for text in texts if "Gasto" in text]


def test_the_cells_of_an_authors_own_table_are_markdown(shown):
    head, cell = cells(shown, "own")
    assert [each.tag for each in (*head, *cell)] == ["em", "strong", "span"]
    assert cell.text_content() == r"b | \(c\)"


def few(count):
    return FRAME.iloc[:, :count]


def holed():
    frame = few(2).copy()
    frame.iloc[0, 1] = None
    return pyfigs.complete_matrix(frame)


# Each call, with the names that it must draw.
FIGURES = {
    "biplot": (lambda: figures.biplot(FIT), NAMES),
    "biplot's groups": (lambda: figures.biplot(pyfigs.pca(few(2)), GROUPS), NAMES),
    "biplot's rows": (lambda: figures.biplot(pyfigs.pca(few(2)[:12]), name_rows=True), ROWS),
    "correlation_heatmap": (lambda: figures.correlation_heatmap(FRAME), NAMES),
    "every_pair": (lambda: figures.every_pair(few(3)), NAMES[:3]),
    "overview": (lambda: figures.overview(few(3), pyfigs.pca(few(3)), GROUPS), NAMES),
    "variances": (lambda: figures.variances(FRAME.var()), NAMES),
    "pair_cloud": (lambda: figures.pair_cloud(pyfigs.pca(few(2)), GROUPS), NAMES),
    "way_back": (lambda: figures.way_back(pyfigs.pca(few(2)), ROWS[0]), NAMES[:2]),
    "plane": (lambda: figures.plane(pyfigs.pca(few(3)), GROUPS), NAMES),
    "arrow_scalings": (lambda: figures.arrow_scalings(FIT, *NAMES[:2]), NAMES[:2]),
    "groups_by_fifth": (
        lambda: figures.groups_by_fifth(shares_by_fifth(FIT.scores.PC1, GROUPS)),
        NAMES,
    ),
    "score_terms": (lambda: figures.score_terms(FIT, ROWS[0]), NAMES),
    "rebuilt_row": (lambda: figures.rebuilt_row(FIT, ROWS[0]), NAMES),
    "first_loadings": (lambda: figures.first_loadings(standardised=FIT), NAMES),
    "maps_compared": (lambda: figures.maps_compared({NAMES[0]: MAP}, GROUPS, NAMES[1]), NAMES),
    "rotation_plane": (
        lambda: figures.rotation_plane(pyfigs.varimax(FIT, 2), pd.Series(NAMES, index=NAMES)),
        NAMES,
    ),
    "rotation_heatmap": (lambda: figures.rotation_heatmap(pyfigs.varimax(FIT, 2)), NAMES),
    "loading_intervals": (
        lambda: figures.loading_intervals(pyfigs.bootstrap(FRAME, draws=20)),
        NAMES,
    ),
    "index_weights": (lambda: figures.index_weights(FIT), NAMES),
    "completion_line": (lambda: figures.completion_line(holed(), 0), [*NAMES[:2], ROWS[0]]),
    "completion_guesses": (
        lambda: figures.completion_guesses(pyfigs.completion_trials(few(4), hidden=9, runs=9)),
        NAMES[:4],
    ),
}


@pytest.mark.filterwarnings("ignore:constrained_layout not applied")
@pytest.mark.parametrize("figure", FIGURES)
def test_a_figure_draws_each_name_as_typed_and_never_as_maths(figure, monkeypatch):
    make, names = FIGURES[figure]
    drawn = []

    def record(renderer, context, x, y, text, font, angle, ismath=False, mtext=None):
        drawn.append("" if ismath else text)

    monkeypatch.setattr(RendererSVG, "draw_text", record)
    make().svg()
    assert [name for name in names if spaced(name) not in spaced(" ".join(drawn))] == []


LABS = {
    "biplot": (lambda: labs.biplot(FIT, GROUPS), NAMES),
    "reconstruction": (lambda: labs.reconstruction(FIT), NAMES),
    "scaling": (lambda: labs.scaling(FRAME), NAMES),
    "turning_line": (lambda: labs.turning_line(few(2)), NAMES[:2]),
    "plane": (lambda: labs.plane(few(3), GROUPS), NAMES),
}


@pytest.mark.parametrize("lab", LABS)
def test_a_lab_hands_each_name_to_the_page_as_typed(lab):
    make, names = LABS[lab]
    (script,) = html.fromstring(make()._repr_html_()).iter("script")
    handed = json.dumps(json.loads(script.text))
    assert [name for name in names if json.dumps(name)[1:-1] not in handed] == []


def test_the_3d_view_gives_plotly_its_axis_names_in_plotlys_own_escapes():
    lab = labs.plane(few(3).set_axis(["<b>x</b>", "&amp;", "two\nlines"], axis=1), GROUPS)
    scene = lab.data["figures"]["light"]["layout"]["scene"]
    titles = [scene[f"{axis}axis"]["title"]["text"] for axis in "xyz"]
    assert titles == ["&lt;b&gt;x&lt;/b&gt;", "&amp;amp;", "two<br>lines"]
