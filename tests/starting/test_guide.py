"""Every example of the guides, pasted into a book as they say, and built."""

import re
import shlex
import shutil
import textwrap
from pathlib import Path

import nbformat
import pytest
import yaml
from nbclient import NotebookClient
from PIL import Image
from running_book import text_of
from small_book import append, commit, git, problems, write, write_small_book

from coursebook.check.cells import OPTIONS
from coursebook.cli import main
from coursebook.project.theme import THEME, read_theme

ROOT = Path(__file__).parents[2]
GUIDES = {"es": "guia.md", "en": "guide.md"}
OWN_COURSE = re.compile(r"(?s)(## (?:Week by week|Semana a semana).*?)(?=## (?:Change|Cambiar))")
EXAMPLE = re.compile(r"^ *(`{3,})(\w+)\n(.*?)^ *\1$", re.DOTALL | re.MULTILINE)


def read(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def examples(language, kind, own_course=False):
    """Those of the part on a course of one's own, or else those for this book."""
    before, own, after = OWN_COURSE.split(read(GUIDES[language]))
    found = EXAMPLE.findall(own if own_course else before + after)
    return [textwrap.dedent(text) for _, info, text in found if info == kind]


def test_the_examples_build_and_show_what_the_guides_say(tmp_path, monkeypatch):
    root = write_small_book(tmp_path)
    monkeypatch.chdir(root)
    shutil.copytree(ROOT / "chapters/_cells", root / "chapters/_cells")
    check, new, build = (shlex.split(text)[1:] for text in examples("en", "sh"))
    assert main(new) == 0
    Image.new("RGB", (40, 30)).save(root / "chapters/images/board.png")
    append(root, examples("en", "bibtex")[0], ["references.bib"])
    settings = yaml.safe_load((root / "_quarto.yml").read_bytes())
    for text in examples("en", "yaml"):
        settings["course"] |= yaml.safe_load(text)["course"]
    write(root, "_quarto.yml", yaml.safe_dump(settings))
    for language in GUIDES:
        append(
            root, "\n".join(examples(language, "markdown")), [f"chapters/{language}/{new[1]}.qmd"]
        )

    assert main(check) == 0
    assert main(build) == 0
    for language, expected in {
        "es": ["Entre 4424 estudiantes", "54,2", "Otoño 2027", "Abrir en Colab"],
        "en": ["Among 4,424 students", "54.2%", "Autumn 2027", "Open in Colab"],
    }.items():
        page = (root / f"_site/{language}/{new[1]}.html").read_text(encoding="utf-8")
        for text in [*expected, "Tukey", 'id="fig-board"', 'id="fig-my-scree"']:
            assert text in page
        for name in re.findall(r"`([\w-]+\.pdf)`", read(GUIDES[language])):
            assert (root / f"_site/{language}/downloads" / name).is_file()


@pytest.mark.slow
def test_from_a_blank_book_to_a_published_class_with_a_held_back_solution(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    starting, finishing = (text.splitlines() for text in examples("es", "sh", own_course=True))
    assert examples("en", "sh", own_course=True) == examples("es", "sh", own_course=True)
    for program, *arguments in map(shlex.split, starting):
        assert (monkeypatch.chdir(arguments[0]) or 0 if program == "cd" else main(arguments)) == 0
    root = Path.cwd()
    # Exactly 2 + 0.5 × hours, but for two errors that cancel: 10 hours give 7.
    write(root, "data/notas.csv", "horas,nota\n2,3\n4,4.5\n4,3.5\n6,5\n8,6\n0,2\n12,8\n2,3\n")
    write(root, "chapters/es/02-regresion.qmd", examples("es", "markdown", own_course=True)[0])
    assert [main(shlex.split(command)[1:]) for command in finishing] == [0, 0]
    assert "7.0" in text_of(root, "../_instructor/es/02-regresion.html")

    commit(root)
    git(root, "clone", ".", clone := tmp_path / "on-github")
    assert main(["check", "--public", str(clone)]) == main(["build", "--strict", str(clone)]) == 0
    assert not re.search(r'params\["Intercept"\] \+ 10', git(clone, "log", "-p", "--", ":!docs"))
    shown = text_of(clone, "es/02-regresion.html")
    assert shown == text_of(root, "es/02-regresion.html")
    assert "horas 0.5000" in shown
    assert "7.0" not in shown
    assert not (clone / "_site/en").exists()
    assert "all_students_pca" not in (clone / "docs/guia.md").read_text("utf-8")
    pages = "".join(each.read_text("utf-8") for each in (clone / "_site").rglob("*.html"))
    assert not re.search("(?i)PCA|componente", pages)

    downloads = clone / "_site/es/downloads"
    notebook = nbformat.read(downloads / "02-regresion.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": downloads}}).execute()
    assert "0.5000" in nbformat.writes(notebook)


@pytest.mark.parametrize("language", GUIDES)
def test_the_message_shown_is_the_real_one(tmp_path, language):
    root = write_small_book(tmp_path)
    append(root, '@fig-biplto\n\n![A](../square.svg){#fig-biplot fig-alt="A"}')
    [shown] = examples(language, "text")
    assert problems(root)[0].text(language).partition(": ")[2] == shown.partition(": ")[2].strip()


def test_both_guides_have_the_same_commands_and_settings():
    assert examples("es", "bibtex") == examples("en", "bibtex")
    assert [text.replace(" --lang es", "") for text in examples("es", "sh")] == examples("en", "sh")
    keys = [re.findall(r"^ *[\w-]+:", "".join(examples(each, "yaml")), re.M) for each in GUIDES]
    assert keys[0] == keys[1]


def test_the_reference_names_every_block_and_cell_option():
    reference = read("markup.md")
    for name in [*read_theme(ROOT / THEME).blocks, *OPTIONS]:
        assert f"{name.replace('callout-', '-')}`" in reference
