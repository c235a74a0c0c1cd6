"""What each kind of block becomes in a notebook, on a small book whose text the tests know."""

import base64
import io
import re
import shutil
import subprocess
from dataclasses import replace

import nbformat
import pytest
from PIL import Image
from small_book import append
from specimen import write_specimen

from coursebook.execute import Executor
from coursebook.outputs import notebooks
from coursebook.outputs.site import content_bytes
from coursebook.pipeline import Pipeline, proofread
from coursebook.problems.console import Console
from coursebook.project.book import load_book

SITE = "https://example.org/pca/"
CODE = """
## Código {#sec-code}

Cuesta $5 y $10.^[Al pie.] Da `{python} str(6 * 7)`.

```{python}
hidden = "never shown"
```

::: {.callout-tip title="Dentro de un aviso"}
```{python}
#| echo: true
first = 1
```
:::

::: {.exercise}
Sumá uno.

::: {.answer}
::: {.panel-tabset group="language"}
## Python

```{python}
#| echo: true
second = first + 1
```

## R

```r
second <- stats::median(2)
```
:::
:::
:::

```{python}
#| echo: true
print("the student's", "own run")
```

::: {.lab title="Vivo"}
```{python}
from IPython.display import HTML

HTML('<div class="lab-mount" data-lab="x"><script type="application/json">[]</script></div>')
```
:::
"""


@pytest.fixture(scope="module")
def manuscript(tmp_path_factory):
    root = write_specimen(tmp_path_factory.mktemp("Mis cursos año"))
    append(root, CODE, ["chapters/es/blocks.qmd", "chapters/en/blocks.qmd"])
    book = load_book(root)
    with Executor(Console("en")) as executor:
        spanish, _ = Pipeline(Console("en"), executor).manuscripts(book).students
    return replace(spanish, data_files={"table.csv": root / "table.csv"})


def published(manuscript):
    course = replace(manuscript.book.course, site_url=SITE)
    return replace(manuscript, book=replace(manuscript.book, course=course))


def cells(manuscript, name="lesson"):
    content = content_bytes(notebooks.files([manuscript], {})[f"es/downloads/{name}.ipynb"])
    notebook = nbformat.reads(content.decode(), as_version=4)
    nbformat.validate(notebook)
    return notebook.cells


def prose(manuscript, name="lesson"):
    return "\n\n".join(c.source for c in cells(manuscript, name) if c.cell_type == "markdown")


def code(manuscript, name="lesson"):
    return [cell for cell in cells(manuscript, name) if cell.cell_type == "code"]


@pytest.fixture
def write_notebook(manuscript):
    folder = manuscript.book.root / "notebooks/es"
    folder.mkdir(parents=True, exist_ok=True)
    yield lambda name, text: (folder / name).write_text(text, encoding="utf-8")
    for file in folder.iterdir():
        file.unlink()


def test_numbers_references_and_formulas_are_resolved(manuscript):
    text = prose(manuscript).replace("\u00a0", " ")
    assert r"con $\lambda_1 = 0{,}5$, y más (Ecuación 1.1, Figura 1.1, Tabla 1.1)" in text
    assert r"a_8 x_8 \qquad \text{(1.1)}$$" in text
    assert "## 1.1 Pliegues" in text
    assert r"Cuesta <span>\$5</span> y <span>\$10.</span> (Al pie.) Da 42." in text


def test_answers_hints_and_a_quizs_feedback_are_only_inside_folds(manuscript):
    text = prose(manuscript)
    unfolded = re.sub(r"<details>.*?</details>", "", text, flags=re.DOTALL)
    for secret in ("dromedario", "joroba", "Amamanta", "Leíste bien", "−0,5", "second ="):
        assert secret in text
        assert secret not in unfolded
    assert "**b)** La ballena" in unfolded


def test_a_figure_is_a_png_with_its_alt_text(manuscript):
    found = re.search(
        r"!\[Una recta de abajo.*?\]\(data:image/png;base64,(.*?)\)", prose(manuscript)
    )
    picture = Image.open(io.BytesIO(base64.b64decode(found[1])))
    assert picture.width > 600
    assert picture.convert("L").getextrema() == (0, 255)


def test_visible_code_runs_in_order_with_an_empty_cell_before_each_solution(manuscript):
    _, *rest = code(manuscript)
    last_lines = [cell.source.rpartition("\n")[2] for cell in rest]
    shown = ["", "first = 1", "", "second = first + 1", """print("the student's", "own run")"""]
    assert last_lines == shown
    assert [at for at, cell in enumerate(rest) if cell.metadata.get("cellView") == "form"] == [3]
    assert "never shown" not in prose(manuscript)
    assert "the student's own run" not in prose(manuscript)


def test_the_r_notebook_runs_only_r_and_installs_what_it_calls(manuscript):
    setup, *rest = code(manuscript, "lesson-r")
    last_lines = [cell.source.rpartition("\n")[2] for cell in rest if cell.source]
    assert last_lines == ["second <- stats::median(2)"]
    assert 'c("stats")' in setup.source
    assert "first = 1" in prose(manuscript, "lesson-r")
    assert "in_r <- 1" in prose(manuscript, "lesson-r")


def test_a_lab_points_to_the_web_and_brings_no_script(manuscript):
    assert "Los controles están en la versión web" in prose(manuscript)
    assert "<script" not in prose(manuscript)


def test_links_lead_to_the_published_site_or_are_plain_text(manuscript):
    assert ".html" not in prose(manuscript)
    text = prose(published(manuscript))
    assert f"[*loading*]({SITE}es/glossary.html#term-loading)" in text
    assert f"({SITE}es/blocks.html#fig-square)" in text


@pytest.mark.parametrize("folder", ["data/", "./"])
def test_tables_beside_the_notebook_come_first(manuscript, tmp_path, monkeypatch, folder):
    monkeypatch.chdir(tmp_path)
    (tmp_path / folder).mkdir(exist_ok=True)
    (tmp_path / folder / "table.csv").touch()
    exec(code(published(manuscript))[0].source, names := {})
    assert names["DATA"] == folder


def test_without_them_the_site_serves_or_the_student_is_told(manuscript, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(code(published(manuscript))[0].source, names := {})
    assert names["DATA"] == f"{SITE}es/downloads/data/"
    with pytest.raises(FileNotFoundError, match=r"panel Archivos.*table\.csv"):
        exec(code(manuscript)[0].source, {})


def test_r_looks_for_the_tables_in_the_same_places(manuscript, rscript, tmp_path):
    def run(source):
        script = code(source, "lesson-r")[0].source + "\ncat(DATA)"
        (tmp_path / "first.R").write_text(script, encoding="utf-8")
        done = subprocess.run([rscript, "first.R"], cwd=tmp_path, capture_output=True, check=False)
        return (done.stdout + done.stderr).decode(errors="replace")

    assert "No encuentro las tablas" in run(manuscript)
    assert run(published(manuscript)) == f"{SITE}es/downloads/data/"
    (tmp_path / "table.csv").touch()
    assert run(published(manuscript)) == "./"


@pytest.mark.parametrize("name", ["lesson", "lesson-r", "mine"])
def test_every_notebook_carries_the_notice(manuscript, write_notebook, name):
    write_notebook("mine.qmd", "# Mío\n")
    assert "simulados" not in prose(manuscript, name)
    assert (
        r"Son \<simulados\>" in cells(replace(manuscript, notice="Son <simulados>"), name)[1].source
    )


def test_a_written_notebook_is_split_at_headings_and_never_run(manuscript, write_notebook):
    write_notebook("_part.qmd", "```{python}\n# a comment\n1 / 0\n```\n")
    write_notebook(
        "mine.qmd", "# Uno\n\nTexto.<!-- mío -->\n\n## Dos\n\n{{< include _part.qmd >}}\n"
    )
    assert [(cell.cell_type, cell.source) for cell in cells(manuscript, "mine")] == [
        ("markdown", "# Uno\n\nTexto."),
        ("markdown", "## Dos"),
        ("code", "# a comment\n1 / 0"),
    ]
    assert "es/downloads/_part.ipynb" not in notebooks.files([manuscript], {})


def test_an_edited_closing_reaches_its_notebook(manuscript, write_notebook):
    for check in ("stopifnot(TRUE)", "stopifnot(1 < 2)"):
        write_notebook("_lesson-r-closing.qmd", f"# Fin\n\n```r\n{check}\n```\n")
        assert code(manuscript, "lesson-r")[-1].source == check
    assert "# Fin" not in prose(manuscript)


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("mine.qmd", "# Uno\n\n::: {.answer}\n", "mine.qmd:3: .*would stay as it is"),
        ("mine.qmd", "Da `{python} 1`.", "mine.qmd:1: .*would stay as it is"),
        ("mine.qmd", "{{< include _absent.qmd >}}", "mine.qmd:1: .*_absent"),
        ("lesson.qmd", "# Otra", "lesson.qmd:1: rename"),
        ("_lesson-r-closing.qmd", "```{python}\n1\n```", "closing.qmd:1: this Python cell"),
    ],
)
def test_a_mistake_in_a_written_notebook_is_told_with_its_line(
    manuscript, write_notebook, name, text, complaint
):
    write_notebook(name, text)
    found = (each.text("en") for each in proofread(manuscript.book) if "parity" not in each.key)
    assert re.search(complaint, "\n".join(found))


def test_making_them_again_from_nothing_gives_the_same_bytes(manuscript):
    make = notebooks.files([manuscript], {})["es/downloads/lesson.ipynb"]
    before = content_bytes(make)
    for kind in ("notebooks", "pngs", "cells"):
        shutil.rmtree(manuscript.book.store.root / kind)
    assert content_bytes(make) == before
