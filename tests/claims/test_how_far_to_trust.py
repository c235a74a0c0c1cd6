"""What "How far to trust it" says about the students and the staff."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import silhouette_score
from sklearn.model_selection import cross_val_score

import pyfigs
from pyfigs import data, tables
from pyfigs.analysis.small_samples import leading_shares


@pytest.fixture(scope="module")
def cells(run_cells):
    return run_cells("standardise-students", "trust-bootstrap", "trust-agreement", "trust-pipeline")


@pytest.fixture(scope="module")
def block(students):
    return students[data.ACADEMIC]


@pytest.fixture(scope="module")
def fit(block):
    return pyfigs.pca(block)


@pytest.fixture(scope="module")
def rest(block):
    return pyfigs.pca(block[block.enrolled_1st + block.enrolled_2nd > 0])


@pytest.fixture(scope="module")
def comparison(cells):
    return pyfigs.compare_predictors(cells["block"][cells["done"]], cells["graduated"])


def predictors(students, m=None):
    done = students[students.outcome != "Enrolled"]
    return pyfigs.compare_predictors(done[data.ACADEMIC], done.outcome == "Graduate", m)


def staff(**change):
    return pyfigs.cluster_stability(data.attrition()[data.CAREER], **change)


def test_the_bootstrap_cell_agrees_with_pyfigs(cells):
    loadings = pyfigs.bootstrap(cells["block"], 1, draws=200).loadings
    assert_allclose(cells["phi"], loadings.estimate.PC1, atol=1e-8)
    assert_allclose(cells["low"], loadings.low.PC1, atol=1e-8)
    assert_allclose(cells["high"], loadings.high.PC1, atol=1e-8)


def test_with_every_student_the_intervals_are_narrow(block):
    large = pyfigs.bootstrap(block, 3)
    assert large.loadings.width.median(axis=None) < 0.06
    assert large.swapped.sum() == 0


def test_with_a_hundred_students_only_pc1_is_precise(block):
    small = pyfigs.bootstrap(block.sample(100, random_state=0), 3)
    widths, ends = small.loadings.width, small.loadings
    assert widths.PC1.max() < 0.3
    assert (widths[["PC2", "PC3"]].max() > 0.6).all()
    assert set(widths[["PC2", "PC3"]].idxmax()) == {"admission_grade", "age"}
    assert ((ends.low < -0.1) & (ends.high > 0.1))[["PC2", "PC3"]].any().all()
    assert small.swapped["PC1"] == 0 < small.swapped["PC3"]


def test_with_a_hundred_real_students_pc2_and_pc3_have_very_long_intervals(real_students):
    small = pyfigs.bootstrap(real_students[data.ACADEMIC].sample(100, random_state=0), 3)
    assert small.loadings.width.PC1.max() < 0.25
    assert (small.loadings.width[["PC2", "PC3"]].max() > 0.8).all()
    in_doubt = (small.loadings.low < -0.2) & (small.loadings.high > 0.2)
    assert in_doubt[["PC2", "PC3"]].any().all()
    assert small.swapped["PC3"] > 0.1


def test_admission_grade_leads_pc3_in_most_samples_of_a_hundred(block):
    random, values = np.random.default_rng(1), block.to_numpy()
    samples = (random.choice(values, 100, replace=False) for _ in range(2000))
    leaders = [np.abs(np.linalg.eigh(np.corrcoef(rows.T))[1][:, -3]).argmax() for rows in samples]
    share = np.mean(np.array(leaders) == data.ACADEMIC.index("admission_grade"))
    assert share > 0.75
    assert leading_shares(block, 100).PC3["admission_grade"] == pytest.approx(share, abs=0.04)


def test_the_loadings_shown_are_unit_length_weights(block, fit, rest):
    assert_allclose(pyfigs.bootstrap(block, 3).loadings.estimate.pow(2).sum(), 1)
    rows = tables.without_rows(fit, rest).rows[:-1]
    shown = np.array([[c.replace(",", ".").replace("−", "-") for c in r[1:]] for r in rows], float)
    assert_allclose((shown**2).sum(axis=0), 1, atol=0.02)


def test_without_the_180_pc1_hardly_changes_and_pc2_moves_more(fit, rest):
    assert len(fit.scores) - len(rest.scores) == 180
    moved = (fit.loadings.abs() - rest.loadings.abs()).abs().max()
    assert moved["PC1"] < 0.06 < 0.15 < moved["PC2"]
    assert rest.scores.PC1.corr(fit.scores.PC1) > 0.999


def test_without_the_180_the_pve_falls_outside_its_interval(block, rest):
    assert rest.pve["PC1"] < pyfigs.bootstrap(block, 3).pve.low["PC1"] - 0.02


def test_kaiser_and_parallel_analysis_keep_two_and_the_thresholds_three_or_four(students):
    block = students[data.ACADEMIC]
    parallel, fit = pyfigs.parallel_analysis(block), pyfigs.pca(block)
    assert (parallel.kaiser, parallel.keep) == (2, 2)
    assert (fit.components_for(0.8), fit.components_for(0.9)) == (3, 4)


def test_pc3_is_admission_grade_which_correlates_with_nothing(block, fit):
    assert fit.loadings.PC3["admission_grade"] > 0.9
    assert block.corr().admission_grade.drop("admission_grade").abs().max() < 0.1
    assert fit.eigenvalues["PC3"] == pytest.approx(1, abs=0.05)


def test_the_agreement_cell_agrees_with_pyfigs(cells):
    assert cells["ari"] == pytest.approx(staff().agreement(staff(m=2)))


def test_from_two_components_upwards_the_profiles_are_almost_the_same():
    assert min(staff().agreement(staff(m=m, draws=1)) for m in range(2, 10)) > 0.95
    assert staff().agreement(staff(m=1)) < 0.7


def test_the_profiles_change_with_k_and_most_of_all_without_scaling():
    by_k = [staff().agreement(staff(k=k)) for k in (2, 4, 5)]
    assert staff().agreement(staff(scale=False)) < min(by_k) <= max(by_k) < 0.7


def test_the_three_profiles_recur_but_touch():
    assert staff().resampled.mean() > 0.95
    assert staff().silhouette < 0.3


def test_two_groups_are_better_separated_and_five_nearly_as_stable():
    assert staff(k=2).silhouette > staff().silhouette
    assert staff(k=5).resampled.mean() > staff().resampled.mean() - 0.05


def test_silhouettes_are_lower_on_the_variables_than_on_three_scores(cells):
    scores = PCA(3).fit_transform(cells["scaled"])
    for k in (2, 3, 5):
        assert staff(k=k).silhouette < silhouette_score(scores, staff(k=k).labels)


def test_unscaled_groups_are_stable_bands_of_income():
    unscaled = staff(scale=False)
    bands = data.attrition().MonthlyIncome.groupby(unscaled.labels)
    assert (bands.max().to_numpy()[:-1] < bands.min().to_numpy()[1:]).all()
    assert unscaled.resampled.mean() > 0.9


def test_the_pipeline_cell_agrees_with_pyfigs(cells, comparison):
    assert_allclose(cells["auc"], comparison.components.loc[1])


def test_pc1_loses_to_one_variable_and_the_fifth_component_gains_most(students):
    comparison = predictors(students)
    assert comparison.best_variable == "approved_2nd"
    assert (comparison.variables.loc["approved_2nd"] > comparison.components.loc[1]).all()
    assert comparison.components.mean(axis=1).diff().idxmax() == 5


def test_without_the_stripe_the_fifth_component_gains_little(students):
    auc = predictors(students[students.enrolled_1st > 0], 5).components.mean(axis=1)
    assert 0 < auc[5] - auc[4] < 0.015


@pytest.mark.usefixtures("real_students")
class TestPrediction:
    @pytest.fixture
    def block(self, real_students):
        return real_students[data.ACADEMIC]

    @pytest.fixture
    def fit(self, block):
        return pyfigs.pca(block)

    def test_approved_2nd_alone_beats_pc1_in_every_fold(self, comparison):
        alone, pc1 = comparison.variables.loc["approved_2nd"], comparison.components.loc[1]
        assert comparison.best_variable == "approved_2nd"
        assert (round(alone.mean(), 2), round(pc1.mean(), 2)) == (0.89, 0.86)
        assert (alone > pc1).all()

    def test_the_biggest_gain_comes_with_the_fifth_component(self, comparison):
        auc = comparison.components.mean(axis=1)
        assert_allclose(auc.loc[:5], [0.856, 0.890, 0.890, 0.897, 0.936], atol=1e-3)
        assert auc.diff().idxmax() == 5

    def test_without_the_180_the_fifth_adds_little(self, cells, block):
        usual = block[cells["done"] & (block.enrolled_1st + block.enrolled_2nd > 0)]
        refitted = pyfigs.compare_predictors(usual, cells["graduated"][usual.index], 5)
        auc = refitted.components.mean(axis=1)
        assert_allclose(auc, [0.878, 0.910, 0.912, 0.926, 0.935], atol=1e-3)

    def test_pc5_is_the_same_direction_in_every_training_set(self, cells, fit):
        known = cells["block"][cells["done"]]
        for train, _ in cells["folds"].split(known, cells["graduated"]):
            rows = known.iloc[train]
            fifth = PCA().fit((rows - rows.mean()) / rows.std()).components_[4]
            assert abs(fifth @ fit.loadings.PC5) > 0.95

    def test_pc5_sets_approved_against_enrolled_and_the_first_grade(self, fit):
        large = fit.loadings.PC5[fit.loadings.PC5.abs() > 0.2]
        assert set(large.index[large > 0]) == {"approved_1st", "approved_2nd"}
        assert set(large.index[large < 0]) == {"enrolled_1st", "enrolled_2nd", "grade_1st"}

    def test_the_leak_is_tiny_on_this_table(self, cells, fit):
        scores, target = fit.scores[cells["done"]][["PC1"]], cells["graduated"]
        leaky = cross_val_score(
            LogisticRegression(), scores, target, cv=cells["folds"], scoring="roc_auc"
        )
        assert np.abs(leaky - cells["auc"]).max() < 0.002
