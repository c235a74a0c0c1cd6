"""The book's own chapters, each as a notebook in a kernel of its own."""

import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from coursebook.markup.source import read_source

ROOT = Path(__file__).parents[2]
SHOWN = {
    path.stem: codes
    for path in sorted((ROOT / "chapters/es").glob("[!_]*.qmd"))
    for cells in [read_source(ROOT, f"chapters/es/{path.name}").cells]
    if (codes := [cell.code for cell in cells if cell.options.get("echo")])
}
WITHOUT_THE_BOOK = 'import sys; sys.modules["pyfigs"] = sys.modules["coursebook"] = None'


def read(site, name, language="es"):
    return nbformat.read(site / language / "downloads" / f"{name}.ipynb", as_version=4)


def code_of(notebook):
    cells = (cell.source for cell in notebook.cells if cell.cell_type == "code")
    return [re.sub(r"\A# @title .*\n", "", source) for source in cells if source]


def run_alone(site, notebook, folder):
    """With only the tables that its first cell asks for."""
    for table in (site / "es/downloads/data").iterdir():
        if table.name in code_of(notebook)[0]:
            shutil.copy(table, folder)
    if notebook.metadata.kernelspec.name == "python3":
        notebook.cells.insert(0, new_code_cell(WITHOUT_THE_BOOK))
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": folder}}).execute()
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


@pytest.mark.parametrize("stem", SHOWN)
def test_a_chapters_notebook_has_its_visible_code_and_needs_no_other(site, stem):
    assert code_of(read(site, stem))[1:] == SHOWN[stem]
    for language in ("es", "en"):
        for name in (stem, f"{stem}-r"):
            notebook = read(site, name, language)
            nbformat.validate(notebook)
            assert len(code_of(notebook)) == 1 + len(SHOWN[stem])


@pytest.mark.slow
@pytest.mark.parametrize("stem", SHOWN)
def test_it_runs_alone_in_python(site, stem, tmp_path):
    assert run_alone(site, read(site, stem), tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("stem", SHOWN)
def test_it_runs_alone_in_r(rscript, need_r_packages, site, stem, tmp_path, monkeypatch):
    notebook = read(site, f"{stem}-r")
    # The notebook would fetch a missing package, and tests use no network.
    named = re.findall(r"library\((\w+)|(\w+)::", "\n".join(code_of(notebook)))
    need_r_packages("IRkernel", *{attached or used for attached, used in named})
    command = [rscript, "-e", "IRkernel::main()", "{connection_file}"]
    kernel = {"argv": command, "display_name": "R", "language": "R"}
    (tmp_path / "kernels/ir").mkdir(parents=True)
    (tmp_path / "kernels/ir/kernel.json").write_text(json.dumps(kernel), encoding="utf-8")
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    assert run_alone(site, notebook, tmp_path)
