"""Drafts and held-back answers are in the instructor's copy, and in none of the students' files."""

import textwrap

import pytest
from conformance.outputs import markers_by_file, notebook, pdf
from lxml import html
from running_book import cell, run, site_of, text_of
from small_book import (
    EN,
    ES,
    append,
    commit,
    git,
    problems,
    replace,
    summary,
    write,
    write_small_book,
)

from coursebook.cli import main
from coursebook.problems import errors
from coursebook.runtime.store import tree_bytes

CODE = "zq10002k = open('../../data/key.csv').read()\nprint('zq1' + '0003k')"
PLOT = "import plotly.graph_objects as go\ngo.Figure(layout_title_text='zq1' + '0004k')"
SOLVED = f"""\
Según la @fig-held y el @sec-later, con [su página](later.qmd) y [la clave](downloads/one-key.pdf).

::: {{#exr-one}}
Enunciado zq00000k.

{cell("shown = 1", "echo: true")}

::: {{.hint}}
Pista zq00001k.
:::
:::

::: {{#sol-one}}
## Título zq10000k

Texto zq10001k[^n] y [un archivo](../../data/solved.csv).

{cell(CODE, "echo: true")}

### Paso zq10013k

{cell(PLOT)}

![Leyenda zq10005k.](../solved.svg){{#fig-held fig-alt="zq10006k"}}
:::

[^n]: Nota zq10007k.

::: {{.quiz}}
¿Cuáles?

- [x] Una zq00002k

  Bien zq10008k.

- [x] Otra

  Bien.

- [ ] Ninguna

  Mal zq10009k.
:::

::: {{.quiz .numeric}}
¿Cuánto?

- [x] 8675310010

  Bien.
:::

![Después.](../square.svg){{#fig-after fig-alt="Un cuadrado."}}
"""
LATER = "# Después {#sec-later}\n\nBorrador zq20000k, con [su tabla](../../data/later.csv).\n"
FILES = {
    "data/solved.csv": "zq10011k",
    "data/key.csv": "zq10012k",
    "data/later.csv": "zq20001k",
    "chapters/solved.svg": '<svg xmlns="http://www.w3.org/2000/svg" fill="#0a1e32"/>',
}
SECRETS = {f"zq{n}k" for n in (*range(10000, 10010), 10011, 10012, 10013, 20000, 20001)}
SECRETS |= {"8675310010", "#0a1e32"}
HOLD = "---\nanswers: false\n---\n\n"


def write_book(root):
    write_small_book(root)
    append(root, SOLVED)
    for path, content in FILES.items():
        write(root, path, content)
    for language in ("es", "en"):
        write(root, later := f"chapters/{language}/later.qmd", LATER)
        replace(root, f"_quarto-{language}.yml", "one.qmd\n", f"one.qmd\n        - {later}\n")
    return root


def markers(folder):
    files = tree_bytes(folder).items()
    return {each for file in files for _, found in markers_by_file(*file) for each in found}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    """Published whole first, and then held back in one language each."""
    root = write_book(tmp_path_factory.mktemp("held"))
    run("build", root)
    assert markers(root / "_site") >= SECRETS
    replace(root, ES, "", HOLD)
    replace(root, "chapters/en/later.qmd", "", "---\ndraft: true\n---\n\n")
    run("build", root)
    return root


def test_students_get_the_questions_and_hints_and_nothing_else(book):
    published = markers(book / "_site")
    assert published & SECRETS == set()
    assert published >= {"zq00000k", "zq00001k", "zq00002k"}
    names = set(site_of(book))
    assert not [name for name in names if "later" in name or "one-key" in name]
    assert "es/downloads/one.pdf" in names


def test_the_instructor_has_it_all_out_of_git(book):
    assert markers(book / "_instructor") >= SECRETS
    assert "zq10001k" in pdf(book / "_instructor/en/downloads/one-key.pdf").markers
    assert "zq10008k" in (book / "_instructor/es/moodle.xml").read_text("utf-8")
    assert "Borrador: esta página no se publica" in text_of(book, "../_instructor/es/later.html")
    commit(book)
    assert "_instructor" not in git(book, "ls-files")


def test_references_to_what_is_held_back_stay_readable_and_keep_their_numbers(book):
    sentence = "Según la Figura 1.1 y el Capítulo 2, con su página y la clave."
    assert sentence in text_of(book)
    assert "Figura 1.2. Después." in text_of(book)
    opening = html.parse(book / "_site/es/one.html").xpath("//p[starts-with(., 'Según')]")[0]
    assert opening.find(".//a") is None
    squeezed = sentence.lower().replace(" ", "")
    assert squeezed in pdf(book / "_site/es/downloads/one.pdf").text
    assert squeezed in notebook(book / "_site/es/downloads/lesson.ipynb").text


def test_a_public_repository_is_refused_without_quoting_what_it_holds(book):
    told = run("check", "--public", book, status=1)
    assert f"{ES}:" in told and f"{EN}:" in told
    assert all(f"{path}:" in told for path in ("data/solved.csv", "chapters/solved.svg"))
    assert "zq1" not in told
    assert "notice: this answer is not published" in run("check", book)


def test_a_draft_home_page_leaves_its_title(tmp_path):
    replace(write_small_book(tmp_path), "chapters/es/index.qmd", "", "---\ndraft: true\n---\n\n")
    run("build", "--html", tmp_path)
    assert "Inicio" in text_of(tmp_path, "es/index.html")
    assert not any(b"Doce meses" in content for content in site_of(tmp_path).values())


@pytest.fixture
def movable(tmp_path):
    """With nothing that has to be moved by hand."""
    write_book(tmp_path)
    for path in (ES, EN):
        replace(tmp_path, path, "Texto zq10001k", "$$ x $$ {#eq-held}\n\nTexto zq10001k")
        append(tmp_path, "$$ y $$ {#eq-after}", [path])
        replace(tmp_path, path, "../solved.svg", "../square.svg")
        replace(tmp_path, path, "../../data/solved.csv", "index.qmd")
        replace(tmp_path, path, "open('../../data/key.csv').read()", "1")
    return tmp_path


@pytest.mark.slow
def test_held_answers_stay_out_of_git_and_the_site_is_the_same_without_them(movable):
    assert main(["hold", "one", str(movable)]) == 0
    commit(movable)
    assert "zq1000" not in git(movable, "grep", "-h", "", "--", "*.qmd")
    assert "[x]" not in git(movable, "grep", "-h", "", "--", "*.qmd")
    git(movable, "clone", ".", clone := movable.with_name(f"{movable.name}-clone"))
    run("check", "--public", clone)
    for root in (movable, clone):
        run("build", root)
    assert site_of(clone)["es/one.html"] == site_of(movable)["es/one.html"]
    assert "zq10001k" in text_of(movable, "../_instructor/es/one.html")

    assert main(["release", "one", str(clone)]) == 1
    for path in (ES, EN):
        replace(clone, path, "answers: false", "answers: true")
    assert {key for _, key in summary(clone)} == {"held.absent"}
    git(movable, "add", "--force", "_private")
    assert "git rm -r --cached" in run("check", "--public", movable, status=1)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_release_gives_back_the_chapter_that_was_held(movable, line_end):
    # Its footnote would come back inside the answer.
    for path in (ES, EN):
        text = (movable / path).read_text("utf-8").replace("[^n]: Nota", "").replace("[^n]", "")
        write(movable, path, text.replace("\n", line_end))
    before = tree_bytes(movable / "chapters")
    for command in ("hold", "hold", "release"):
        assert main([command, "one", str(movable)]) == 0
    assert tree_bytes(movable / "chapters") == before
    assert tree_bytes(movable / "_private") == {}


def test_a_label_added_to_a_private_answer_is_asked_for_in_the_chapter(movable):
    assert main(["hold", "one", str(movable)]) == 0
    append(movable, "$$ z $$ {#eq-new}", ["_private/es/one-1.qmd", "_private/en/one-1.qmd"])
    [told, _] = (each.text("en") for each in errors(problems(movable)))
    assert 'course-numbers="eq-held fig-held eq-new"' in told


def test_a_private_file_outside_an_answer_is_refused_unless_the_chapter_is_a_draft(tmp_path):
    write(write_small_book(tmp_path), "_private/exam.qmd", "El examen.\n")
    append(tmp_path, "{{< include ../../_private/exam.qmd >}}")
    replace(tmp_path, EN, "", HOLD)
    assert summary(tmp_path) == [("_private/exam.qmd:1", "check.private_in_the_open")]
    replace(tmp_path, ES, "", "---\ndraft: true\n---\n\n")
    assert summary(tmp_path) == []


@pytest.mark.parametrize(
    "written",
    [
        '::: {.callout-tip title="Solución"}\nSí.\n:::',
        '::: {.callout-tip collapse="true"}\n## Ver la respuesta\n\nSí.\n:::',
        "::: {.panel-tabset}\n### Enunciado\n\n¿Sí?\n\n### Solución 2\n\nSí.\n:::",
        "<details><summary>Answer</summary>\n\nSí.\n\n</details>",
        cell("1", "code-fold: true", "code-summary: Solución"),
        cell("1", "tags: [solution]"),
    ],
)
def test_a_solution_in_all_but_its_markup_is_refused_while_answers_are_held(tmp_path, written):
    append(write_small_book(tmp_path), written)
    assert problems(tmp_path) == []
    replace(tmp_path, ES, "", HOLD)
    assert {(each.key, each.notice) for each in problems(tmp_path)} == {
        ("held.open_solution", False)
    }


def test_a_cell_whose_class_is_solution_is_held_back(tmp_path):
    append(write_small_book(tmp_path), cell("print(7530 + 1)", "classes: solution"))
    replace(tmp_path, ES, "", HOLD)
    run("build", "--html", tmp_path)
    assert "7531" in text_of(tmp_path, "../_instructor/es/one.html")
    assert "7531" not in text_of(tmp_path)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (f"::: {{.solution}}\n{cell('m = 1')}\n:::\n\nVale `{{python}} m`.", "uses “m”"),
        ("::: {.solution}\n$\\newcommand{\\m}{1} \\m$\n:::", "this macro would be missing"),
        ("::: {.solution}\nSí.[^a]\n:::\n\nY acá.[^a]\n\n[^a]: Nota.", "only inside an answer"),
        ('<div class="solution">Sí.</div>', "cannot be moved automatically"),
    ],
)
def test_nothing_is_moved_if_the_chapter_would_break(tmp_path, capsys, written, cause):
    append(write_small_book(tmp_path), written)
    before = tree_bytes(tmp_path / "chapters")
    assert main(["hold", "one", str(tmp_path), "--lang", "en"]) == 1
    assert cause in capsys.readouterr().err
    assert tree_bytes(tmp_path / "chapters") == before
    assert tree_bytes(tmp_path / "_private") == {}


def test_answers_inside_a_list_are_moved_and_may_then_be_missing(tmp_path):
    quiz = "::: {.quiz}\n¿Sí?\n\n- [x] Sí\n\n  Bien.\n\n- [ ] No\n\n  Mal.\n:::"
    blocks = f"{quiz}\n\n::: solution\nEsa.\n:::"
    append(write_small_book(tmp_path), f"1. Uno\n\n{textwrap.indent(blocks, '   ')}\n\n2. Dos")
    before = tree_bytes(tmp_path / "chapters")
    assert main(["hold", "one", str(tmp_path)]) == 0
    (tmp_path / "_private").rename(tmp_path / "away")
    assert {(each.key, each.notice) for each in problems(tmp_path)} == {("held.missing", True)}
    (tmp_path / "away").rename(tmp_path / "_private")
    assert main(["release", "one", str(tmp_path)]) == 0
    assert tree_bytes(tmp_path / "chapters") == before


@pytest.mark.parametrize("broken", ["Ver @fig-nada.\n\n::: {.quiz}", cell("1 / 0")])
def test_a_broken_draft_does_not_stop_the_others(tmp_path, broken):
    append(write_small_book(tmp_path), broken, [ES])
    append(tmp_path, "Viene el @sec-one.", ["chapters/es/index.qmd", "chapters/en/index.qmd"])
    replace(tmp_path, ES, "", "---\ndraft: true\n---\n\n")
    assert "notice: this draft has errors" in run("build", "--html", tmp_path)
    assert "Viene el Capítulo 1." in text_of(tmp_path, "es/index.html")
    assert "es/one.html" not in site_of(tmp_path)
