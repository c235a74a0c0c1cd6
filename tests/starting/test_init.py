"""`coursebook init`, from this checkout, a wheel and a git address."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from small_book import commit, write

from coursebook.cli import main

ROOT = Path(__file__).parents[2]
COURSEBOOK = (sys.executable, "-m", "coursebook")
PROJECT = ("coursebook", "pyfigs", "chapters", "notebooks", "_extensions", "docs", ".github")


def listing(root):
    found = (path.relative_to(root) for path in root.rglob("*") if path.is_file())
    return {path.as_posix() for path in found if path.parts[0] != ".coursebook"}


def run(*command, cwd, python_path=""):
    environment = {**os.environ, "PYTHONPATH": str(python_path), "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout.decode(errors="replace")


def uv(*arguments, cwd):
    """With this environment's hatchling and no index, so that nothing is downloaded."""
    pytest.importorskip("hatchling")
    pytest.importorskip("uv")
    options = ("--no-build-isolation", "--no-index", "--no-cache", "--python", sys.executable)
    run(sys.executable, "-m", "uv", *arguments, *options, cwd=cwd)


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    root = tmp_path_factory.mktemp("init") / "Mis cursos año"
    assert main(["init", str(root)]) == 0
    return root


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """The project as it is now, committed or not, with a stray copy of a table."""
    copy = tmp_path_factory.mktemp("project")
    for name in PROJECT:
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ROOT.iterdir():
        if file.is_file() and file.name != ".git":
            shutil.copy(file, copy)
    write(copy, "chapters/students.csv", "stray")
    return copy


def test_the_copy_has_the_book_its_guide_and_its_workflow(book):
    names = listing(book)
    chapters = {path.relative_to(ROOT).as_posix() for path in ROOT.glob("chapters/**/*.qmd")}
    assert chapters <= names
    assert {".gitignore", "docs/guia.md", ".github/workflows/publish.yml"} <= names
    assert not [name for name in names if "__pycache__" in name or name.startswith("tests/")]
    course = yaml.safe_load((book / "_quarto.yml").read_bytes())["course"]
    assert course["site-url"] == course["repo-url"] == ""


@pytest.mark.parametrize("mine", ["references.bib", "chapters"])
def test_init_overwrites_nothing(tmp_path, capsys, mine):
    write(tmp_path, mine, "mine")
    assert main(["init", str(tmp_path)]) == 1
    assert mine in capsys.readouterr().err
    assert listing(tmp_path) == {mine}
    assert (tmp_path / mine).read_bytes() == b"mine"


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, project, tmp_path_factory):
    """A book that an installed tool made, and the tool that is to build it."""
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "wheel":
        uv("build", "--wheel", "--out-dir", folder, project, cwd=folder)
        [requirement] = folder.glob("*.whl")
    else:
        if not shutil.which("git"):
            pytest.skip("needs git")
        commit(project)
        requirement = f"git+{project.as_uri()}"
    tool, copy = folder / "installed", folder / "book"
    uv("pip", "install", "--no-deps", "--target", tool, requirement, cwd=folder)
    run(*COURSEBOOK, "init", "book", cwd=folder, python_path=tool)
    # From the wheel with the installed tool, and otherwise with the copy that the workflow runs.
    return copy, tool if request.param == "wheel" else copy / ".github/tool"


def test_an_installed_tool_makes_the_same_book(book, installed):
    copy, tool = installed
    assert {name for name in listing(copy) if not name.startswith("_site/")} == listing(book)
    where = "import coursebook, pyfigs; print(coursebook.__file__, pyfigs.__file__)"
    assert run(sys.executable, "-c", where, cwd=copy.parent, python_path=tool).count(str(tool)) == 2


@pytest.mark.slow
def test_an_installed_tool_builds_it(installed, site):
    copy, tool = installed
    run(*COURSEBOOK, "build", "book", cwd=copy.parent, python_path=tool)
    assert listing(copy / "_site") == listing(site)
