"""What the chapter on scaling and on how many components says about the data."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

import pyfigs
from pyfigs import data


@pytest.fixture(scope="module")
def block(students):
    return students[data.ACADEMIC]


@pytest.fixture(scope="module")
def fit(block):
    return pyfigs.pca(block)


def test_admission_grade_has_more_variance_than_the_other_seven_together(block):
    variances = block.var().sort_values(ascending=False)
    assert variances.index[:2].tolist() == ["admission_grade", "age"]
    assert variances.iloc[[0, 1, -1]].round(1).tolist() == [209.7, 57.6, 4.8]
    assert variances.iloc[0] > variances.iloc[1:].sum()


def test_unscaled_pc1_is_the_admission_grade_under_another_name(block, reference):
    unscaled = pyfigs.pca(block, scale=False)
    assert unscaled.scores["PC1"].corr(block.admission_grade) > 0.99
    np.testing.assert_allclose(unscaled.pve, reference["students_unscaled"]["pve"], atol=1e-8)


def test_standardised_pc1_sums_up_six_variables(fit):
    assert fit.loadings["PC1"].drop(["admission_grade", "age"]).between(0.37, 0.46).all()
    assert fit.loadings["PC1"][["admission_grade", "age"]].abs().max() < 0.05


def test_standardising_is_analysing_correlations_and_not_doing_so_covariances(block, fit):
    unscaled = pyfigs.pca(block, scale=False)
    np.testing.assert_allclose(fit.eigenvalues, np.linalg.eigvalsh(block.corr())[::-1])
    np.testing.assert_allclose(unscaled.eigenvalues, np.linalg.eigvalsh(block.cov())[::-1])


def test_an_eigenvalue_is_the_variance_of_its_scores(fit):
    np.testing.assert_allclose((fit.scores**2).sum() / (len(fit.scores) - 1), fit.eigenvalues)


@pytest.mark.parametrize("m", range(1, 9))
def test_what_is_kept_plus_the_error_is_the_total(block, fit, m):
    rss = (((block - fit.reconstruct(m)) / block.std()) ** 2).to_numpy().sum()
    assert fit.eigenvalues.iloc[:m].sum() + rss / (len(block) - 1) == pytest.approx(8)


def test_the_cumulative_pve_is_the_mean_r2_of_the_eight_variables(block, fit):
    scores = fit.scores[["PC1", "PC2"]]
    mean_r2 = LinearRegression().fit(scores, block).score(scores, block)
    assert mean_r2 == pytest.approx(fit.pve.iloc[:2].sum())
    assert mean_r2 == pytest.approx(fit.communality(2).mean())


def test_the_scree_plot_flattens_most_at_pc2_and_pc5(block):
    bends = np.diff(np.linalg.eigvalsh(block.corr())[::-1], 2)
    assert (np.argsort(-bends)[:2] + 2).tolist() == [2, 5]


def test_kaisers_rule_keeps_two_and_pc3_just_misses_out(fit):
    assert fit.eigenvalues["PC2"] > 1 > fit.eigenvalues["PC3"] > 0.95


def test_three_components_reach_80_percent_and_four_reach_90(fit):
    assert (fit.components_for(0.8), fit.components_for(0.9)) == (3, 4)


def test_pc3_is_almost_entirely_the_admission_grade(fit):
    assert fit.loadings.at["admission_grade", "PC3"] == pytest.approx(0.94, abs=0.005)
    assert fit.communality(2)["admission_grade"] < 0.15 < 0.95 < fit.communality(3).iloc[0]


def test_with_admission_out_of_20_pc1_sets_age_against_the_semester_grades(block):
    rescaled = block.assign(admission_grade=block.admission_grade / 10)
    loadings = pyfigs.pca(rescaled, scale=False).loadings["PC1"]
    assert loadings.idxmax() == "age"
    assert (loadings[["grade_1st", "grade_2nd"]] < -0.4).all()


def test_with_age_in_months_one_component_is_enough_and_it_is_age(block):
    in_months = pyfigs.pca(block.assign(age=12 * block.age), scale=False)
    assert in_months.components_for(0.9) == 1
    assert in_months.loadings.at["age", "PC1"] > 0.999


def test_standardising_cancels_the_unit(block, fit):
    in_months = pyfigs.pca(block.assign(age=12 * block.age))
    np.testing.assert_allclose(in_months.loadings, fit.loadings, atol=1e-10)


def test_the_visible_cells_agree_with_pyfigs(run_cells):
    cells = run_cells(
        "standardise-students", "compare-scaling", "variance-explained", "components-for-ninety"
    )
    block = data.students()[data.ACADEMIC]
    fit, unscaled = pyfigs.pca(block), pyfigs.pca(block, scale=False)
    expected = np.column_stack([unscaled.loadings["PC1"], fit.loadings["PC1"]])
    np.testing.assert_allclose(cells["first_loadings"], expected, atol=1e-8)
    np.testing.assert_allclose(cells["eigenvalues"], fit.eigenvalues, atol=1e-8)
    np.testing.assert_allclose(cells["pve"], fit.pve, atol=1e-8)
    assert cells["needed"] == fit.components_for(0.9)


def test_the_visible_scree_plot_has_the_eigenvalues_in_order_and_kaisers_line(run_cells, reference):
    plt.close("all")
    run_cells("standardise-students", "compare-scaling", "variance-explained", "draw-scree")
    curve, kaiser = plt.gca().lines
    plt.close("all")
    assert list(curve.get_xdata()) == [1, 2, 3, 4, 5, 6, 7, 8]
    np.testing.assert_allclose(curve.get_ydata(), reference["students"]["eigenvalues"], atol=1e-8)
    assert list(kaiser.get_ydata()) == [1, 1]
