"""The guides' computed number can be pasted anywhere in any chapter."""

import re
import symtable
from pathlib import Path

import pytest

from pyfigs import words

ROOT = Path(__file__).parents[2]
SETUP = ROOT / "chapters/_cells/setup.qmd"
SECTIONS = {
    "es": ("guia.md", "Citar un número calculado"),
    "en": ("guide.md", "Quote a computed number"),
}
CELL = re.compile(r"^```\{python\}\n(.*?)^```", re.DOTALL | re.MULTILINE)
VALUE = re.compile(r"`\{python\} ([^`…]+)`")
INCLUDE = re.compile(r"\{\{< include \.\./(\S+) >\}\}")


def recipe(language):
    name, heading = SECTIONS[language]
    guide = (ROOT / "docs" / name).read_text(encoding="utf-8")
    section = guide.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return INCLUDE.sub(lambda found: (ROOT / "chapters" / found[1]).read_text("utf-8"), section)


def names_set_by(text):
    tables = [symtable.symtable(code, "cell", "exec") for code in CELL.findall(text)]
    symbols = [symbol for table in tables for symbol in table.get_symbols()]
    return {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}


@pytest.mark.parametrize(("language", "share"), [("es", "54,2\u00a0%"), ("en", "54.2%")])
def test_the_recipe_needs_nothing_from_the_chapter(real_students, monkeypatch, language, share):
    monkeypatch.setenv("QUARTO_PROFILE", language)
    monkeypatch.setattr(words, "_language", words.language())
    namespace = {}
    for code in CELL.findall(recipe(language)):
        exec(code, namespace)
    assert share in [eval(code, namespace) for code in VALUE.findall(recipe(language))]


@pytest.mark.parametrize("language", SECTIONS)
def test_no_chapter_gives_another_meaning_to_a_name_that_the_recipe_sets(language):
    ours = names_set_by(recipe(language))
    pages = {*ROOT.glob(f"chapters/{language}/*.qmd"), *ROOT.glob("chapters/_cells/*.qmd")}
    clashes = {path.name: ours & names_set_by(path.read_text("utf-8")) for path in pages - {SETUP}}
    assert len(clashes) > 1
    assert {page: names for page, names in clashes.items() if names} == {}
