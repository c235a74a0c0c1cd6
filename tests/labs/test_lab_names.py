"""A lab has one name: `turning_line` in Python is `turning-line` in files and in the page."""

import re
from pathlib import Path

import pytest

from pyfigs import labs

ROOT = Path(__file__).parents[2]
SCRIPTS = ROOT / "_extensions/course/web/labs"
FUNCTIONS = sorted(set(labs.__all__) - {"Lab"})


def hyphenated(function):
    return function.replace("_", "-")


def test_python_javascript_and_the_words_have_the_same_labs():
    modules = {path.stem for path in (ROOT / "pyfigs/labs").glob("*.py")}
    scripts = {path.stem for path in SCRIPTS.glob("*.js")} - {"index"}
    topics = {path.stem.removeprefix("lab-") for path in ROOT.glob("pyfigs/words/lab-*.toml")}
    assert modules - {"__init__", "lab", "parts"} == set(FUNCTIONS)
    assert scripts == topics == set(map(hyphenated, FUNCTIONS))


@pytest.mark.parametrize("function", FUNCTIONS)
def test_a_labs_function_module_mount_words_and_script_bear_its_name(function):
    name = hyphenated(function)
    camel = re.sub("_(.)", lambda letter: letter[1].upper(), function)
    python = (ROOT / f"pyfigs/labs/{function}.py").read_text(encoding="utf-8")
    assert getattr(labs, function).__module__ == f"pyfigs.labs.{function}"
    assert re.findall(r'new_lab\(\s*"([\w-]+)"', python) == [name]
    assert set(re.findall(r'"lab-([\w-]+)\.', python)) <= {name}
    assert f"export default function {camel}(" in (SCRIPTS / f"{name}.js").read_text("utf-8")
    assert f'import {camel} from "./{name}.js"' in (SCRIPTS / "index.js").read_text("utf-8")
