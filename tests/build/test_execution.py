import pytest
from lxml import html
from running_book import build, cell, run, site_of, text_of
from small_book import EN, ES, append, replace, write

PLOT = "import matplotlib.pyplot as plt\nplt.plot([1, 3, 2])"


def test_each_language_gets_its_own_computed_values(book):
    assert "Total 23 en es." in text_of(book)
    assert "Total 23 en en." in text_of(book, "en/one.html")


def test_an_edit_to_prose_or_a_caption_executes_nothing(book):
    append(book, cell(PLOT, "label: fig-line", 'fig-cap: "Antes."', 'fig-alt: "Una línea."'))
    assert "executed" in build(book)
    for path in (ES, EN):
        replace(book, path, "Antes.", "Después.")
        replace(book, path, "Total", "Un párrafo nuevo.\n\nSuma")
    assert "executed" not in build(book)
    assert "Figura 1.1. Después." in text_of(book)
    assert "Un párrafo nuevo. Suma 23" in text_of(book)
    assert "Line2D" not in text_of(book)


def test_data_frames_become_tables_and_computed_text_stays_text(book):
    frame = "import pandas as pd\npd.DataFrame({'<b>a</b>': [1.5]})"
    append(book, cell(frame) + "\n\nDice `{python} '*x* <i>y</i> $z$ @w'`.")
    build(book)
    assert "Dice *x* <i>y</i> $z$ @w." in text_of(book)
    page = (book / "_site/es/one.html").read_text(encoding="utf-8")
    assert "<table" in page
    assert "&lt;b&gt;a&lt;/b&gt;</th>" in page


@pytest.mark.parametrize("command", ["check", "build"])
def test_mistakes_found_by_reading_and_by_running_are_told_in_one_run(book, command):
    before = site_of(book)
    lines = ["Ver @fig-nada.", "`{python} cuont`", "`{python} __import__('numpy').float64(0.73)`"]
    line = append(book, "\n".join(lines))
    printed = run(command, book, status=1)
    assert f"{ES}:{line + 1}:" in printed
    assert f"{ES}:{line + 2}: the code “cuont” fails with NameError" in printed
    assert "Did you mean “count”?" in printed
    assert f"{ES}:{line + 3}:" in printed
    assert "raw value “np.float64(0.73)”" in printed
    assert site_of(book) == before


def test_a_failing_cell_is_placed_at_its_line_in_the_include(book):
    replace(book, "chapters/_setup.qmd", "base = 10", "base = 10 / 0")
    printed = run("build", book, "--lang", "es", status=1)
    assert printed.count("chapters/_setup.qmd:9: la celda falla con ZeroDivisionError") == 1


@pytest.mark.parametrize(
    ("code", "told", "status"),
    [
        (
            "import warnings\nwarnings.warn('ojo')",
            "notice: the cell gives a warning: UserWarning",
            0,
        ),
        ("import os\nos._exit(1)", "Python quit", 1),
        (PLOT, "notice: this cell draws a figure with no alt text", 0),
    ],
)
def test_a_cell_that_warns_dies_or_draws_undescribed_is_told(book, code, told, status):
    line = append(book, cell(code))
    [problem, *_] = [
        each for each in build(book, status=status).splitlines() if each.startswith(ES)
    ]
    assert problem.startswith(f"{ES}:{line + 1}:")
    assert told in problem


def test_a_notice_about_the_data_is_on_every_page_and_strict_refuses_it(book):
    assert "Datos de prueba" in run(
        "build", "--strict", book, status=1, SMALL_BOOK_NOTICE="Datos de prueba"
    )
    build(book, SMALL_BOOK_NOTICE="Datos de prueba")
    for page in (book / "_site").glob("e[sn]/*.html"):
        assert "Datos de prueba" in page.read_text(encoding="utf-8")


def test_a_broken_supplier_is_named_with_its_line(book):
    write(book, "supplier/__init__.py", "\nRATE = oops\n")
    printed = build(book, status=1)
    assert "NameError" in printed
    assert "__init__.py:2" in printed


def test_a_link_to_a_table_that_will_not_be_published_is_a_mistake(book):
    write(book, "tables/staff.csv", "age\n30\n")
    replace(
        book, "supplier/__init__.py", "return {", f"return {{'data': {str(book / 'tables')!r}, "
    )
    line = append(book, "[bien](downloads/data/staff.csv), [mal](downloads/data/staf.csv)")
    printed = run("check", book, status=1)
    assert printed.count(f"{ES}:{line + 1}:") == 1
    assert "Did you mean “downloads/data/staff.csv”?" in printed


@pytest.mark.slow
def test_umap_can_be_imported_by_a_page_whose_map_is_not_cached(book):
    # Left as its makers wrote it, this function is compiled by the import, for one signature.
    compiled = "len(_import_umap().layouts.rdist.signatures)"
    code = f"from pyfigs.analysis.embeddings import _import_umap\nprint('Compiled:', {compiled})"
    append(book, cell(code))
    build(book)
    assert "Compiled: 1" in text_of(book)


def test_quotes_are_the_languages_own_and_a_percentage_keeps_its_sign(book):
    append(book, 'Dice "el 70 %".')
    build(book)
    for language, shown in {"es": "«el 70\xa0%»", "en": "“el 70\xa0%”"}.items():
        assert shown in (book / f"_site/{language}/one.html").read_text(encoding="utf-8")


def test_code_is_coloured_and_keeps_every_character(book):
    code = 'if 1 < 2:  # <b> & "x"\n\n    a = "</code>"'
    append(book, "\n\n".join(f"```{name}\n{code}\n```" for name in ("python", "r", "text")))
    build(book)
    listings = html.parse(book / "_site/es/one.html").findall(".//pre/code")
    assert [listing.text_content() for listing in listings] == [code] * 3
    assert [listing.findtext("span") for listing in listings] == ["if", "if", None]
