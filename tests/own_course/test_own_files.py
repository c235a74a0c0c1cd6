"""A file is published if a page links to it, or if it is a table that a visible cell reads."""

import io
import shutil
import subprocess
import sys
import zipfile
from urllib.parse import unquote

import nbformat
import pytest
from lxml import html
from PIL import Image
from running_book import cell, run, site_of
from small_book import ES, append, problems, replace, write, write_small_book

VISIBLE = """\
from pathlib import Path
import sqlite3

folder = Path("..") / ".." / "data"
print(sum(map(int, (folder / "notas año.csv").read_text().split())))
named = "../../data/hidden.csv"  # read_csv("../../data/hidden.csv")
print(sqlite3.connect("../../data/marks.db").execute("select 5").fetchone()[0])"""
PROSE = [
    "[Lectura](<../../readings/la lectura.pdf>) y [foto](../photo.jpg).",
    cell(VISIBLE, "echo: true"),
    cell("print(len(open(named).read()))"),
    "Son `{python} len(open('../../data/inline.csv').read())`.",
    cell("print(6)", "echo: true"),
    cell("open('../elsewhere.csv').close()", "echo: true", "eval: true"),
    "::: {.content-hidden}\n"
    + cell("open('../../data/unseen.csv').close()", "echo: true")
    + "\n:::",
    '```{r}\nprint(sum(read.csv("../../data/in-r.csv")$x))\n```',
]
TABLES = {"notas año.csv": "3 4", "marks.db": "", "in-r.csv": "x\n8\n9\n"}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    root = write_small_book(tmp_path_factory.mktemp("files"))
    (root / "_quarto-en.yml").unlink()
    unpublished = (
        "hidden.csv",
        "inline.csv",
        "unseen.csv",
        "unused.csv",
        "../chapters/elsewhere.csv",
    )
    for name, content in (TABLES | dict.fromkeys(unpublished, "private")).items():
        write(root, f"data/{name}", content)
    write(root, "readings/la lectura.pdf", "%PDF")
    Image.new("RGB", (9, 9)).save(root / "chapters/photo.jpg", comment="Tomada en casa")
    append(root, "\n\n".join(PROSE), [ES])
    told = run("build", root)
    assert "reads “chapters/elsewhere.csv”, which is not published" in told
    return root


def own(names):
    return {n.partition("downloads/")[2] for n in names if "/data/" in n or "/files/" in n}


def test_only_what_is_linked_or_visibly_read_is_published_and_zipped(book):
    site = site_of(book)
    expected = {"files/readings/la lectura.pdf", "files/chapters/photo.jpg"}
    assert own(site) == expected | {f"data/{name}" for name in TABLES}
    assert own(zipfile.ZipFile(io.BytesIO(site["es/downloads/offline.zip"])).namelist()) == own(
        site
    )
    links = html.fromstring(site["es/one.html"]).xpath(
        "//article//a[contains(@href, 'files/')]/@href"
    )
    assert {unquote(each).removeprefix("downloads/") for each in links} == expected
    assert b"Tomada en casa" not in site["es/downloads/files/chapters/photo.jpg"]


def code_of(book, name):
    cells = nbformat.read(book / "_site/es/downloads" / name, as_version=4).cells
    return [each.source for each in cells if each.cell_type == "code"]


@pytest.mark.parametrize("beside", ["data", "."])
def test_the_notebook_finds_its_tables_in_the_zip_or_uploaded_beside_it(book, tmp_path, beside):
    shutil.copytree(book / "_site/es/downloads/data", tmp_path / beside, dirs_exist_ok=True)
    first, visible, *_ = code_of(book, "one.ipynb")
    script = "\n".join([first, first, visible])
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path).split() == [
        b"7",
        b"5",
    ]


def test_so_does_the_r_notebook(book, tmp_path, rscript):
    shutil.copytree(book / "_site/es/downloads/data", tmp_path, dirs_exist_ok=True)
    write(tmp_path, "notebook.R", "\n".join(code_of(book, "one-r.ipynb")))
    assert subprocess.check_output([rscript, "notebook.R"], cwd=tmp_path).endswith(b"[1] 17\n")


def test_without_them_the_student_is_told_which_are_needed(book, tmp_path):
    command = [sys.executable, "-X", "utf8", "-c", code_of(book, "one.ipynb")[0]]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)
    assert "Hacen falta: in-r.csv, marks.db, notas año.csv" in done.stderr


def test_a_changed_file_is_published_again_and_an_unlinked_one_withdrawn(book, tmp_path):
    root = shutil.copytree(book, tmp_path / "copy")
    write(root, "readings/la lectura.pdf", "%PDF 2")
    replace(root, ES, "[foto](../photo.jpg)", "foto")
    run("build", "--html", root)
    assert site_of(root)["es/downloads/files/readings/la lectura.pdf"] == b"%PDF 2"
    assert "files/chapters/photo.jpg" not in own(site_of(root))


def test_a_symbolic_link_leads_neither_out_of_the_book_nor_to_a_source(tmp_path):
    root = write_small_book(tmp_path / "book")
    write(tmp_path, "outside.csv", "")
    (root / "chapters/out.csv").symlink_to(tmp_path / "outside.csv")
    (root / "chapters/source.txt").symlink_to(root / ES)
    append(root, "[a](../out.csv) [b](../source.txt)")
    assert {each.key for each in problems(root)} == {"source.outside", "check.never_published"}


def test_cells_may_run_in_the_books_folder(tmp_path):
    append(write_small_book(tmp_path), "project:\n  execute-dir: project", ["_quarto.yml"])
    write(tmp_path, "data/t.csv", "7")
    append(tmp_path, cell("print(open('data/t.csv').read())", "echo: true"))
    run("build", "--html", tmp_path)
    assert own(site_of(tmp_path)) == {"data/t.csv"}


@pytest.mark.slow
def test_a_hidden_cells_table_serves_the_notebook_only_if_a_page_publishes_it(tmp_path):
    write(write_small_book(tmp_path), "data/t.csv", "7")
    hidden = cell("import pandas as pd\nt = pd.read_csv('../../data/t.csv')")
    append(tmp_path, f"{hidden}\n\n{cell('print(t.columns[0])', 'echo: true')}")
    assert "notice: this hidden cell reads “data/t.csv”" in run("check", tmp_path)
    append(tmp_path, "[t](../../data/t.csv)", ["chapters/es/index.qmd", "chapters/en/index.qmd"])
    assert "notice" not in run("build", tmp_path)
    script = "\n".join(code_of(tmp_path, "one.ipynb"))
    folder = tmp_path / "_site/es/downloads"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=folder).split() == [b"7"]


def test_a_path_written_from_the_books_folder_gets_the_right_one(tmp_path):
    write(write_small_book(tmp_path), "data/t.csv", "7")
    append(tmp_path, cell("open('data/t.csv')"))
    assert "Did you mean “../../data/t.csv”?" in run("check", tmp_path, status=1)
