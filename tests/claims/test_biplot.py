"""What chapter 3 says about the data."""

import re
import subprocess
from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from projection import assert_projections_rebuild, rebuilt
from sklearn.linear_model import LinearRegression
from typed_tables import CHAPTERS

import pyfigs
from pyfigs import data, figures, tables
from pyfigs.analysis.arrows import angle_between, arrow_directions, arrow_tips, score_factors
from pyfigs.analysis.fifths import shares_by_fifth
from pyfigs.data.source import students_file
from pyfigs.words import name

SEMESTERS = data.ACADEMIC[2:]


@pytest.fixture(scope="module")
def fit(students):
    return pyfigs.pca(students[data.ACADEMIC])


def test_the_visible_code_agrees_with_pyfigs_and_r(run_cells, reference):
    cell = run_cells("standardise-students", "fit-students", "communality-students")
    fit, expected = pyfigs.pca(data.students()[data.ACADEMIC]), reference["students"]
    np.testing.assert_allclose(cell["loadings"], expected["loadings"], atol=1e-8)
    np.testing.assert_allclose(cell["scores"], fit.scores, atol=1e-8)
    np.testing.assert_allclose(cell["correlations"], fit.correlations, atol=1e-8)
    np.testing.assert_allclose(cell["communality"], expected["communality_2d"], atol=1e-8)


def test_the_visible_biplot_has_every_student_and_variable(run_cells):
    plt.close("all")
    run_cells("standardise-students", "fit-students", "draw-biplot")
    axes = plt.gca()
    plt.close("all")
    assert sum(len(points.get_offsets()) for points in axes.collections) == 4424
    assert [text.get_text() for text in axes.texts] == data.ACADEMIC


def test_in_the_visible_biplot_a_projection_gives_the_reconstruction(run_cells):
    plt.close("all")
    students = run_cells("standardise-students", "fit-students", "draw-biplot")["students"]
    axes = plt.gca()
    plt.close("all")
    points = np.vstack([cloud.get_offsets() for cloud in axes.collections])
    by_outcome = students.sort_values("outcome", kind="stable")[data.ACADEMIC]
    tips = [text.get_position() for text in axes.texts]
    assert_projections_rebuild(points, tips, rebuilt(by_outcome))
    assert axes.get_aspect() == 1


def test_in_the_visible_r_biplot_a_projection_gives_the_reconstruction(
    rscript, need_r_packages, tmp_path
):
    need_r_packages("ggplot2")
    cells = "".join(
        (CHAPTERS / "_cells" / f"{cell}.qmd").read_text(encoding="utf-8")
        for cell in ("standardise-students", "fit-students", "draw-biplot")
    )
    script = [
        "DATA <- commandArgs(TRUE)",
        *re.findall(r"^```r\n(.*?)^```", cells, re.DOTALL | re.MULTILINE),
        'for (i in 1:2) write.csv(layer_data(last_plot(), i), paste0(i, ".csv"))',
    ]
    (tmp_path / "biplot.R").write_text("\n".join(script), encoding="utf-8")
    subprocess.run([rscript, "biplot.R", f"{data.folder().as_posix()}/"], cwd=tmp_path, check=True)
    points, tips = (pd.read_csv(tmp_path / f"{layer}.csv")[["x", "y"]] for layer in (1, 2))
    assert_projections_rebuild(points, tips, rebuilt(data.students()[data.ACADEMIC]))


def test_with_the_scores_divided_a_projection_gives_the_same_estimate_as_before(fit, students):
    estimates = rebuilt(students[data.ACADEMIC])
    for arrows in ("unit", "scaled"):
        points = (fit.scores * score_factors(fit, arrows))[["PC1", "PC2"]]
        np.testing.assert_allclose(points @ arrow_tips(fit, arrows=arrows).T, estimates, atol=1e-8)


def test_with_the_scores_undivided_a_projection_can_fall_on_the_wrong_side(real_students):
    block = real_students[data.ACADEMIC]
    fit = pyfigs.pca(block)
    shadows = fit.scores[["PC1", "PC2"]] @ arrow_tips(fit, arrows="scaled").T
    assert round((shadows * rebuilt(block) < 0).enrolled_1st.mean(), 2) == 0.16


def test_the_plane_holds_almost_all_of_the_sampled_cloud(students):
    triple = students.sample(250, random_state=7)[["approved_1st", "approved_2nd", "grade_2nd"]]
    assert pyfigs.pca(triple).pve["PC3"] < 0.05


def test_the_zero_grades_pile_up_on_one_spot_and_tilt_pc1(students):
    triple = students.sample(250, random_state=7)[["approved_1st", "approved_2nd", "grade_2nd"]]
    zeros = triple.grade_2nd == 0
    pile = triple[zeros].value_counts().max()
    assert pile > zeros.sum() / 2
    space = pyfigs.pca(triple)
    assert space.scores[~zeros].corr().loc["PC1", "PC2"] < -0.5
    face_on = figures.plane(space).axes[1]
    assert [text.get_text().split()[0] for text in face_on.texts] == [str(pile)]


def test_pc1_weighs_the_six_semester_variables_alike_and_ignores_the_rest(fit):
    assert fit.loadings["PC1"].round(2).tolist() == [
        0.03,
        -0.03,
        0.39,
        0.45,
        0.37,
        0.39,
        0.45,
        0.38,
    ]


def test_pc2_sets_age_and_courses_enrolled_in_against_grades(fit):
    assert (fit.loadings["PC2"][["age", "enrolled_1st", "enrolled_2nd"]] > 0.3).all()
    assert (fit.loadings["PC2"].filter(like="grade") < -0.25).all()


def test_pc1_orders_the_outcomes_only_as_a_tendency(real_students):
    scores = pyfigs.pca(real_students[data.ACADEMIC]).scores["PC1"]
    fifths = shares_by_fifth(scores, real_students.outcome)
    assert round(fifths.loc[1, "Dropout"], 2) == 0.81
    assert round(fifths.loc[5, "Graduate"], 2) == 0.80
    assert fifths["Graduate"].is_monotonic_increasing
    assert (fifths["Graduate"].loc[3:] > 0.5).all()
    assert (fifths > 0.05).all(axis=None)


def test_the_180_lowest_scores_enrolled_in_no_courses_and_75_graduated(fit, students):
    no_courses = (students.enrolled_1st == 0) & (students.enrolled_2nd == 0)
    assert set(fit.scores["PC1"].nsmallest(180).index) == set(students.index[no_courses])
    assert (students.outcome[no_courses] == "Graduate").sum() == 75


def test_the_180_are_all_on_one_degree_programme(real_students):
    raw = pd.read_csv(students_file(), sep=None, engine="python", encoding="utf-8-sig")
    enrolled = raw[[f"Curricular units {term} sem (enrolled)" for term in ("1st", "2nd")]]
    # 171 is UCI's code for Animation and Multimedia Design.
    assert raw.Course[enrolled.sum(axis=1) == 0].value_counts().to_dict() == {171: 180}


def test_the_dark_stripes_enrolled_passed_nothing_and_nearly_all_dropped_out(real_students):
    stripes = pyfigs.pca(real_students[data.ACADEMIC]).scores["PC1"].between(-4, -2.5)
    passed, enrolled = (real_students.filter(like=k).sum(axis=1) for k in ("approved", "enrolled"))
    no_passes = (passed == 0) & (enrolled > 0)
    assert no_passes[stripes].mean() > 0.95
    assert stripes[no_passes].mean() > 0.9
    assert (real_students.outcome[no_passes] == "Dropout").mean() > 0.9


@pytest.mark.parametrize(
    ("first", "second", "angle", "r"),
    [
        ("enrolled_1st", "enrolled_2nd", 3.3, 0.94),
        ("age", "approved_1st", 90.7, -0.05),
        ("enrolled_1st", "grade_1st", 90.1, 0.38),
        ("age", "admission_grade", 177.3, -0.03),
    ],
)
def test_angles_match_some_correlations_and_belie_others(fit, students, first, second, angle, r):
    assert round(angle_between(fit, first, second), 1) == angle
    assert round(students[first].corr(students[second]), 2) == r


def test_scaling_closes_the_right_angle_to_59_degrees_which_still_overstates_r(fit, students):
    angle = angle_between(fit, "enrolled_1st", "grade_1st", "scaled")
    assert round(angle) == 59
    assert 0 < np.cos(np.radians(angle)) - students.enrolled_1st.corr(students.grade_1st) < 0.15


def test_ages_wide_angle_with_the_first_grade_belies_a_weak_correlation(fit, students):
    assert round(angle_between(fit, "age", "grade_1st")) == 136
    assert round(students.age.corr(students.grade_1st), 2) == -0.16


def test_scaled_cosines_exaggerate_and_the_lengths_bring_them_closer(fit, students):
    lengths = np.sqrt(fit.communality(2))
    plain, corrected = [], []
    for first, second in combinations(SEMESTERS, 2):
        cosine = np.cos(np.radians(angle_between(fit, first, second, "scaled")))
        r = students[first].corr(students[second])
        plain.append(cosine - r)
        corrected.append(cosine * lengths[first] * lengths[second] - r)
    assert min(plain) > 0
    assert (np.abs(corrected) < plain).all()


def test_root_lambda_times_a_loading_is_a_correlation_and_approved_1st_has_the_highest(
    fit, students
):
    with_pc1 = students[data.ACADEMIC].corrwith(fit.scores["PC1"])
    np.testing.assert_allclose(arrow_tips(fit, arrows="scaled")["PC1"], with_pc1, atol=1e-10)
    assert (with_pc1.idxmax(), round(with_pc1.max(), 2)) == ("approved_1st", 0.95)


def test_communality_is_an_r_squared_and_a_scaled_arrows_squared_length(fit, students):
    plane = fit.scores[["PC1", "PC2"]]
    lengths = arrow_tips(fit, arrows="scaled").pow(2).sum(axis=1)
    for variable in data.ACADEMIC:
        r2 = LinearRegression().fit(plane, students[variable]).score(plane, students[variable])
        assert [fit.communality(2)[variable], lengths[variable]] == pytest.approx([r2, r2])


def test_the_plane_holds_the_semesters_half_of_age_and_little_of_admission_grade(fit):
    held = fit.communality(2)
    assert held[SEMESTERS].min() > 0.75
    assert held[["age", "admission_grade"]].round(2).tolist() == [0.48, 0.10]
    assert held.mean() == pytest.approx(fit.pve.iloc[:2].sum())


def test_age_has_the_longest_unit_arrow(fit):
    assert arrow_tips(fit).pow(2).sum(axis=1).idxmax() == "age"


def test_the_table_runs_from_the_best_represented_variable_to_the_worst(fit):
    rows = [[cell.replace(",", ".") for cell in row] for row in tables.arrows(fit).rows]
    assert rows[0] == [name("enrolled_1st"), "0.90", "0.39", "0.42", "47.5°", "0.33"]
    assert rows[-1] == [name("admission_grade"), "0.10", "0.03", "−0.27", "−84.1°", "0.07"]


def test_admission_grade_is_almost_all_of_pc3_where_the_semester_arrows_bunch(fit):
    assert round(fit.loadings.loc["admission_grade", "PC3"], 2) == 0.94
    tips = arrow_tips(fit, ("PC1", "PC3"), "scaled")
    assert "admission_grade" in tips.pow(2).sum(axis=1).nlargest(3)
    assert arrow_directions(tips)[SEMESTERS].abs().max() < 5
