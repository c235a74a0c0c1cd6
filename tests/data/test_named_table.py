"""The file that PYFIGS_STUDENTS names: what is read, and what is refused."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest

from pyfigs import data
from pyfigs.supplies import supplies

ZIP_LAYOUT = {"sep": ";", "encoding": "utf-8-sig", "lineterminator": "\r\n"}
LAYOUTS = {
    "UCI's zip": ZIP_LAYOUT,
    "UCI's direct CSV": ZIP_LAYOUT | {"sep": ",", "float_format": "%.10g"},
    "a spreadsheet in Argentina": {"sep": ";", "decimal": ",", "float_format": "%.15g"},
    "commas for both, quoted": {"sep": ",", "decimal": ","},
}


@pytest.fixture
def name_table(uci_table, tmp_path, monkeypatch, empty_cache):
    path = tmp_path / "Mis cursos año.csv"
    monkeypatch.setenv("PYFIGS_STUDENTS", str(path))

    def write(table=uci_table, layout=ZIP_LAYOUT):
        table.to_csv(path, index=False, **layout)
        return path

    return write


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_table(name_table, simulated_students, layout):
    name_table(layout=LAYOUTS[layout])
    pd.testing.assert_frame_equal(data.students(), simulated_students, rtol=1e-9)


def test_column_order_case_and_blank_rows_do_not_matter(name_table, uci_table, simulated_students):
    path = name_table(uci_table.iloc[:, ::-1].rename(columns=str.upper))
    path.write_bytes(path.read_bytes() + b";;;;;;;;;;\r\n\r\n")
    pd.testing.assert_frame_equal(data.students(), simulated_students)


@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("Curricular units 1st sem (grade)", "13.666.666.666.666.600"),
        ("Curricular units 1st sem (grade)", "1,36667E+16"),
        ("Curricular units 2nd sem (grade)", "12375"),
        ("Curricular units 2nd sem (grade)", "12-abr"),
        ("Admission grade", ""),
        ("Admission grade", "nan"),
        ("Age at enrollment", "20.5"),
        ("Curricular units 1st sem (approved)", "-1"),
        ("Target", "Graduado"),
    ],
)
def test_a_bad_value_is_refused_by_line_and_column(name_table, uci_table, column, value):
    table = uci_table.astype(object)
    table.loc[10, column] = value
    path = name_table(table)
    with pytest.raises(data.StudentsError) as refusal:
        data.students()
    spanish, english = str(refusal.value).splitlines()
    assert spanish.startswith(f"{path}:12: «{column}»")
    assert english.startswith(f"{path}:12: '{column}'")
    assert f"'{value}'" in english


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda t: t.drop(columns="Admission grade"), ":1: The header lacks: Admission grade\\."),
        (lambda t: t[[*t.columns, "Target"]], "'Target' appears more than once"),
        (lambda t: t.head(4000), "has 4000 students"),
    ],
)
def test_another_table_is_refused(name_table, uci_table, change, cause):
    name_table(change(uci_table))
    with pytest.raises(data.StudentsError, match=cause):
        data.students()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: b"", "header lacks"),
        (lambda text: text[:-30], ":4425: This row has"),
        (lambda text: text.replace(b"\r\n", b'\r\n"', 1), ":2: This row has an unclosed"),
        (lambda text: text.decode().encode("utf-16"), "not a CSV file in UTF-8"),
        (lambda text: b" " * 20_000_001, "over 20 MB"),
    ],
)
def test_a_damaged_file_is_refused(name_table, change, cause):
    path = name_table()
    path.write_bytes(change(path.read_bytes()))
    with pytest.raises(data.StudentsError, match=cause):
        supplies()


def test_a_missing_file_never_leads_to_the_simulation(name_table):
    name_table().unlink()
    with pytest.raises(data.StudentsError, match=r"año\.csv: PYFIGS_STUDENTS names"):
        supplies()


def test_an_edited_table_gets_a_folder_of_its_own(name_table, uci_table):
    name_table()
    before = data.folder()
    uci_table.loc[0, "Age at enrollment"] = 99
    name_table(uci_table)
    assert data.folder() != before
    assert data.students().age[0] == 99


def test_readers_who_arrive_together_all_find_a_whole_folder(name_table, empty_cache):
    name_table()
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: len(data.students()), range(4))) == {4424}
    assert list((empty_cache / "tables").iterdir()) == [data.folder()]


def test_supplies_give_a_relative_path_as_absolute_and_no_notice(name_table, monkeypatch):
    path = name_table()
    monkeypatch.chdir(path.parent)
    monkeypatch.setenv("PYFIGS_STUDENTS", path.name)
    given = json.loads(json.dumps(supplies()))
    assert given["environment"] == {"PYFIGS_STUDENTS": str(path)}
    assert given["notice"] is None
    names = sorted(file.name for file in Path(given["data"]).iterdir())
    tables = ["arrests", "attrition", "personality", "student-details", "students"]
    assert names == [f"{table}.csv" for table in tables]


def test_supplies_need_no_heavy_library_once_the_folder_exists():
    data.folder()
    script = "import sys, pyfigs.supplies as s; s.supplies(); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert "pyfigs.data" in run.stdout.split()
    assert {"numpy", "pandas", "pooch"}.isdisjoint(run.stdout.split())
