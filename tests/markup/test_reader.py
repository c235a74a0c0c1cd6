"""The one reader says what Pandoc says, and knows each node's line."""

import json
import random
from pathlib import Path

import pytest
from small_book import write

from coursebook.markup import brackets
from coursebook.markup.decode import decoded
from coursebook.markup.encode import encoded
from coursebook.markup.reader import read
from coursebook.markup.source import read_source
from coursebook.markup.tex import respelt
from coursebook.problems import BookError
from coursebook.runtime.toolchain import run

ORDINARY = (Path(__file__).parents[1] / "check/ordinary.qmd").read_text(encoding="utf-8")
PIECES = [
    *("[0, 1)", "(1, 2]", "[a](b)", "[x]{lang=en}", "[@key, p. 3]", "^[note]", "$[0,1)$", "`[`"),
    *("[a [b] c](d)", r"\[", "[", "]", "word", "[$(0,1]$](e)"),
]


def pandoc(text, *options):
    return run("pandoc", *options, stdin=text)


def test_a_tree_comes_back_from_nodes_as_pandoc_read_it():
    text = ORDINARY.replace("+-------+-------+\n", "")  # its columns' widths are not kept
    tree = json.loads(pandoc(text, "--to=json"))
    again = json.dumps(tree | {"blocks": encoded(decoded(tree["blocks"]))})
    assert pandoc(again, "--from=json") == pandoc(json.dumps(tree), "--from=json")


def test_disguising_brackets_changes_no_meaning():
    chance = random.Random(0)
    text = "".join(f"X {' '.join(chance.choices(PIECES, k=7))}\n\n" for _ in range(150))
    assert brackets.disguised(text) != text
    assert brackets.revealed(pandoc(brackets.disguised(text), "--wrap=none")) == pandoc(
        text, "--wrap=none"
    )


@pytest.mark.parametrize("closing", ["", " (0, 1]" * 40])
def test_any_number_of_half_open_intervals_is_read(tmp_path, closing):
    words = "Tramos: " + ", ".join(f"[{n}, {n + 1})" for n in range(40)) + closing
    write(tmp_path, "page.qmd", f"# {{-}}\n\n{words}")
    assert read(read_source(tmp_path, "page.qmd")).tree.root.words() == words


@pytest.mark.parametrize("seed", range(3))
def test_each_formula_knows_its_line(tmp_path, seed):
    chance = random.Random(seed)
    ordinary = [part for part in ORDINARY.split("\n\n") if not set(part) & set("`:")]
    parts = [each for n in range(30) for each in (chance.choice(ordinary), f"Vale\n$z_{{{n}}}$.")]
    write(tmp_path, "page.qmd", text := "\n\n".join(parts))
    formulas = read(read_source(tmp_path, "page.qmd")).tree.of("Math")
    lines = {line[1:-2]: n for n, line in enumerate(text.split("\n"), 1) if line.startswith("$z_")}
    assert {each.text: each.place.line for each in formulas if each.text[0] == "z"} == lines


@pytest.mark.parametrize(
    ("language", "typed", "shown"),
    [
        ("es", "r = 0,73", "r = 0{,}73"),
        ("en", "r = 0,73", "r = 0{,}73"),
        ("es", "(0,5, 1.234,5)", "(0{,}5, 1.234{,}5)"),
        ("es", r"i = 1,2,\dots,n; x_{1,2}", r"i = 1,2,\dots,n; x_{1,2}"),
        ("en", r"\begin{align}a\tag{i}\end{align}", r"\begin{align*}a\tag{i}\end{align*}"),
        ("en", "N(0,1), n = 4,424", "N(0,1), n = 4{,}424"),
        ("en", r"\begin{align*}\mbox{a}\end{align*}", r"\begin{aligned}\text{a}\end{aligned}"),
    ],
)
def test_tex_is_respelt_only_where_it_would_be_shown_wrongly(language, typed, shown):
    assert respelt(typed, language) == shown


def test_a_page_that_pandoc_would_never_finish_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("coursebook.markup.reader._SECONDS", 0.3)
    write(tmp_path, "page.qmd", "\"a 'b " * 60)
    with pytest.raises(BookError, match=r"page\.qmd:1: .*too long to read"):
        read(read_source(tmp_path, "page.qmd"))
