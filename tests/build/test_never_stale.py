"""After any edits, a build on the old cache equals a build on none."""

import random
import shutil

import pytest
from running_book import build, cell, run, site_of
from small_book import EN, ES, append, replace, write

HOMES = ["chapters/es/index.qmd", "chapters/en/index.qmd"]
SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{0}"/>'


def prose(book, n):
    append(book, f"Párrafo {n}, con $x^{{{n}}}$.")


def code(book, n):
    plot = f"import matplotlib.pyplot as plt\nplt.plot([1, {n}]);"
    append(book, cell(plot, f"label: fig-plot{n}", 'fig-cap: "Recta."', 'fig-alt: "Una recta."'))


def include(book, n):
    replace(book, "chapters/_setup.qmd", "base = ", f"base = {n} + ")


def package(book, n):
    replace(book, "supplier/__init__.py", "RATE = ", f"RATE = {n} + ")


def module_beside_the_chapter(book, n):
    for language in ("es", "en"):
        write(book, f"chapters/{language}/helper.py", f"VALUE = {n}\n")
    if "helper" not in (book / ES).read_text(encoding="utf-8"):
        append(book, cell("import helper\nprint(helper.VALUE)"))


def data(book, n):
    write(book, "chapters/count.txt", str(n))


def picture(book, n):
    write(book, "chapters/square.svg", SQUARE.format(n))


def bibliography(book, n):
    replace(book, "references.bib", "title = {", f"title = {{{n} ")


def styles(book, n):
    append(book, f"h1 {{ z-index: {n}; }}", ["_extensions/course/web/styles/site.css"])


def words(book, n):
    replace(book, "_extensions/course/words/labels.toml", 'es = "Figura', f'es = "Figura{n}')


def settings(book, n):
    replace(book, "_quarto.yml", "name: ", f"name: C{n} ")


def renumbering(book, n):
    for path in (ES, EN):
        replace(book, path, "\n## ", f"\n## Antes {{#sec-before{n}}}\n\nTexto.\n\n## ")


EDITS = [
    *(prose, code, include, package, module_beside_the_chapter, data),
    *(picture, bibliography, styles, words, settings, renumbering),
]


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_incremental_builds_equal_clean_ones_after_random_edits(book, tmp_path, seed):
    chance = random.Random(seed)
    append(book, "Ver la @sec-detail.", HOMES)
    module_beside_the_chapter(book, 5)
    build(book)
    for step, edit in enumerate(chance.sample(EDITS, len(EDITS))):
        before = site_of(book)
        edit(book, 100 * step + chance.randrange(10, 100))
        build(book)
        assert site_of(book) != before, edit.__name__
        if step % 4 == 3:
            assert site_of(book) == site_of(rebuilt(book, tmp_path / str(step), "--html"))


def test_the_downloads_follow_edits_too(book, tmp_path):
    run("build", book)
    for number, edit in enumerate(EDITS, 20):
        edit(book, number)
    run("build", book)
    assert site_of(book) == site_of(rebuilt(book, tmp_path / "clean"))


def rebuilt(book, folder, *options):
    shutil.copytree(book, folder, ignore=shutil.ignore_patterns(".coursebook", "_site"))
    run("build", *options, folder)
    return folder
