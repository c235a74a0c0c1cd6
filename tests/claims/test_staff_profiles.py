"""What the closing exercise says about the staff table."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist

from pyfigs import data, tables
from pyfigs.analysis.profiles import profiles

STAFF = data.attrition()
CAREER = STAFF[data.CAREER]
LEFT = STAFF.Attrition == "Yes"


@pytest.fixture(scope="module")
def found():
    return profiles(CAREER, k=3, m=3)


def test_job_level_runs_from_1_to_5():
    assert set(CAREER.JobLevel) == {1, 2, 3, 4, 5}


def test_unscaled_the_profiles_would_be_pay_bands():
    bands = CAREER.MonthlyIncome.groupby(profiles(CAREER, scale=False).labels)
    assert (bands.max().to_numpy()[:-1] < bands.min().to_numpy()[1:]).all()


def test_the_three_components_keep_what_r_says(found, reference):
    np.testing.assert_allclose(found.fit.pve[:3], reference["attrition"]["pve"][:3], atol=1e-8)


def test_bold_marks_the_variables_that_correlate_with_the_component_at_040_or_more(found):
    cells = np.array(tables.profile_loadings(found).rows)[:, 1:]
    correlations = np.corrcoef(CAREER.T, found.scores.T)[:9, 9:]
    np.testing.assert_array_equal(np.char.startswith(cells, "**"), np.abs(correlations) >= 0.4)


def test_the_larger_the_eigenvalue_the_smaller_the_loading_needed_for_bold(found):
    rows = dict(zip(CAREER, tables.profile_loadings(found).rows, strict=True))
    age_on_pc1, income_on_pc2 = rows["Age"][1], rows["MonthlyIncome"][2]
    assert [cell.replace(",", ".") for cell in (age_on_pc1, income_on_pc2)] == ["**0.28**", "0.28"]


def test_pc1_is_seniority(found):
    assert (CAREER.corrwith(found.scores.PC1).drop("NumCompaniesWorked") > 0.55).all()


def test_pc2_sets_many_companies_against_years_in_the_role_and_with_the_manager(found):
    loadings = found.fit.loadings["PC2"]
    assert loadings.idxmax() == "NumCompaniesWorked"
    assert set(loadings.nsmallest(2).index) == {"YearsInCurrentRole", "YearsWithCurrManager"}
    assert loadings.nlargest(2).index[1] == "Age"


def test_pc3_is_mostly_the_number_of_companies_with_a_somewhat_lower_level_and_income(found):
    assert found.fit.loadings.PC3["NumCompaniesWorked"] > 0.5**0.5
    r = CAREER.corrwith(found.scores.PC3)
    assert set(r.index[r.between(-0.4, -0.3)]) == {"JobLevel", "MonthlyIncome"}


def test_the_profiles_are_rs_but_for_one_or_two_people(found, reference):
    expected = reference["attrition"]["kmeans_3_on_3_scores"]
    assert found.sizes.tolist() == pytest.approx(expected["sizes"], abs=2)
    assert found.within_ss == pytest.approx(expected["within_ss"], rel=1e-6)
    assert found.rates(LEFT).tolist() == pytest.approx(expected["attrition_rate"], abs=5e-4)


def test_the_profiles_rise_in_seniority_and_the_second_is_the_least_mobile(found):
    assert found.centres["PC1"].is_monotonic_increasing
    assert found.centres["PC2"].idxmin() == 2


def test_there_are_no_gaps_between_the_profiles(found):
    scores = found.scores.to_numpy()
    for one, other in ((1, 2), (1, 3), (2, 3)):
        first, second = scores[found.labels == one], scores[found.labels == other]
        usual_spacing = np.quantile(np.sort(cdist(second, second))[:, 1], 0.9)
        assert cdist(first, second).min() < usual_spacing


def test_the_profiles_deserve_their_names(found):
    means = found.means(CAREER)
    assert (means[["YearsAtCompany", "JobLevel", "MonthlyIncome"]].idxmin() == 1).all()
    assert means.Age[2] == pytest.approx(means.Age[1], abs=2)
    assert means.NumCompaniesWorked.idxmin() == 2
    assert means.JobLevel[3] > 4
    assert (means.MonthlyIncome[3] > 2 * means.MonthlyIncome[[1, 2]]).all()


def test_the_more_senior_the_profile_the_fewer_leave(found):
    rates = found.rates(LEFT)
    assert rates[1] > LEFT.mean() > rates[2] > rates[3]


def test_the_first_profile_has_more_than_its_share_of_departures(found):
    first = found.labels == 1
    assert (first[LEFT].mean(), first.mean()) == pytest.approx((0.74, 0.57), abs=0.005)


def test_plain_thirds_of_pc1_differ_in_leaving_too(found):
    lowest, _, highest = np.array_split(LEFT.to_numpy()[np.argsort(found.scores["PC1"])], 3)
    assert (lowest.mean(), highest.mean()) == pytest.approx((0.276, 0.098), abs=0.001)


def test_on_two_scores_the_silhouette_changes_little_with_k():
    assert np.ptp([profiles(CAREER, k=k, m=2).silhouette for k in range(2, 7)]) < 0.07


def test_the_silhouette_rises_as_components_are_dropped_though_the_profiles_stay(found):
    choices = [profiles(CAREER, m=m) for m in range(9, 0, -1)]
    assert (np.diff([choice.silhouette for choice in choices]) > 0).all()
    assert (choices[0].labels == found.labels).mean() > 0.97


def test_all_nine_scores_keep_every_distance(found):
    standardised = (CAREER - CAREER.mean()) / CAREER.std()
    np.testing.assert_allclose(pdist(found.fit.scores), pdist(standardised), atol=1e-8)


def test_the_visible_cells_agree_with_pyfigs(found, run_cells):
    steps = ("load", "standardise", "scores", "kmeans", "plot", "describe")
    cells = run_cells(*(f"staff-{step}" for step in steps))
    np.testing.assert_allclose(cells["scores"], found.scores, atol=1e-8)
    np.testing.assert_allclose(cells["loadings"], found.fit.loadings.iloc[:, :3], atol=1e-8)
    np.testing.assert_allclose(cells["pve"], found.fit.pve[:3], atol=1e-8)
    assert cells["profile"].tolist() == found.labels.tolist()
    np.testing.assert_allclose(cells["rates"], found.rates(LEFT))
    np.testing.assert_allclose(cells["means"], found.means(CAREER))
