"""The reference values are what R gives."""

import json
import subprocess
from pathlib import Path

import pytest

from pyfigs.data.source import students_file

ROOT = Path(__file__).parents[2]


def leaves(value, path=()):
    if not isinstance(value, dict | list):
        return {path: value}
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return {at: leaf for key, part in parts for at, leaf in leaves(part, (*path, key)).items()}


@pytest.mark.usefixtures("real_students")
def test_the_r_script_prints_the_committed_values(reference, rscript, need_r_packages):
    need_r_packages("jsonlite", "psych")
    command = [rscript, "tests/reference/r-values.R", students_file()]
    printed = json.loads(subprocess.check_output(command, cwd=ROOT))
    assert printed.pop("made_with").startswith("R version")
    ours, theirs = leaves(printed), leaves({name: reference[name] for name in printed})
    assert reference.keys() - printed.keys() == {"made_with"}
    assert ours.keys() == theirs.keys()
    # The last digits depend on the machine's linear algebra.
    for path, value in theirs.items():
        close = pytest.approx(value, rel=1e-9, abs=1e-10) if isinstance(value, float) else value
        assert ours[path] == close, path
