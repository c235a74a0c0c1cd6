"""What a chapter's slides hold, read from the file."""

import pytest
from conformance.markers import markers_in_picture, markers_in_text
from conformance.random_book import random_book, write_files
from lxml import html
from slides.lecture import write_slides

from coursebook.outputs.web.markup import plain_text, without


@pytest.fixture(scope="module")
def deck(lecture):
    return html.parse(lecture / "slides/ordinary.html").findall(".//section")


def shown(slide):
    return plain_text(without(slide.find_class("slide-body")[0], "notes"))


def notes(slide):
    return " ".join(map(plain_text, slide.find_class("notes")))


def with_text(deck, text):
    return next(slide for slide in deck if text in shown(slide))


def test_each_block_has_a_slide_under_its_sections_title(deck):
    expected = [
        ("1.1 Solo prosa", ""),
        ("1.2 Vuelo", "Glosa de la fórmula."),
        ("1.2 Vuelo", "Solo proyectada."),
        ("1.2 Vuelo", "¿Vuela el ñandú?"),
        ("1.2 Vuelo", "Las alas."),
        ("1.2 Vuelo", "12 especies"),
        ("1.2 Vuelo", "Las patas."),
        ("1.3 Nidos", "Puestas."),
        ("1.3 Nidos", "<i>pío"),
        ("1.3 Nidos", "No toques los nidos"),
        ("1.3 Nidos", "Las patas."),
        ("1.3 Nidos", "¿Qué muestra"),
        ("1.3 Nidos", "¿quién pone cuatro?"),
        ("1.3 Nidos", "¿Cuántas patas"),
    ]
    assert deck[0].findtext(".//h1") == "Aves <b> & «nidos»"
    for slide, (title, text) in zip(deck[1:], expected, strict=True):
        assert plain_text(slide.find(".//h2")) == title
        assert text in shown(slide)


def test_prose_is_the_notes_of_the_slide_that_it_speaks_of(deck):
    assert "Apertura del capítulo (Pearson 1901)" in notes(deck[0])
    assert notes(deck[1]) == "Nada para proyectar."
    assert notes(with_text(deck, "Glosa")).startswith("Antes de la fórmula.")
    assert notes(with_text(deck, "Las alas.")).endswith("presenta acá. Comentario sobre lo visto.")
    assert notes(with_text(deck, "12 especies")) == "Paso a lo que sigue."


def test_no_slide_leaves_a_block_out_of_the_deck_but_not_out_of_the_page(lecture):
    deck, page = (
        (lecture / p).read_text("utf-8") for p in ("slides/ordinary.html", "ordinary.html")
    )
    for text in ("Ruido.", "Consejo de lectura."):
        assert text in page and text not in deck
    for text in ("Glosa de la", "Solo proyectada."):
        assert text in deck and text not in page


def test_a_figure_has_the_number_that_it_has_on_the_page(deck):
    assert shown(with_text(deck, "Solo proyectada")) == "Figura. Solo proyectada."
    assert shown(with_text(deck, "Las alas.")) == "Figura 1.1. Las alas."
    assert shown(with_text(deck, "Las patas.")) == "Figura 1.3. Las patas."
    assert "(Sección 1.1, Figura 1.3)" in shown(with_text(deck, "No toques"))


def test_a_reference_leads_to_its_slide_or_else_to_the_page(deck):
    links = with_text(deck, "No toques").xpath(".//a/@href")
    assert links == ["ordinary.html#sec-prose", "slides/ordinary.html#fig-legs"]


def test_a_quiz_repeats_its_table_and_tells_the_speaker_of_the_wrong_options(deck):
    quiz = with_text(deck, "¿quién pone cuatro?")
    assert "Hornero 4" in shown(quiz)
    assert plain_text(quiz.find_class("fragment")[0]) == "Respuesta B. El hornero Lo dice la tabla."
    assert notes(quiz) == "A. El cóndor Pone uno solo."


def test_a_chapter_without_answers_keeps_its_questions_and_gives_nothing_away(lecture):
    held, whole = ((lecture / f"slides/{s}.html").read_text("utf-8") for s in ("held", "ordinary"))
    for secret in ("No vuela", "Lo dice la tabla", "Pone uno solo", "Dos cada una", "data-verdict"):
        assert secret in whole and secret not in held
    for asked in ("¿Vuela el ñandú?", "Es pesado.", "El cóndor", "¿Cuántas patas"):
        assert asked in held


def test_chapters_have_a_deck_and_link_to_it_but_drafts_home_and_appendices_do_not(lecture):
    taught = {"ordinary", "oversized", "quarto", "held"}
    assert {path.stem for path in lecture.glob("slides/*.html")} == taught
    for page in lecture.glob("*.html"):
        links = html.parse(page).xpath("//a/@href[starts-with(., 'slides/')]")
        assert links == [f"slides/{page.name}"] * (lecture / "slides" / page.name).exists()
    assert "Hakim El Hattab" in (lecture / "slides/reveal-LICENSE.txt").read_text("utf-8")


@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 6), marks=pytest.mark.slow)])
def test_all_of_a_random_chapter_reaches_a_slide_or_the_notes_and_answers_wait(seeds, tmp_path):
    ledger = random_book(seeds)
    write_slides(write_files(tmp_path, ledger.files))
    folder = tmp_path / "_site/es"

    def held(element):
        pictures = ((folder / source).read_bytes() for source in element.xpath(".//img/@src"))
        return markers_in_text(element.text_content()).union(*map(markers_in_picture, pictures))

    for stem in (f"seed{seed}" for seed in seeds):
        deck = html.parse(folder / f"slides/{stem}.html").getroot().find_class("slides")[0]
        anywhere, at_once = held(deck), held(without(deck, "fragment", "notes"))
        # Works are listed on the page, an empty section has no slide, and code is in one language.
        own = [m for m in ledger.markers if m.spot.stem == stem and "work's title" not in str(m)]
        own = [m for m in own if m.spot.within != ("heading",)]
        due = [m for m in own if m.spot.shows_in("es", "html") and m.spot.tab != "r"]
        assert len(due) > 100
        assert [str(m) for m in due if m.value not in anywhere] == []
        assert [str(m) for m in own if m not in due and m.value in anywhere] == []
        assert [str(m) for m in due if m.spot.is_answer and m.value in at_once] == []
