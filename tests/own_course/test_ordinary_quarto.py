"""Ordinary Quarto reaches print and the notebook too. `conformance/` compares the page itself."""

import random

import pymupdf
import pytest
from conformance import outputs
from conformance.markers import squeezed
from lxml import html
from ordinary_book import SITE_URL
from small_book import ES, append, problems, replace, write_small_book

from coursebook.markup.cell_options import read_options
from coursebook.markup.media import player
from coursebook.markup.reader import read
from coursebook.markup.source import read_source
from coursebook.problems import Place

EVERYWHERE = [
    *(
        "Un capítulo común de Quarto",
        "1 de marzo de 2027",
        "A. Pérez",
        "negrita",
        "Una nota al margen",
        "Sin tipo.",
    ),
    *("Nota 2.1: Plegada", "Adentro.", "Teorema 2.1", "Pitágoras", "Demostración", "Ejemplo 2.1"),
    *("Bloque al margen.", "Figura 2.1 (b)", "Figura 2.2 (b)", "Listado 2.1", "Izquierda.", "💡"),
    *("Tres puntos que suben.", "Interactivo", "plot(1:3)", "SELECT 1", "Escondido."),
    *("https://youtu.be/abc123", "https://example.org/a.png", "https://example.org/app"),
]


@pytest.fixture
def held(ordinary_site):
    return {
        "page": outputs.page(ordinary_site / "es/todo.html").text,
        "handout": outputs.pdf(ordinary_site / "es/downloads/todo.pdf").text,
        "key": outputs.pdf(ordinary_site / "es/downloads/todo-key.pdf").text,
        "notebook": outputs.notebook(ordinary_site / "es/downloads/lesson.ipynb").text,
    }


@pytest.mark.parametrize("output", ["page", "handout", "key", "notebook"])
def test_it_is_all_in_every_output(held, output):
    assert [text for text in EVERYWHERE if squeezed(text) not in held[output]] == []
    assert "newcommand" not in held[output]


def test_a_solution_is_an_answer(held):
    solution = squeezed("Sale por semejanza")
    assert [name for name, text in held.items() if solution not in text] == ["handout"]


def test_a_macro_is_expanded_for_the_notebooks_own_typesetter(held):
    assert r"\lvert\mathbf{x}\rvert" in held["notebook"]


def test_print_links_to_a_live_plot_and_has_a_diagrams_words(held):
    assert f"{SITE_URL}es/todo.html#fig-plotly" in held["handout"]
    assert "¿escalar?" in held["handout"]


def test_subfigures_and_columns_are_printed_side_by_side(ordinary_site):
    with pymupdf.open(ordinary_site / "es/downloads/todo.pdf") as document:
        found = {
            w[4]: (page.number, w[1], w[0]) for page in document for w in page.get_text("words")
        }
    for left, right in (("Sube", "Baja"), ("Primera", "Segunda")):
        assert found[left][:2] == pytest.approx(found[right][:2])
        assert found[left][2] + 150 < found[right][2]


def test_a_small_picture_stays_in_its_sentence_and_a_div_is_a_paragraph(ordinary_site):
    with pymupdf.open(ordinary_site / "es/downloads/todo.pdf") as document:
        lines = {w[4]: (page.number, w[1]) for page in document for w in page.get_text("words")}
    assert lines["ícono"] == pytest.approx(lines["línea."])
    assert lines["solo"] < lines["Aparte."]


def test_a_cells_figure_has_the_size_that_it_asks_for(ordinary_site):
    [image, _] = html.parse(ordinary_site / "es/todo.html").xpath("//*[@id='fig-dos']//img")
    # 3 by 2 inches of 96 pixels, less the margins that are trimmed.
    assert (int(image.get("width")), int(image.get("height"))) == pytest.approx((288, 192), rel=0.1)


def test_saving_in_a_visual_editor_raises_no_notice(tmp_path):
    front = (
        "---\neditor:\n  markdown:\n    wrap: 72\neditor_options:\n  chunk_output_type: console\n"
    )
    replace(write_small_book(tmp_path), ES, "", front + "jupyter: python3\n---\n\n")
    picture = '![Uno.](../square.svg){#fig-a fig-alt="Uno." fig-align="center" width="300"}'
    append(tmp_path, f"::: callout-note\n[Sí]{{.underline}} \\[a\\]\n:::\n\n{picture}")
    for format, raw in (
        ("html", "<!-- Nota -->"),
        ("latex", "\\newcommand{\\uno}{1}\n\\newpage"),
        ("latex", "\\begin{align}\na &= \\uno\n\\end{align}"),
    ):
        append(tmp_path, f"```{{={format}}}\n{raw}\n```")
    assert problems(tmp_path) == []


@pytest.mark.parametrize("seed", range(20))
def test_options_mean_the_same_on_the_fence_as_on_their_own_lines(seed):
    chance = random.Random(seed)
    spellings = {
        "echo: false": ["echo=FALSE", "echo = F", "echo=false"],
        "fig-cap: 'Uno, (dos) = \"tres\"'": ['fig.cap="Uno, (dos) = \\"tres\\""'],
        "fig-width: 4.5": ["fig.width=4.5", "fig-width=4.5"],
        "fig-subcap: [a, b]": ['fig.subcap=c("a", "b")'],
        "label: fig-a": ["fig-a", "#fig-a", 'label="fig-a"'],
    }
    chosen = chance.sample(list(spellings), chance.randint(1, 5))
    fence = chance.choice([", ", " "]).join(chance.choice(spellings[each]) for each in chosen)
    lines = [f"#| {each}" for each in chosen]
    assert read_options(fence, [], Place(""), []) == read_options("", lines, Place(""), [])


@pytest.mark.parametrize(
    ("address", "frame"),
    [
        (
            "https://www.youtube.com/watch?v=a-1&t=90s",
            "www.youtube-nocookie.com/embed/a-1?start=90",
        ),
        ("https://youtu.be/a-1", "www.youtube-nocookie.com/embed/a-1"),
        ("https://vimeo.com/123", "player.vimeo.com/video/123"),
    ],
)
def test_a_videos_page_gives_its_player(address, frame):
    assert player(address) == f"https://{frame}"


@pytest.mark.parametrize(
    ("text", "headings"),
    [
        ("---\ntitle: Uno\n---\n\n# Uno {#sec-uno}\n\n## Dos\n", [(1, "Uno"), (2, "Dos")]),
        ("---\ntitle: Uno\n---\n\n# Dos\n\n## Tres\n", [(1, "Uno"), (2, "Dos"), (3, "Tres")]),
        ("## Uno\n\n## Dos\n", [(1, "Uno"), (2, "Dos")]),
        ("Texto.\n\n## Dos\n", [(1, "one"), (2, "Dos")]),
    ],
)
def test_a_page_has_one_title(tmp_path, text, headings):
    (tmp_path / "one.qmd").write_text(text, encoding="utf-8")
    found = read(read_source(tmp_path, "one.qmd")).tree.of("Header")
    assert [(each.detail, each.words()) for each in found] == headings
