"""What a cell returns reaches the page, the PDF and the notebook, or is told at its line."""

import json

import pytest
from lxml import html
from printed import printed, unspaced
from running_book import cell, run, text_of
from small_book import EN, ES, append, replace, write_small_book

TABLES = """import pandas as pd
frame = pd.DataFrame({"x": range(30), "y": [n * n % 7 + 0.25 for n in range(30)]})
frame.head(2).style.format("{:.3f}").highlight_max("y", color="yellow")"""
REGRESSION = """import statsmodels.formula.api as smf
smf.ols("y ~ x", frame).fit().summary()"""
SPANNED = """measures = [f"measure_{n}" for n in range(9)]
columns = pd.MultiIndex.from_product([["before", "after"], measures])
rows = pd.MultiIndex.from_product([["school"], ["north", "south"]])
pd.DataFrame([range(7001, 7019), range(8001, 8019)], rows, columns)"""
HTML = "from IPython.display import HTML, Markdown\nHTML({!r})"
ANSWER = """print("::: {.answer}")
plt.figure(figsize=(2, 1)).gca().plot([3, 1]); plt.show()
print("Baja.\\n:::")"""
TALL = "import matplotlib.pyplot as plt\nplt.figure(figsize=(6, {})).gca().plot([1, 2]);"


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    root = write_small_book(tmp_path_factory.mktemp("results"))
    for path in (ES, EN):
        replace(
            root,
            path,
            "{#sec-one}",
            "{#sec-one}\n\nPrimero.\n\n"
            + cell(TALL.format(9), "label: fig-tall", 'fig-cap: "Alta."', 'fig-alt: "Una recta."'),
        )
    parts = [
        cell(TABLES, "label: tbl-styled", 'tbl-cap: "Con estilo."'),
        *map(cell, [REGRESSION, SPANNED, HTML.format('<p style="color:red">En rojo</p>')]),
        cell(ANSWER, "output: asis", 'fig-alt: "Secreta."'),
        cell(r'symbol = r"\lambda_1"'),
        "Vale $`{python} symbol` = `{python} '0,73'`$ y H<sub>2</sub>O, <del>no</del>.",
        r"$$\begin{align} a &= 90\degree \\ c &= {a \over \large b} \end{align}$$ {#eq-two}",
        '::: {.content-visible when-format="html"}\n'
        + cell(HTML.format("<video></video>"))
        + "\n:::",
    ]
    append(root, "\n\n".join(parts))
    run("build", root)
    return root


@pytest.fixture
def pdf(book):
    return printed(book / "_site/es/downloads/one.pdf")


@pytest.mark.parametrize(
    "text",
    ["1.250", "OLS Regression Results", "Durbin-Watson:", "measure_8", "8018", "south", "En rojo"],
)
def test_any_html_is_in_every_output(book, pdf, text):
    cells = json.loads((book / "_site/es/downloads/lesson.ipynb").read_bytes())["cells"]
    assert text in text_of(book)
    assert unspaced(text) in pdf.text
    assert text in "".join(line for each in cells for line in each["source"]).replace("\\", "")


def test_a_stylers_highlight_is_printed(book, pdf):
    [marked] = html.parse(book / "_site/es/one.html").xpath("//td[contains(@style, '#ffff00')]")
    assert marked.text_content() == "1.250"
    fills = [each["fill"] or () for each in pdf.sheet_with("Con estilo").page.get_drawings()]
    assert pytest.approx((1, 1, 0), abs=0.01) in fills


def test_an_answer_that_a_cell_prints_holds_the_figure_that_it_draws(book, pdf):
    key = printed(book / "_site/es/downloads/one-key.pdf")
    assert key.alt_texts - pdf.alt_texts == {"Secreta"}
    assert "Baja." in key.text and "Baja." not in pdf.text


def test_a_computed_text_in_a_formula_is_tex(book, pdf):
    assert "λ1=0,73" in pdf.text
    assert r"\lambda_1 = 0{,}73" in text_of(book)


def test_an_aligned_formula_has_only_the_books_number(book, pdf):
    assert "eqn-num" not in (book / "_site/es/one.html").read_text(encoding="utf-8")
    assert "90°" in pdf.text
    assert pdf.text.count("(1.1)") == 1


def test_no_figure_floats_above_its_chapters_title(pdf):
    assert pdf.sheets[0].letters.startswith("Capitulo1")
    top = min(pdf.sheets[0].body, key=lambda span: span["origin"][1])
    assert top["text"].startswith("Capítulo")


def test_what_an_output_cannot_carry_is_told_by_check_at_its_line(tmp_path):
    write_small_book(tmp_path)
    mistakes = {
        "needs a browser": cell(HTML.format('<div class="lab-mount"></div>')),
        "do not have these signs: 漢": cell("print(chr(0x6F22))"),
        "“\\lamda”": "Vale $`{python} chr(92) + 'lamda'`$.",
        "neither opens nor closes": cell("print(':::')", "output: asis"),
        "is taken for LaTeX": cell(
            "from IPython.display import Markdown\nMarkdown(chr(92) + 'ojo{a}')"
        ),
    }
    lines = {cause: append(tmp_path, text) + 1 for cause, text in mistakes.items()}
    told = run("check", tmp_path, status=1).splitlines()
    for cause, line in lines.items():
        assert any(each.startswith(f"{ES}:{line}:") and cause in each for each in told), cause


def test_a_reference_that_a_cell_writes_is_checked_too(tmp_path):
    line = append(write_small_book(tmp_path), cell("print('Ver @fig-nada.')", "output: asis"))
    assert f"{ES}:{line + 1}: nothing in the book has" in run("check", tmp_path, status=1)
