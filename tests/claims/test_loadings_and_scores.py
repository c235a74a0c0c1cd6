"""What chapter 4 says about the data, and about any PCA."""

import numpy as np
import pandas as pd
import pytest

import pyfigs
from pyfigs import data, figures, tables

COURSES = ["enrolled_1st", "approved_1st", "enrolled_2nd", "approved_2nd"]
SETUP = ["standardise-students", "fit-students"]
GRADES = ["grade_1st", "grade_2nd"]


@pytest.fixture(scope="module")
def fit(students):
    return pyfigs.pca(students[data.ACADEMIC])


@pytest.fixture(scope="module")
def real_fit(real_students):
    return pyfigs.pca(real_students[data.ACADEMIC])


@pytest.fixture(scope="module")
def top(fit):
    return fit.terms(fit.scores["PC1"].idxmax())


def test_the_visible_code_agrees_with_pyfigs_and_r(run_cells, reference):
    cell = run_cells(*SETUP, "show-scores", "open-score", "find-loadings", "eigenvalues-students")
    fit = pyfigs.pca(data.students()[data.ACADEMIC])
    np.testing.assert_allclose(cell["terms"], fit.terms(cell["top"])["term"], atol=1e-8)
    assert [cell["by_hand"], cell["from_library"]] == pytest.approx([fit.scores["PC1"].max()] * 2)
    for variances in (cell["eigenvalues"], cell["scores"].var()):
        np.testing.assert_allclose(variances, reference["students"]["eigenvalues"], atol=1e-8)


def test_repeated_multiplication_finds_pc1_and_its_eigenvalue(run_cells, reference):
    cell, r = run_cells(*SETUP, "find-loadings"), reference["students"]
    np.testing.assert_allclose(cell["weights"], np.array(r["loadings"])[:, 0], atol=1e-5)
    assert cell["stretch"] == pytest.approx(r["eigenvalues"][0])


def test_pc1_is_very_nearly_the_mean_of_the_six_standardised_semester_variables(fit, students):
    semesters = students[COURSES + GRADES]
    assert fit.scores["PC1"].corr((semesters / semesters.std()).mean(axis=1)) > 0.999


def test_the_table_and_the_bars_show_the_terms_of_r(real_fit, real_students, reference):
    r, row = reference["students"], real_fit.scores["PC1"].idxmax()
    values = (real_students[data.ACADEMIC].loc[row] - r["means"]) / np.sqrt(r["variances"])
    terms = values.to_numpy() * np.array(r["loadings"])[:, 0]
    rows = tables.score_terms(real_fit, row).rows
    shown = [float(cells[-1].strip("*").replace(",", ".")) for cells in rows]
    assert shown == [*terms.round(3), 10.818]
    bars = figures.score_terms(real_fit, row).axes[-1].patches
    assert [bar.get_width() for bar in bars] == pytest.approx(terms)


def test_the_four_counts_of_courses_give_94_percent_of_the_top_score(real_fit):
    top = real_fit.terms(real_fit.scores["PC1"].idxmax())
    assert round(top["term"][COURSES].sum() / top["term"].sum(), 2) == 0.94


def test_the_top_student_stands_out_on_courses_and_not_on_grades(top):
    assert (top["value"][COURSES] > 4).all()
    assert top["value"][GRADES].between(0, 1).all()


def test_being_younger_than_average_adds_a_little_and_being_older_takes_a_little(fit, students):
    youngest, oldest = (
        fit.terms(row)["term"]["age"] for row in students.age.agg(["idxmin", "idxmax"])
    )
    assert -0.25 < oldest < 0 < youngest < 0.05


def test_without_centring_the_line_points_at_the_cloud_and_with_it_follows_the_cloud():
    rising = [axes.lines[-2].get_xy2() for axes in figures.centring_sketch().axes]
    assert [x * y > 0 for x, y in rising] == [True, False]


def test_the_loadings_are_eigenvectors_of_the_correlation_matrix(fit, students):
    stretched = students[data.ACADEMIC].corr() @ fit.loadings
    np.testing.assert_allclose(stretched, fit.loadings * fit.eigenvalues, atol=1e-10)


def test_pc1_holds_more_than_four_variables_worth_of_variance(fit):
    assert 4 < fit.eigenvalues["PC1"] < 5


def test_scores_are_uncorrelated_yet_pc2_is_high_at_both_ends_of_pc1(fit):
    np.testing.assert_allclose(fit.scores.corr(), np.eye(8), atol=1e-10)
    sides = pd.cut(fit.scores["PC1"], [-np.inf, -2, 2, np.inf], labels=False)
    left, middle, right = fit.scores["PC2"].groupby(sides).mean()
    assert min(left, right) > 0.5 > 0 > middle


def test_twelve_patients_and_fifty_variables_give_eleven_components():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(12, 50)))
    assert len(pyfigs.pca(frame).eigenvalues) == np.linalg.matrix_rank(frame - frame.mean()) == 11


def test_squares_add_up_to_one_or_to_the_eigenvalue_depending_on_the_convention(fit):
    np.testing.assert_allclose(fit.loadings.pow(2).sum(), 1)
    np.testing.assert_allclose(fit.correlations.pow(2).sum(), fit.eigenvalues)
