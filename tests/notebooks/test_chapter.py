"""A chapter's own notebooks, on a small book whose text the tests know."""

from dataclasses import replace

import nbformat
import pytest
from lxml import html
from quizzes.quiz_book import hold_back_answers, manuscripts_of
from running_book import cell
from small_book import append, write, write_small_book

from coursebook import outputs
from coursebook.outputs.notebooks.written import written_cells
from coursebook.outputs.site import content_bytes
from coursebook.outputs.web.downloads import Downloads
from coursebook.project.book import load_book

SITE = "https://example.org/pca/"
CHAPTER = """
```{python}
#| include: false
import math
exam = "RESERVADO"
radius = 2
```

## Teoría {#sec-theory}

LEJANO.

Con radio $r$:

$$ A = \\pi r^2 $$ {#eq-area}

## Práctica {#sec-practice}

ANTERIOR.

Calculá @eq-area:

::: {.panel-tabset}
## Python

```{python}
#| echo: true
area = math.pi * radius**2
```

## R

```r
area <- pi * 2^2
```
:::

Ese es el resultado.

POSTERIOR.

| x |
|---|
| 7 |

: Radios {#tbl-radii}

## Ejercicios {#sec-exercises}

```{python}
factor = 3
```

::: {.exercise}
Triplicalo, y seguí con @tbl-radii.

::: {.answer}
```{python}
triple = area * factor
unused = "RESERVADO"
```

```{python}
#| echo: true
solved = round(triple)
```
:::
:::

```{python}
#| echo: true
last = triple
```

AJENO es @tbl-other.

| y |
|---|
| 8 |

: Otra {#tbl-other}
"""


def write_chapter_book(root):
    append(write_small_book(root), CHAPTER)
    return root


@pytest.fixture(scope="module")
def manuscript(tmp_path_factory):
    return manuscripts_of(write_chapter_book(tmp_path_factory.mktemp("chapter")))[1]


def published(manuscript):
    course = replace(manuscript.book.course, site_url=SITE, repo_url="https://github.com/ana/pca")
    return replace(manuscript, book=replace(manuscript.book, course=course))


def sources(manuscript, name, kind):
    content = content_bytes(outputs.site([manuscript])[f"en/downloads/{name}.ipynb"])
    notebook = nbformat.reads(content.decode(), as_version=4)
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells if cell.cell_type == kind]


def test_only_a_page_with_code_has_notebooks(manuscript):
    names = {path for path in outputs.site([manuscript]) if path.endswith(".ipynb")}
    stems = ("one", "one-r", "lesson", "lesson-r")
    assert names == {f"en/downloads/{stem}.ipynb" for stem in stems}


def test_the_prose_is_what_stands_beside_the_code_and_what_that_refers_to(manuscript):
    text = "\n".join(sources(manuscript, "one", "markdown"))
    assert text.startswith("# 1 Análisis\n")
    for kept in (r"\pi r^2", "Con radio", "## 1.3 Pr", "Calculá", "Ese es", "Radios", "Triplicalo"):
        assert kept in text
    for left in ("LEJANO", "ANTERIOR", "POSTERIOR", "AJENO", "Detalle", "Pearson", "]("):
        assert left not in text


def test_each_section_links_back_to_the_published_page(manuscript):
    text = "\n".join(sources(published(manuscript), "one", "markdown"))
    assert f"[Read the chapter online]({SITE}en/one.html#sec-one)" in text
    assert f"[Read the whole section]({SITE}en/one.html#sec-practice)" in text


@pytest.mark.parametrize("name", ["one", "lesson"])
def test_it_runs_alone_with_only_the_hidden_code_that_it_needs(manuscript, name):
    code = sources(manuscript, name, "code")
    exec("\n".join(code), names := {})
    assert names["solved"] == 38
    assert "RESERVADO" not in "\n".join(code)
    attempt = code.index("")
    assert code[attempt - 1].endswith("\nfactor = 3")
    assert code[attempt + 1].startswith("# @title")


def test_the_r_notebook_has_the_r_code_and_no_python_to_run(manuscript):
    assert sources(manuscript, "one-r", "code") == ["area <- pi * 2^2", ""]


def test_without_answers_an_exercise_keeps_its_empty_cell_and_nothing_of_its_solution(tmp_path):
    hold_back_answers(write_chapter_book(tmp_path))
    manuscript = manuscripts_of(tmp_path)[1]
    for name in ("one", "lesson"):
        code = sources(manuscript, name, "code")
        assert code[1:] == ["area = math.pi * radius**2", "", "last = triple"]
        assert "solved" not in "\n".join(sources(manuscript, name, "markdown"))


def test_a_student_is_asked_only_for_the_tables_that_the_code_reads(tmp_path):
    code = '```{python}\n#| echo: true\n#| eval: false\nopen(DATA + "a.csv")\n```'
    append(write_small_book(tmp_path), code)
    tables = {name: tmp_path / name for name in ("a.csv", "b.csv")}
    manuscript = replace(manuscripts_of(tmp_path)[1], data_files=tables)
    opening = sources(manuscript, "one", "code")[0]
    assert ("a.csv" in opening, "b.csv" in opening) == (True, False)


def test_an_r_cell_gets_the_hidden_r_that_it_needs(tmp_path):
    hidden = '```{r setup, include=FALSE}\nradius <- 2\nexam <- "RESERVADO"\n```'
    append(write_small_book(tmp_path), f"{hidden}\n\n```{{r}}\nradius^2\n```")
    manuscript = manuscripts_of(tmp_path)[1]
    setup, shown = sources(manuscript, "one-r", "code")
    assert (setup.splitlines()[1:], shown) == (["radius <- 2"], "radius^2")
    assert "en/downloads/one.ipynb" not in outputs.site([manuscript])


def test_an_exercise_whose_solution_is_held_back_still_has_a_notebook(tmp_path):
    solution = "::: {#sol-sum}\n```{python}\n#| echo: true\ntotal = 1\n```\n:::"
    append(write_small_book(tmp_path), f"::: {{#exr-sum}}\nSumá.\n:::\n\n{solution}")
    hold_back_answers(tmp_path)
    assert sources(manuscripts_of(tmp_path)[1], "one", "code") == [""]


def test_without_answers_a_later_hidden_cell_does_not_solve_the_exercise(tmp_path):
    solution = cell("import math\nroot = math.sqrt(2)")
    exercise = f"::: {{.exercise}}\nCalculá.\n\n::: {{.answer}}\nAsí.\n\n{solution}\n:::\n:::"
    later = [cell("root = 2**0.5"), cell("size = math.floor(root)", "echo: true")]
    append(write_small_book(tmp_path), "\n\n".join([cell("import math"), exercise, *later]))
    hold_back_answers(tmp_path)
    attempt, setup, _ = sources(manuscripts_of(tmp_path)[1], "one", "code")
    assert (attempt, setup.splitlines()[1:]) == ("", ["import math"])


def test_hidden_code_asks_for_no_file_that_is_not_published(tmp_path):
    for name in ("open", "private"):
        write(tmp_path, f"data/{name}.csv", "1")
    cells = [
        cell("a = open('../../data/open.csv').read()\nb = open('../../data/private.csv').read()"),
        cell("c = a + b + open('../../data/open.csv').read()", "echo: true"),
    ]
    append(write_small_book(tmp_path), "\n\n".join(cells))
    code = sources(manuscripts_of(tmp_path)[1], "one", "code")
    _, taken, stop = code[1].splitlines()
    assert taken == "a = open('../../data/open.csv').read()"
    assert "private" not in "".join(code)
    with pytest.raises(FileNotFoundError, match="does not publish"):
        exec(stop)


def test_a_chapter_called_project_is_not_offered_as_the_template(manuscript):
    def offered(*names):
        made = {f"en/downloads/{name}" for name in names}
        return [each.kind for each in Downloads(manuscript.book.course, "en", made).of_book()]

    assert offered("project.ipynb") == ["project.ipynb"]
    assert offered("project.ipynb", "project.pdf") == []


def test_a_written_notebook_runs_the_cells_of_its_own_language_only(tmp_path):
    write(write_small_book(tmp_path), "mine.qmd", "```{r}\n1\n```\n\n```{sql}\nSELECT 2\n```\n")
    assert written_cells(load_book(tmp_path), "mine.qmd", "r") == [
        ("code", "1"),
        ("text", "```sql\nSELECT 2\n```"),
    ]


def test_a_solution_that_follows_its_exercise_comes_with_it(tmp_path):
    task = "::: {#exr-sum}\nSumá.\n:::\n\n::: {#sol-sum}\nDa DOS.\n:::"
    append(write_small_book(tmp_path), f"```{{python}}\nhidden = 1\n```\n\n{task}")
    assert "Da DOS." in sources(manuscripts_of(tmp_path)[1], "one", "markdown")[-1]


def test_a_page_and_its_colab_links_open_its_own_notebooks_or_else_the_lessons(manuscript):
    site = outputs.site([published(manuscript)])
    colab = "https://colab.research.google.com/github/ana/pca/blob/gh-pages/en/"
    for stem, name in (("one", "one"), ("index", "lesson")):
        page = html.fromstring(content_bytes(site[f"en/{stem}.html"]))
        assert page.xpath("//a/@href[contains(., '.ipynb')]") == [
            f"{place}downloads/{name}{suffix}.ipynb"
            for suffix in ("", "-r")
            for place in ("", colab)
        ]


def test_a_chapters_notebook_gives_way_to_another_of_its_name(tmp_path):
    append(write_small_book(tmp_path), CHAPTER)
    write(tmp_path, "notebooks/es/one.qmd", "# A mano\n")
    write(tmp_path, "chapters/es/one-r.qmd", "# Otro\n\n" + cell("otro = 1", "echo: true"))
    append(tmp_path, "        - chapters/es/one-r.qmd", ["_quarto-es.yml"])
    site = outputs.site(manuscripts_of(tmp_path))
    assert b"A mano" in content_bytes(site["es/downloads/one.ipynb"])
    assert b"otro = 1" in content_bytes(site["es/downloads/one-r.ipynb"])
    page = html.fromstring(content_bytes(site["es/one.html"]))
    assert page.xpath("//a/@href[contains(., '.ipynb')]") == ["downloads/one.ipynb"]
