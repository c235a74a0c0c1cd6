"""The two languages keep the same structure, and a section left behind is noticed."""

import pytest
from small_book import EN, ES, append, commit, git, problems, replace, summary

from coursebook.check.drift import translation_drift
from coursebook.cli import main
from coursebook.project.book import load_book

QUIZ = "::: {{.quiz}}\n¿Sí?\n\n- [{}] Sí\n\n  Bien.\n\n- [{}] No\n\n  Mal.\n:::"
NUMERIC = "::: {{.quiz .numeric}}\n¿Cuánto?\n\n- [x] {}\n\n  Bien.\n:::"
CELL = "```{{python}}\n{}\n```"


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("heading", "## Nueva {#sec-new}"),
        ("figure", '![A](../square.svg){fig-alt="A"}'),
        ("block", "::: {.predict}\n¿Sí?\n\n::: {.answer}\nSí.\n:::\n:::"),
        ("citation", "Lo dijo @pearson1901."),
        ("formula", "Vale $x^2$."),
        ("formula", "$$ x^2 $$"),
        ("cell", CELL.format("x = 1")),
        ("inline", "Vale `{python} x`."),
        ("table", "| a |\n|---|\n| 1 |"),
        ("quiz", QUIZ.format("x", " ")),
    ],
)
@pytest.mark.parametrize("path", [ES, EN])
def test_a_piece_in_one_language_only_is_told_once(root, path, kind, text):
    line = append(root, text, [path]) + 1
    assert summary(root) == [(f"{path}:{line}", f"parity.{kind}_alone")]


@pytest.mark.parametrize(
    ("kind", "spanish", "english"),
    [
        ("heading", "## A {#sec-a}", "### A {#sec-a}"),
        ("block", "::: {.answer}\nSí.\n:::", "::: {.hint}\nYes.\n:::"),
        ("quiz", QUIZ.format("x", " "), QUIZ.format(" ", "x")),
        ("quiz", NUMERIC.format("0,5"), NUMERIC.format("0.6")),
        ("formula", "$a + b$", "$a - b$"),
        ("inline", '`{python} pve["PC1"]`', '`{python} pve["PC2"]`'),
        ("cell", CELL.format("k = 3"), CELL.format("k = 4")),
    ],
)
def test_a_piece_that_differs_names_both_places(root, kind, spanish, english):
    line = append(root, spanish, [ES]) + 1
    append(root, "\n" + english, [EN])
    [problem] = problems(root)
    assert (str(problem.place), problem.key) == (f"{ES}:{line}", f"parity.{kind}_differs")
    assert f"{EN}:{line + 1}" in problem.text("en")


@pytest.mark.parametrize(
    ("spanish", "english"),
    [
        (r"$$ \text{suma} = 0{,}5 $$", r"$$\text{sum} = 0.5$$"),
        ("$a^2$ y `{python} x` con $k$ y $k$", "`{python} x` with $k$ and $a^2$"),
        (
            "[A]{#term-a}\n: $a^2$\n\n[B]{#term-b}\n: b",
            "[B]{#term-b}\n: b\n\n[A]{#term-a}\n: $a^2$",
        ),
        (CELL.format('plt.xlabel("Edad")  # eje'), CELL.format("plt.xlabel('Age')")),
        (NUMERIC.format("0,5"), NUMERIC.format("0.5")),
        ("Un párrafo.\n\nY otro.", "One paragraph."),
    ],
)
def test_what_a_translation_may_change(root, spanish, english):
    append(root, spanish, [ES])
    append(root, english, [EN])
    assert summary(root) == []


@pytest.mark.parametrize(
    ("key", "spanish", "english"),
    [
        ("unknown_class", "::: {.anwser}\nSí.\n:::", "::: {.answer}\nYes.\n:::"),
        ("open_fence", "::: {.answer}\nSí.", "::: {.answer}\nYes.\n:::"),
        ("not_maths", r"$ \lambda_1 $", r"$\lambda_1$"),
        ("unknown_work", "[@pearsn]", "[@pearson1901]"),
        ("heading_without_space", "##Dos", "## Two"),
    ],
)
def test_a_slip_is_not_told_again_as_a_difference(root, key, spanish, english):
    line = append(root, spanish, [ES]) + 1
    append(root, english, [EN])
    assert summary(root) == [(f"{ES}:{line}", f"check.{key}")]


def behind(root):
    return sorted(str(notice.place) for notice in translation_drift(load_book(root)))


@pytest.fixture(params=["commits", "working tree", "no git"])
def save(request, root):
    """What the instructor does after each edit."""
    if request.param == "no git":
        assert behind(root) == []
    else:
        request.getfixturevalue("needs_git")
        commit(root)
    return (lambda: commit(root)) if request.param == "commits" else (lambda: None)


def test_a_section_is_behind_until_its_translation_is_touched(root, save):
    replace(root, ES, "Otra oración", "Otra frase")
    save()
    assert behind(root) == [f"{ES}:5"]
    replace(root, EN, "La señal", "The signal")
    save()
    assert behind(root) == [f"{EN}:1", f"{ES}:5"]
    replace(root, EN, "Otra oración", "Another sentence")
    save()
    assert behind(root) == [f"{EN}:1"]
    replace(root, ES, "La señal", "<!-- revisado -->\nLa señal")
    save()
    assert behind(root) == []


def test_rewrapping_a_comment_or_an_undone_edit_leaves_nothing_behind(root, save):
    replace(root, ES, "Otra oración.", "Otra\noración.\n\n<!-- nota -->")
    replace(root, ES, "La señal", "Una señal")
    save()
    assert behind(root) == [f"{ES}:1"]
    replace(root, ES, "Una señal", "La señal")
    save()
    assert behind(root) == []


def test_a_notice_is_shown_and_fails_nothing(root, save, capsys):
    replace(root, ES, "Otra oración", "Otra frase")
    assert main(["check", str(root), "--lang", "en"]) == 0
    assert capsys.readouterr().err.startswith(f"{ES}:5: notice: the section “Detalle” changed")


@pytest.mark.usefixtures("needs_git")
def test_a_clone_knows_what_its_history_holds_even_in_a_subfolder(root, tmp_path_factory):
    commit(root.parent)
    replace(root, ES, "Otra oración", "Otra frase")
    commit(root.parent)
    clones = tmp_path_factory.mktemp("clones")
    git(clones, "clone", root.parent.as_uri(), "full")
    git(clones, "clone", "--depth=1", root.parent.as_uri(), "shallow")
    assert behind(clones / "full" / root.name) == [f"{ES}:5"]
    assert behind(clones / "shallow" / root.name) == []


def test_saving_one_language_in_a_visual_editor_leaves_nothing_behind(root, save):
    typed = "::: {.predict}\n¿*Cuánto*, en [0, 1]?\n\n::: {.answer}\n- Dos.\n:::\n:::"
    append(root, typed)
    save()
    assert behind(root) == []
    replace(
        root,
        ES,
        typed,
        ":::: predict\n¿_Cuánto_, en \\[0, 1\\]?\n\n::: answer\n*   Dos.\n:::\n::::",
    )
    save()
    assert behind(root) == []
