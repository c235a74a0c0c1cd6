"""What the home page, the self-check and the data appendix say about the data."""

import numpy as np
import pytest

import pyfigs
from pyfigs import data
from pyfigs.data.invented import sleep_study


def test_dropouts_tend_to_lie_to_the_left_and_graduates_to_the_right(students):
    medians = pyfigs.pca(students[data.ACADEMIC]).scores.PC1.groupby(students.outcome).median()
    assert medians["Dropout"] < 0 < medians["Graduate"]


def test_unscaled_pc1_is_almost_a_copy_of_admission_grade(students):
    scores = pyfigs.pca(students[data.ACADEMIC], scale=False).scores
    assert scores.PC1.corr(students.admission_grade) > 0.99


def test_age_and_admission_grade_point_opposite_ways_yet_barely_correlate(students):
    fit = pyfigs.pca(students[data.ACADEMIC])
    age, admission = fit.correlations.loc[["age", "admission_grade"], ["PC1", "PC2"]].to_numpy()
    assert age @ admission / np.linalg.norm(age) / np.linalg.norm(admission) < -0.95
    assert abs(students.age.corr(students.admission_grade)) < 0.05
    assert (fit.communality(2)[["age", "admission_grade"]] < 0.5).all()


@pytest.fixture(scope="module")
def study():
    return pyfigs.pca(sleep_study())


def test_the_invented_components_are_exhaustion_and_activity(study):
    large = study.correlations[["PC1", "PC2"]].abs() >= 0.4
    signs = np.sign(study.loadings)
    assert signs.PC1[large.PC1].to_dict() == {"stress": 1, "tiredness": 1, "sleep": -1}
    assert signs.PC2[large.PC2].to_dict() == {"steps": 1, "sport": 1}
    assert len(study.loadings) == 6


def test_the_plane_holds_two_thirds_of_sleep_and_nearly_all_of_it_on_pc1(study):
    on_pc1, on_pc2 = study.scores[["PC1", "PC2"]].corrwith(sleep_study().sleep) ** 2
    assert on_pc1 == pytest.approx(2 / 3, abs=0.02)
    assert on_pc2 < 0.001


def test_of_the_three_marked_people_a_sleeps_most_and_c_least(study):
    marked = [259, 82, 1]
    a, b, c = study.scores.loc[marked].itertuples()
    assert a.PC1 < -2 < -0.5 < b.PC1 < 0.5 < 2 < c.PC1
    assert min(a.PC2, c.PC2) > b.PC2
    assert sleep_study().sleep[marked].is_monotonic_decreasing


def test_only_the_angle_between_coffee_and_stress_misleads(study):
    tips = study.correlations[["PC1", "PC2"]]
    lengths = np.linalg.norm(tips, axis=1)
    cosines, r = tips @ tips.T / np.outer(lengths, lengths), sleep_study().corr()
    assert cosines.coffee.stress > 0.99
    assert r.coffee.stress < 0.2
    assert tips.index[lengths < 0.8].tolist() == ["coffee"]
    assert min(cosines.steps.sport, r.steps.sport) > 0.6
    assert max(abs(cosines.sleep.sport), abs(r.sleep.sport)) < 0.2


def test_a_grade_of_zero_means_that_nothing_was_passed(real_students):
    for semester in ("1st", "2nd"):
        zero = real_students[f"grade_{semester}"] == 0
        assert zero.equals(real_students[f"approved_{semester}"] == 0)


def test_the_columns_keep_to_the_ranges_that_the_appendix_gives(students):
    assert students.admission_grade.between(0, 200).all()
    assert students[["grade_1st", "grade_2nd"]].stack().between(0, 20).all()
    assert set(data.attrition().JobLevel) == {1, 2, 3, 4, 5}
    assert set(data.personality().dropna().stack()) == {1, 2, 3, 4, 5, 6}


def test_the_file_holds_the_seven_reversed_items_as_they_were_answered():
    answers = data.personality()
    against = {item for item in data.ITEMS if answers[item].corr(answers[f"{item[0]}3"]) < 0}
    assert against == {"A1", "C4", "C5", "E1", "E2", "O2", "O5"}
