"""What the settings and the files' names ask for is obeyed, or named at its line."""

import pytest
from running_book import ROOT
from small_book import CHAPTER, append, problems, replace, summary, write

from coursebook.cli import main
from coursebook.project.theme import THEME


@pytest.mark.parametrize("english", ["en: Autumn", "en:Autumn"])
def test_a_missing_space_is_told_at_its_own_line_and_in_one_language(root, capsys, english):
    replace(
        root, "_quarto.yml", "course:\n", f"course:\n  term:\n    es:Otoño 2027\n    {english}\n"
    )
    assert main(["check", str(root), "--lang", "es"]) == 1
    assert capsys.readouterr().err == "_quarto.yml:3: falta un espacio después de «es:».\n"


def test_a_colon_inside_a_long_text_is_no_mistake(root):
    replace(root, "_quarto.yml", "name: Curso", "name: >\n    Curso\n    razón:uno\n    a:b")
    assert summary(root) == []


def test_settings_that_only_quarto_would_obey_are_named(root):
    line = append(root, "language:\n  crossref-fig-title: Gráfico", ["_quarto-es.yml"])
    write(root, "chapters/_metadata.yml", "execute:\n  echo: true\n")
    assert summary(root) == [
        (f"_quarto-es.yml:{line + 1}", "settings.unread"),
        ("chapters/_metadata.yml:1", "settings.unread"),
    ]


@pytest.mark.parametrize("stem", ["one-key", "One-KEY", "book-key"])
def test_a_chapter_may_not_take_the_name_of_anothers_key(root, stem):
    for language in ("es", "en"):
        write(root, path := f"chapters/{language}/{stem}.qmd", CHAPTER.replace("#sec-", "#sec-x"))
        replace(root, f"_quarto-{language}.yml", "one.qmd\n", f"one.qmd\n        - {path}\n")
    assert {problem.key for problem in problems(root)} <= {"settings.confused", "settings.bad_stem"}
    assert [str(problem.place) for problem in problems(root)] == [
        "_quarto-es.yml:9",
        "_quarto-en.yml:9",
    ]


def test_a_new_chapters_name_with_a_space_is_told_as_such(root, capsys, monkeypatch):
    monkeypatch.chdir(root)
    assert main(["new", "Repaso", "final", "--lang", "en"]) == 1
    assert capsys.readouterr().err.endswith("Did you mean “repaso-final”?\n")


def test_a_broken_word_of_the_theme_is_told_at_its_line(root, capsys):
    write(root, "_extensions/course/_extension.yml", (ROOT / THEME / "_extension.yml").read_bytes())
    write(root, "_extensions/course/words/site.toml", '[search]\nes = "Buscar"\nen = “Search”\n')
    assert main(["check", str(root)]) == 1
    assert capsys.readouterr().err.startswith("_extensions/course/words/site.toml:3:")


def test_a_sign_that_cannot_be_printed_is_named_in_a_title_and_in_a_cited_work(root):
    replace(root, "_quarto-es.yml", '"Libro"', '"Libro 漢"')
    append(root, "@book{uncited, title={漢}}", ["references.bib"])
    assert summary(root) == [("_quarto-es.yml:3", "check.unprintable_text")]
    replace(root, "references.bib", "On Lines", "漢")
    assert ("chapters/es/one.qmd:3", "check.unprintable_work") in summary(root)
