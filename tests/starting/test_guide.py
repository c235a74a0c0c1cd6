"""Every example of the guides, pasted into a book as they say, and built."""

import re
import shlex
import shutil
import textwrap
from pathlib import Path

import pytest
import yaml
from PIL import Image
from small_book import append, problems, write, write_small_book

from coursebook.check.cells import OPTIONS
from coursebook.cli import main
from coursebook.project.theme import THEME, read_theme

ROOT = Path(__file__).parents[2]
GUIDES = {"es": "guia.md", "en": "guide.md"}
EXAMPLE = re.compile(r"^ *(`{3,})(\w+)\n(.*?)^ *\1$", re.DOTALL | re.MULTILINE)


def read(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def examples(language, kind):
    found = EXAMPLE.findall(read(GUIDES[language]))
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
        assert f"{name.removeprefix('callout')}`" in reference
