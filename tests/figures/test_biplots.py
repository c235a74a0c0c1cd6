"""The biplot draws what the PCA holds, and its names can always be read."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Annotation
from projection import assert_projections_rebuild, rebuilt

import pyfigs
from pyfigs import data, figures
from pyfigs.data.invented import sleep_study
from pyfigs.figures.labels import NoRoomError
from pyfigs.words import LANGUAGES, language, name, use_language


@pytest.fixture(params=LANGUAGES)
def each_language(request):
    before = language()
    use_language(request.param)
    yield request.param
    use_language(before)


def random_table(seed):
    random = np.random.default_rng(seed)
    n, p = random.integers(3, 40), random.integers(2, 26)
    shared = random.normal(size=(n, 1)) * random.choice([0, 1, 30])
    values = (random.standard_t(3, size=(n, p)) + shared) * 10.0 ** random.integers(-3, 5)
    names = [f"${j}$ {'item ' * random.integers(3)}".strip() for j in range(p)]
    return pd.DataFrame(values, columns=names)


def assert_names_are_readable(figure, count):
    figure.svg()
    figure.draw_without_rendering()
    for axes in figure.axes:
        boxes = [text.get_window_extent() for text in axes.texts if text.get_text()]
        assert len(boxes) == count
        assert not any(first.overlaps(second) for first, second in combinations(boxes, 2))
        assert all(axes.bbox.contains(*corner) for box in boxes for corner in box.get_points())
    low, high = figure.get_tightbbox().get_points()
    assert (low >= 0).all()
    assert (high <= figure.get_size_inches()).all()


@pytest.mark.parametrize("arrows", ["unit", "scaled"])
@pytest.mark.parametrize("components", [("PC1", "PC2"), ("PC1", "PC3")])
def test_the_students_names_are_readable(students, each_language, components, arrows):
    figure = figures.biplot(
        pyfigs.pca(students[data.ACADEMIC]),
        students.outcome,
        components=components,
        arrows=arrows,
        stripe=students.enrolled_1st == 0,
    )
    assert_names_are_readable(figure, 9)


def test_bundled_arrows_share_one_name(students, each_language):
    fit = pyfigs.pca(students[data.ACADEMIC])
    figure = figures.biplot(fit, components=("PC1", "PC3"), bundle=data.ACADEMIC[2:])
    assert_names_are_readable(figure, 3)
    assert sum(isinstance(text, Annotation) for text in figure.axes[0].texts) == 8


@pytest.mark.parametrize("scale", [True, False])
def test_fifty_states_are_readable(each_language, scale):
    assert_names_are_readable(figures.biplot(pyfigs.pca(data.arrests(), scale), name_rows=True), 54)


@pytest.mark.parametrize("seed", range(16))
def test_names_are_readable_on_random_tables(seed):
    frame, name_rows = random_table(seed), seed % 2 == 0
    figure = figures.biplot(pyfigs.pca(frame, scale=seed % 3 > 0), name_rows=name_rows)
    assert_names_are_readable(figure, frame.shape[1] + name_rows * len(frame))


@pytest.mark.parametrize(
    ("arrows", "key"), [("unit", "loadings"), ("scaled", "correlation_with_pc1_pc2")]
)
def test_each_arrow_reads_true_on_the_second_scale(students, reference, arrows, key):
    figure = figures.biplot(pyfigs.pca(students[data.ACADEMIC]), arrows=arrows)
    axes = figure.axes[0]
    top, right = axes.child_axes
    tips = axes.transData.transform(
        [text.xy for text in axes.texts if isinstance(text, Annotation)]
    )
    across = top.transData.inverted().transform(tips)[:, 0]
    upright = right.transData.inverted().transform(tips)[:, 1]
    expected = sorted(row[:2] for row in reference["students"][key])
    np.testing.assert_allclose(sorted(zip(across, upright, strict=True)), expected, atol=1e-6)
    assert axes.get_aspect() == 1


def drawn(figure, variables):
    """The points, and the tips in the variables' order, in pixels from the origin."""
    axes = figure.axes[0]
    points = [line.get_xydata() for line in axes.lines if line.get_marker() == "o"]
    tips = [text.xy for text in axes.texts if isinstance(text, Annotation)]
    names = [text.get_text() for text in axes.texts if not isinstance(text, Annotation)]
    tips = [tips[names.index(name(variable))] for variable in variables]
    origin = axes.transData.transform((0, 0))
    return [axes.transData.transform(np.vstack(places)) - origin for places in (points, tips)]


@pytest.mark.parametrize("arrows", ["unit", "scaled"])
@pytest.mark.parametrize(("scale", "plane"), [(True, (0, 1)), (True, (2, 0)), (False, (0, 1))])
def test_projecting_a_point_on_an_arrow_gives_the_reconstruction(arrows, scale, plane):
    table, components = data.arrests(), tuple(f"PC{m + 1}" for m in plane)
    figure = figures.biplot(pyfigs.pca(table, scale), components=components, arrows=arrows)
    assert_projections_rebuild(*drawn(figure, table), rebuilt(table, plane, scale))


def test_the_practice_biplots_letters_sit_on_their_people_and_project_as_they_do():
    table, rows = sleep_study(), [259, 82, 1]
    figure = figures.lettered_biplot(pyfigs.pca(table), rows)
    points, tips = drawn(figure, table)
    assert_projections_rebuild(points, tips, rebuilt(table))
    axes = figure.axes[0]
    letters = axes.transData.transform([text.get_position() for text in axes.texts[-3:]])
    np.testing.assert_allclose(letters - axes.transData.transform((0, 0)), points[rows])


@pytest.mark.parametrize(("arrows", "divided"), [("unit", False), ("scaled", True)])
def test_the_axes_say_when_the_scores_are_divided(each_language, arrows, divided):
    axes = figures.biplot(pyfigs.pca(data.arrests()), arrows=arrows).axes[0]
    assert ["÷ √λ" in title for title in (axes.get_xlabel(), axes.get_ylabel())] == [divided] * 2


def test_a_component_with_no_variance_is_not_blown_up_into_a_cloud():
    table = data.arrests()[["Murder"]].assign(twice=lambda frame: 2 * frame.Murder)
    points, _ = drawn(figures.biplot(pyfigs.pca(table), arrows="scaled"), table)
    np.testing.assert_allclose(points[:, 1], 0, atol=1e-6)


def test_every_row_is_drawn_once_in_its_groups_style(students, reference):
    axes = figures.biplot(pyfigs.pca(students[data.ACADEMIC]), students.outcome).axes[0]
    counts = {
        marker: sum(len(line.get_xdata()) for line in axes.lines if line.get_marker() == marker)
        for marker in "vso"
    }
    assert list(counts.values()) == list(reference["students"]["outcomes"].values())


def test_the_second_scale_has_the_languages_decimal_mark(each_language):
    top = figures.biplot(pyfigs.pca(data.arrests())).axes[0].child_axes[0]
    half = {"es": "0,5", "en": "0.5"}[each_language]
    assert half in [label.get_text() for label in top.get_xticklabels()]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"components": ("PC1", "PC9")}, "PC1 to PC4"),
        ({"components": ("PC2", "PC2")}, "two different components"),
        ({"arrows": "long"}, "'unit' or 'scaled'"),
        ({"groups": ["a", "b"]}, "2 values, but there are 50 rows"),
        ({"stripe": [True]}, "1 values, but there are 50 rows"),
    ],
)
def test_a_wrong_option_is_explained(options, message):
    with pytest.raises(ValueError, match=message):
        figures.biplot(pyfigs.pca(data.arrests()), **options)


def test_too_many_or_too_long_names_are_refused_rather_than_overlapped(students):
    with pytest.raises(NoRoomError, match="not 4432"):
        figures.biplot(pyfigs.pca(students[data.ACADEMIC]), name_rows=True)
    with pytest.raises(NoRoomError, match="shorten the names"):
        figures.biplot(pyfigs.pca(data.arrests().add_suffix(" and so on" * 20)))


def test_the_two_scalings_name_their_arrows_readably(students, each_language):
    figure = figures.arrow_scalings(
        pyfigs.pca(students[data.ACADEMIC]), "enrolled_1st", "grade_1st"
    )
    assert_names_are_readable(figure, 3)
