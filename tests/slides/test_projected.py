"""Any instructor's chapter in the browser, opened from disk."""

import re

import pymupdf
import pytest
from accessibility import settle, violations
from conformance.markers import markers_in_text
from conformance.random_book import random_book, write_files
from lxml import html
from slides import lecture as written
from slides.projector import (
    SCREENS,
    count,
    each_slide,
    faults,
    faults_on_screen,
    go_to,
    on_screen,
    project,
)

BOTH = ["720p", pytest.param("4:3", marks=pytest.mark.slow)]
CONTENT = """() => Reveal.getSlides().filter((slide) => !slide.matches(".detail")).map((slide) => {
    const copy = slide.querySelector(".slide-content").cloneNode(true);
    for (const cell of copy.querySelectorAll("td, th, li")) cell.append(" ");
    return copy.textContent;
}).join(" ")"""


@pytest.fixture
def ordinary(visit, lecture):
    return project(visit, lecture / "slides/ordinary.html")


@pytest.mark.parametrize("screen", BOTH)
def test_what_is_too_large_is_cut_so_that_all_fits_reads_and_comes_once(visit, lecture, screen):
    page = project(visit, lecture / "slides/oversized.html", screen)
    assert faults(page) == []
    text = page.evaluate(CONTENT)
    for stem, total in {
        "fila": written.ROWS,
        "linea": written.LINES,
        "aviso": written.WORDS,
        "respuesta": written.WORDS,
        "punto": written.ITEMS,
    }.items():
        assert re.findall(rf"{stem}(\d+)", text) == [str(at) for at in range(total)], stem
    columns = re.findall(r"ccolumna(\d+)", text)
    assert [each for each in columns if each != "0"] == [*map(str, range(1, written.COLUMNS))]

    assert page.locator("table:not(:has(thead))").count() == 0
    starts = page.evaluate("""[...document.querySelectorAll(".slide-content > ol")]
        .map((list) => [list.start, list.firstElementChild.textContent])""")
    assert len(starts) > 1
    assert all(first == f"punto{start - 1}" for start, first in starts)
    # Only the figure whose labels would collide is shown in parts.
    assert page.locator("section:has(+ .detail):not(.detail) figure").get_attribute("id") == (
        "fig-crowded"
    )


@pytest.mark.parametrize("screen", BOTH)
def test_quartos_own_blocks_each_get_a_slide_that_fits(visit, lecture, screen):
    page = project(visit, lecture / "slides/quarto.html", screen)
    assert faults(page) == []
    seen = [on_screen(page) for _ in each_slide(page)]
    expected = [
        *("Suman.", "Por áreas.", "Es cinco.", "Plegado.", "Izquierda. Derecha.", "Al margen."),
        *("Las dos. (a) Una.", "Las dos. (b) Otra.", "print(6 * 7) 42", "Dentro.", "Un paseo"),
    ]
    places = [[each in text for text in seen].index(True) for each in expected]
    assert places == sorted(places)
    assert "Secreto" not in " ".join(seen)
    assert page.locator(".slides section section").count() == 0


@pytest.mark.slow
def test_random_chapters_fit_and_lose_nothing_in_the_cutting(visit, tmp_path):
    seeds = range(20, 22)
    written.write_slides(write_files(tmp_path, random_book(seeds).files))
    for seed, screen in zip(seeds, SCREENS, strict=True):
        path = tmp_path / f"_site/es/slides/seed{seed}.html"
        page = project(visit, path, screen)
        assert faults(page) == []
        whole = markers_in_text(html.parse(path).getroot().body.text_content())
        assert markers_in_text(page.locator(".slides").text_content()) == whole


def test_a_plot_is_live(visit, lecture):
    page = project(visit, lecture / "slides/quarto.html")
    go_to(page, ".plot-mount")
    page.locator(".present .plot-mount .point").last.hover(force=True)
    page.locator(".present .hovertext", has_text="777").wait_for()
    assert faults_on_screen(page) == []


def test_a_long_answer_is_not_seen_before_its_key_press(visit, lecture):
    page = project(visit, lecture / "slides/oversized.html")
    go_to(page, ".predict")
    assert on_screen(page).endswith("¿Cuánto?")
    page.keyboard.press("PageDown")
    assert "respuesta0 " in on_screen(page)


@pytest.mark.parametrize(("on", "back"), [("PageDown", "PageUp"), ("ArrowRight", "ArrowLeft")])
def test_a_prediction_shows_its_hint_its_answer_and_then_its_figure(ordinary, on, back):
    go_to(ordinary, ".predict")
    endings = ["¿Vuela el ñandú?", "Es pesado.", "No vuela (Figura 1.1).", "Las alas."]
    for ending in endings:
        assert on_screen(ordinary).endswith(ending)
        ordinary.keyboard.press(on)
    for ending in reversed(endings):
        ordinary.keyboard.press(back)
        assert on_screen(ordinary).endswith(ending)


def test_a_quiz_marks_its_right_option_only_with_the_answer(ordinary):
    go_to(ordinary, ".options")
    looks = "(options) => new Set(options.map((o) => getComputedStyle(o).borderColor)).size"
    options = ordinary.locator(".present .options > li")
    assert options.evaluate_all(looks) == 1
    ordinary.keyboard.press("Space")
    assert options.evaluate_all(looks) == 2
    assert on_screen(ordinary).endswith("B. Lo dice la tabla.")


def test_the_place_survives_a_link_a_reload_and_a_change_of_screen(ordinary):
    go_to(ordinary, ".callout-warning")
    ordinary.locator(".present a", has_text="Figura").click()
    ordinary.wait_for_selector(".present #fig-legs")
    ordinary.reload()
    ordinary.wait_for_selector(".ready .present #fig-legs")
    ordinary.go_back()
    ordinary.wait_for_selector(".present .callout-warning")
    ordinary.set_viewport_size(SCREENS["4:3"])
    settle(ordinary)
    assert "No toques" in on_screen(ordinary)
    assert ordinary.locator("section.present").bounding_box() == {"x": 0, "y": 0, **SCREENS["4:3"]}


def test_the_speakers_window_follows_the_slides_and_turns_them(ordinary):
    with ordinary.expect_popup() as opened:
        ordinary.keyboard.press("s")
    speaker = opened.value
    speaker.locator(".spoken", has_text="Apertura del capítulo").wait_for()
    speaker.keyboard.press("PageDown")
    speaker.locator(".spoken", has_text="Nada para proyectar.").wait_for()
    assert "Glosa de la fórmula." in speaker.locator(".previews .slides").last.inner_text()
    assert ordinary.locator(".present h2").inner_text().endswith("Solo prosa")
    assert "Nada para" not in ordinary.locator("body").inner_text()


def test_it_prints_one_slide_to_a_page_with_the_answers(ordinary):
    go_to(ordinary, ".tiles")
    with pymupdf.open(stream=ordinary.pdf(prefer_css_page_size=True)) as printed:
        texts = [sheet.get_text() for sheet in printed]
        assert printed[0].rect.width / printed[0].rect.height == pytest.approx(16 / 9, 0.01)
    assert len(texts) == count(ordinary)
    assert "ñandú" in texts[4] and "No vuela" in texts[4]
    assert "Dos cada una" in texts[-1]
    assert not any("Comentario" in text for text in texts)


def test_ordinary_slides_fit_and_are_accessible(ordinary):
    assert faults(ordinary) == []
    for part in ("h1", ".predict", ".listing", ".options"):
        go_to(ordinary, part)
        ordinary.evaluate("Reveal.nextFragment()")
        assert violations(ordinary) == []
