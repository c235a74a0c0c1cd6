"""Degrees and credited units: read when the source has them, and never needed for a build."""

import pandas as pd
import pytest

from pyfigs import data
from pyfigs.analysis.records import record_findings

HEADER = "degree,credited_1st,credited_2nd\n"
FIRST, SECOND = (f"Curricular units {term} sem (credited)" for term in ("1st", "2nd"))


@pytest.fixture
def full_table(uci_table):
    row = uci_table.index
    return uci_table.assign(**{"Course": 9000 + row % 7, FIRST: row % 3, SECOND: row % 2})


@pytest.fixture
def name_table(tmp_path, monkeypatch, empty_cache):
    def write(table):
        table.to_csv(tmp_path / "data.csv", sep=";", index=False)
        monkeypatch.setenv("PYFIGS_STUDENTS", str(tmp_path / "data.csv"))

    return write


def published():
    return (data.folder() / "student-details.csv").read_text(encoding="utf-8")


def test_the_details_follow_the_rows_and_stay_out_of_the_students(
    name_table, full_table, simulated_students
):
    name_table(full_table)
    assert published().startswith(HEADER + "9000,0,0\n9001,1,1\n9002,2,0\n")
    assert (data.student_details().to_numpy() == full_table[["Course", FIRST, SECOND]]).all(
        axis=None
    )
    pd.testing.assert_frame_equal(data.students(), simulated_students)


def test_the_findings_are_computed_from_a_table_that_has_the_details(name_table, full_table):
    name_table(full_table)
    assert record_findings().credited == len(full_table) - len(full_table[::6])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda t: t.drop(columns=["Course", FIRST, SECOND]), ":1: The header lacks: Course"),
        (lambda t: t.assign(Course="Nursing"), ":2: 'Course' must be a whole number"),
        (lambda t: t.assign(Course=12), ":2: 'Course' must be a whole number"),
        (lambda t: t.assign(**{SECOND: t[SECOND].mask(t.index == 10)}), ":12: 'Curricular"),
    ],
)
def test_a_table_without_usable_details_still_serves_the_book(
    name_table, full_table, simulated_students, change, cause
):
    name_table(change(full_table))
    pd.testing.assert_frame_equal(data.students(), simulated_students)
    assert published() == HEADER
    assert record_findings().credited == 603
    with pytest.raises(data.StudentsError, match=cause):
        data.student_details()


def test_no_details_are_made_up_for_the_simulated_students(monkeypatch):
    monkeypatch.setenv("PYFIGS_STUDENTS", "simulated")
    assert published() == HEADER
    with pytest.raises(data.StudentsError, match="simulated students have no degree"):
        data.student_details()


def test_the_published_students_keep_the_columns_that_notebooks_rely_on():
    with (data.folder() / "students.csv").open(encoding="utf-8") as file:
        assert file.readline() == (
            "admission_grade,age,enrolled_1st,approved_1st,grade_1st,"
            "enrolled_2nd,approved_2nd,grade_2nd,outcome\n"
        )
