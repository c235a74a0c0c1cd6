"""What chapter 1 says about the data."""

from itertools import combinations

import numpy as np
import pytest

from pyfigs import data, figures, tables

SEMESTERS = data.ACADEMIC[2:]
COUNTS = [name for name in SEMESTERS if not name.startswith("grade")]


def test_eight_variables_give_28_scatterplots(run_cells):
    cell = run_cells("count-scatterplots")
    assert (cell["n"], cell["p"], cell["scatterplots"]) == (4424, 8, 28)


def test_the_figure_has_a_panel_for_every_pair(students):
    assert len(figures.every_pair(students[data.ACADEMIC]).axes[0].patches) == 28


def test_the_visible_correlations_are_those_of_r(run_cells, reference):
    cell = run_cells("count-scatterplots", "correlate-students")
    np.testing.assert_allclose(
        cell["correlations"], reference["students"]["correlation"], atol=1e-8
    )


def test_the_heatmap_writes_each_correlation_in_its_own_cell(students, reference):
    axes = figures.correlation_heatmap(students[data.ACADEMIC]).axes[0]
    written = {text.get_position(): text.get_text() for text in axes.texts}
    for column, row in combinations(range(8), 2):
        shown = written[column + 0.5, row + 0.5].replace(",", ".").replace("−", "-")
        assert float(shown) == round(reference["students"]["correlation"][row][column], 2)


def test_the_visible_heatmap_colours_and_writes_the_correlations_of_r(run_cells, reference):
    plt = run_cells("count-scatterplots", "correlate-students", "draw-heatmap")["plt"]
    axes, expected = plt.gca(), np.array(reference["students"]["correlation"])
    plt.close()
    np.testing.assert_allclose(axes.images[0].get_array(), expected, atol=1e-8)
    assert axes.images[0].get_clim() == (-1, 1)
    written = {text.get_position()[::-1]: float(text.get_text()) for text in axes.texts}
    assert written == dict(np.ndenumerate(expected.round(2)))
    for labels in (axes.get_xticklabels(), axes.get_yticklabels()):
        assert [label.get_text() for label in labels] == data.ACADEMIC


def test_the_overview_shows_the_means_of_r(students, reference):
    means = [
        float(row[1].replace(",", ".")) for row in tables.overview(students[data.ACADEMIC]).rows
    ]
    assert means == [round(mean, 1) for mean in reference["students"]["means"]]


def test_a_typical_student_passes_five_courses_and_the_most_is_26(real_students):
    assert real_students.approved_1st.agg(["median", "max"]).tolist() == [5, 26]


@pytest.mark.parametrize("semester", ["1st", "2nd"])
def test_a_grade_of_zero_means_that_nothing_was_passed(students, semester):
    no_grade = students[f"grade_{semester}"] == 0
    assert no_grade.equals(students[f"approved_{semester}"] == 0)


def test_each_measure_repeats_itself_across_the_semesters(students):
    for measure, r in {"enrolled": 0.94, "approved": 0.90, "grade": 0.84}.items():
        assert round(students[f"{measure}_1st"].corr(students[f"{measure}_2nd"]), 2) == r


def test_the_semester_variables_form_a_positive_block(students):
    assert students[SEMESTERS].corr().min(axis=None) > 0.3
    assert students[COUNTS].corr().min(axis=None) > 0.6


@pytest.mark.parametrize("variable", ["admission_grade", "age"])
def test_the_entry_variables_are_barely_related_to_anything(students, variable):
    assert students[data.ACADEMIC].corr()[variable].drop(variable).abs().max() < 0.2
