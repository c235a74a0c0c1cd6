"""What chapters 1, 3, 4, 5, 7 and 12 and the data appendix say about credited courses and degrees.

The claims are checked on UCI's own columns, read and analysed without pyfigs.
"""

from dataclasses import asdict

import numpy as np
import pandas as pd
import pytest
from passages import passages

from pyfigs import data, tables, words
from pyfigs.analysis.records import record_findings
from pyfigs.data.source import students_file

NURSING, ANIMATION = 9500, 171


@pytest.fixture(scope="module")
def table(real_students):
    uci = pd.read_csv(students_file(), sep=None, engine="python", encoding="utf-8-sig")
    first, second = (uci[f"Curricular units {term} sem (credited)"] for term in ("1st", "2nd"))
    return real_students.assign(
        degree=uci.Course, credited_1st=first, credited_2nd=second, credits=first + second
    )


def components(rows):
    """The loadings and scores of PC1 and PC2, each with its largest loading positive."""
    block = rows[data.ACADEMIC]
    vectors = np.linalg.eigh(block.corr())[1][:, :-3:-1]
    vectors *= np.sign(vectors[np.abs(vectors).argmax(axis=0), [0, 1]])
    loadings = pd.DataFrame(vectors, data.ACADEMIC, ["PC1", "PC2"])
    return loadings, (block - block.mean()) / block.std() @ loadings


@pytest.fixture(scope="module")
def scores(table):
    return components(table)[1]


@pytest.fixture(scope="module")
def printed(real_students):
    return record_findings()


def test_603_students_or_13_6_percent_have_a_credited_course(table, printed):
    assert (table.credits > 0).sum() == printed.credited == 603
    assert round(printed.credited_share, 3) == 0.136


@pytest.mark.parametrize("term", ["1st", "2nd"])
def test_credited_courses_are_listed_as_enrolled_in_and_passed(table, term):
    rows = table[table[f"credited_{term}"] > 0]
    assert (rows[f"credited_{term}"] <= rows[f"enrolled_{term}"]).all()
    assert (rows[f"credited_{term}"] <= rows[f"approved_{term}"]).mean() > 0.98


def test_the_highest_counts_of_courses_passed_come_from_credits(table):
    highest = table[table.approved_1st > 12]
    assert len(highest) > 50
    assert (highest.credited_1st > 0).all()
    assert highest.credited_1st.sum() / highest.approved_1st.sum() > 0.7


def test_most_of_the_top_scorers_courses_were_credited(table, scores, monkeypatch):
    monkeypatch.setattr(words, "_language", "en")
    top = table.loc[scores.PC1.idxmax()]
    assert top.credited_1st / top.approved_1st > 0.8
    assert top.credited_2nd / top.approved_2nd > 0.8
    assert (
        tables.credited_clause(top.name, "credited_2nd") == f", {top.credited_2nd} of them credited"
    )


@pytest.mark.parametrize("language", ["es", "en"])
@pytest.mark.parametrize("stem", ["04-loadings-and-scores", "05-reconstruction"])
def test_the_top_scorers_passes_are_never_given_without_the_credits(language, stem):
    said = passages(language, stem, "integer(students.approved_2nd[")
    assert {"credited_clause" in line for line in said} == {True}


def test_199_of_the_200_highest_scorers_have_credits(table, scores, printed):
    assert (table.credits[scores.PC1.nlargest(200).index] > 0).sum() == 199
    assert (printed.top_credited, printed.top) == (199, 200)


def test_most_students_at_the_far_right_of_the_biplot_have_credits(table, scores):
    assert (table.credits[scores.PC1 > 3] > 0).mean() > 0.95


def test_students_with_credits_tend_to_be_older(table):
    without, with_credits = table.age.groupby(table.credits > 0).median()
    assert with_credits >= without + 5


def test_credits_correlate_at_a_half_with_pc2(table, scores, printed):
    assert printed.credits_with_pc2 == pytest.approx(table.credits.corr(scores.PC2))
    assert round(printed.credits_with_pc2, 2) == 0.50


def test_without_those_students_pc1_holds(table, scores, printed):
    again = components(table[table.credits == 0])[1]
    assert printed.uncredited_pc1_agreement == pytest.approx(again.PC1.corr(scores.PC1))
    assert printed.uncredited_pc1_agreement > 0.99


def test_credits_hide_that_older_students_tend_to_pass_fewer_courses(table, printed):
    counts = ["enrolled_1st", "approved_1st"]
    before, after = (rows[counts].corrwith(rows.age) for rows in (table, table[table.credits == 0]))
    assert before.round(2).tolist() == [0.14, -0.05]
    assert after.round(2).tolist() == [-0.05, -0.28]
    shown = [printed.uncredited_age_with_enrolled, printed.uncredited_age_with_approved]
    assert shown == pytest.approx(after.tolist())


def test_pc2_owes_its_largest_loading_to_the_credits_and_the_stripe(table, printed):
    assert components(table)[0].PC2.idxmax() == "age"
    ordinary = components(table.query("credits == 0 and enrolled_1st > 0"))[0].PC2
    assert ordinary.abs().idxmin() == "age"
    assert printed.ordinary_age_on_pc2 == pytest.approx(ordinary["age"])


def test_of_the_1159_in_group_b_701_study_nursing_and_another_360_have_credits(table, printed):
    b = table.query("approved_1st > 0 and approved_2nd > 0 and enrolled_2nd >= 7")
    nursing = b.degree == NURSING
    counted = len(b), nursing.sum(), (b.credits[~nursing] > 0).sum()
    shown = printed.heavy_load, printed.heavy_load_nursing, printed.heavy_load_others_credited
    assert shown == counted == (1159, 701, 360)


def test_nursing_has_more_courses_per_semester(table):
    rows = table[table.credits == 0]
    for column in ("enrolled_1st", "enrolled_2nd"):
        others, nursing = rows[column].groupby(rows.degree == NURSING).median()
        assert others < 7 <= nursing


def test_everyone_enrolled_in_nothing_studies_animation(table):
    assert set(table.degree[table.enrolled_1st + table.enrolled_2nd == 0]) == {ANIMATION}


def test_the_second_file_has_the_same_rows_in_the_same_order(table):
    published = pd.read_csv(data.folder() / "student-details.csv")
    pd.testing.assert_frame_equal(published, table[["degree", "credited_1st", "credited_2nd"]])


def test_a_simulated_book_gives_the_original_tables_figures(printed, monkeypatch):
    monkeypatch.setenv("PYFIGS_STUDENTS", "simulated")
    assert asdict(record_findings()) == pytest.approx(asdict(printed))


def test_a_simulated_book_credits_nothing_to_a_made_up_student(simulated_students, monkeypatch):
    monkeypatch.setenv("PYFIGS_STUDENTS", "simulated")
    assert tables.credited_clause(simulated_students.approved_2nd.idxmax(), "credited_2nd") == ""
