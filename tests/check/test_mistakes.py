"""Each slip is told once, at its own line; ordinary writing raises no alarm."""

import random
import re
import unicodedata
from pathlib import Path

import pytest
from small_book import BIBLIOGRAPHY, CHAPTER, EN, ES, append, problems, replace, summary, write

from coursebook.check import proof
from coursebook.cli import main
from coursebook.project.book import load_book

HERE = Path(__file__).parent
ORDINARY = (HERE / "ordinary.qmd").read_text(encoding="utf-8")
SLIPS = re.findall(
    r"^=== (\S+) (\d+) ?(\S*)\n(.*?)(?=\n===|\n\Z)",
    (HERE / "slips.txt").read_text(encoding="utf-8"),
    re.DOTALL | re.MULTILINE,
)


@pytest.mark.parametrize(("key", "line", "close", "text"), SLIPS, ids=[s[0] for s in SLIPS])
def test_a_slip_is_told_once_at_its_line(root, key, line, close, text):
    # After every ordinary construct, any of which could make the line come out wrong.
    before = append(root, ORDINARY + "\n" + text, [ES]) + ORDINARY.count("\n") + 1
    found = [p for p in problems(root) if not p.key.startswith("parity.")]
    told = [(str(p.place), p.key + "?" * p.notice) for p in found]
    assert told == [(f"{ES}:{before + int(line)}", key)]
    assert not close or f"“{close}”?" in found[0].text("en")


def test_ordinary_writing_raises_no_alarm(root):
    append(root, ORDINARY)
    assert summary(root) == []


def test_every_slip_is_ordinary_inside_a_code_block(root):
    append(
        root, "`````\n" + "\n\n".join(s[3] for s in SLIPS if "unprintable" not in s[0]) + "\n`````"
    )
    assert summary(root) == []


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.rstrip(),
    ],
    ids=["bom", "crlf", "decomposed accents", "no final newline"],
)
def test_the_way_a_file_is_saved_changes_nothing(root, save):
    line = append(root, ORDINARY + "\nLa @fig-año.") + ORDINARY.count("\n") + 2
    for path in (ES, "references.bib", "_quarto-es.yml"):
        write(root, path, save((root / path).read_text(encoding="utf-8")))
    assert summary(root) == [(f"{path}:{line}", "check.unknown_reference") for path in (EN, ES)]


def test_a_slip_in_an_include_is_told_at_the_line_of_the_include(root):
    write(root, "chapters/_cells/part.qmd", "Bien.\n\nMal: $\\lamda$.\n")
    line = append(root, "{{< include ../_cells/part.qmd >}}\n\nLa @fig-b.", [ES, EN])
    assert summary(root) == [
        ("chapters/_cells/part.qmd:3", "check.unknown_command"),
        (f"{EN}:{line + 3}", "check.unknown_reference"),
        (f"{ES}:{line + 3}", "check.unknown_reference"),
    ]


def test_a_file_in_another_encoding_is_the_only_problem(root):
    append(root, "La @sec-detail.", ["chapters/es/index.qmd", "chapters/en/index.qmd"])
    write(root, ES, CHAPTER.encode("cp1252"))
    assert summary(root) == [(f"{ES}:1", "source.not_utf8")]


def test_a_chapter_needs_a_title_which_front_matter_may_give(root):
    write(root, ES, "")
    write(root, EN, "---\ntitle: Uno\nlnag: en\n---\n\nTexto.\n")
    assert summary(root) == [(f"{EN}:3", "settings.unknown"), (f"{ES}:1", "check.no_title")]


@pytest.mark.parametrize(
    ("text", "line", "key"),
    [
        ("@book{a,\n  title = {Sin cerrar,\n}\n\n" + BIBLIOGRAPHY, 1, "bad_bibliography"),
        (BIBLIOGRAPHY.replace("K.},", "K.}"), 3, "bad_bibliography"),
        (BIBLIOGRAPHY * 2, 6, "defined_twice"),
        (BIBLIOGRAPHY.replace("title", "titel"), 1, "work_without_title"),
    ],
)
def test_a_broken_bibliography_is_told_at_its_entry(root, text, line, key):
    write(root, "references.bib", text)
    assert summary(root) == [(f"references.bib:{line}", f"check.{key}")]


@pytest.mark.parametrize("command", ["check", "build"])
def test_all_problems_are_told_in_one_run_and_stop_the_command(root, capsys, command):
    replace(root, "_quarto-es.yml", "lang: es", "lang: es\nlnag: es")
    write(root, "chapters/en/loose.qmd", "# Loose\n")
    line = append(root, "::: {.anwser}\n$\\lamda$ [@pearsn]\n:::", [ES])
    assert main([command, str(root), "--lang", "es"]) == 1
    told = capsys.readouterr().err.splitlines()
    assert [text.partition(": ")[0] for text in told] == [
        "_quarto-es.yml:2",
        "chapters/en/loose.qmd:1",
        f"{ES}:{line + 1}",
        f"{ES}:{line + 2}",
        f"{ES}:{line + 2}",
    ]
    assert told[2].endswith("¿Quisiste decir «answer»?")
    assert not (root / "_site").exists()


def test_only_an_edited_page_is_read_again(root, monkeypatch):
    read = []
    examine = proof._examine
    monkeypatch.setattr(proof, "_examine", lambda s, *a: read.append(s.path) or examine(s, *a))
    replace(root, ES, "Otra", "Una")
    assert summary(root) == []
    assert read == [ES]


def test_an_unchanged_page_is_checked_against_the_others_as_they_are_now(root):
    line = append(root, "La @fig-square.")
    assert summary(root) == []
    replace(root, "chapters/es/index.qmd", "#fig-square", "#fig-box")
    (root / "chapters/square.svg").unlink()
    assert (f"{ES}:{line + 1}", "check.unknown_reference") in summary(root)
    assert ("chapters/en/index.qmd:6", "build.no_image") in summary(root)


@pytest.mark.parametrize("seed", range(12))
def test_mangled_text_gets_problems_at_real_lines_and_never_a_crash(root, seed):
    chance = random.Random(seed)
    text = list(
        CHAPTER + "\n" + ORDINARY + "\n" + "\n\n".join(s[3] for s in chance.sample(SLIPS, 9))
    )
    for _ in range(40):
        text[chance.randrange(len(text))] = chance.choice(["", "", *"\n$`{}[]:|\\@#*"])
    write(root, ES, "".join(text))
    found = [p for p in problems(root) if p.place.path == ES]
    assert found
    assert all(1 <= p.place.line <= "".join(text).count("\n") + 1 for p in found)
    assert not load_book(root).problems
