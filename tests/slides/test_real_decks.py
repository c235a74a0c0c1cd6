"""The real book's decks, opened from disk."""

from pathlib import Path
from urllib.parse import unquote, urlsplit
from zipfile import ZipFile

import pymupdf
import pytest
from accessibility import settle, violations
from browser.lab_driver import NAMES, page_with
from lxml import html
from slides.projector import SCREENS, count, each_slide, faults, faults_on_screen, go_to, project

from coursebook.project.book import load_book

DECKS = [
    f"{chapter.language}/slides/{chapter.stem}.html"
    for chapter in load_book(Path(__file__).parents[2]).chapters
    if chapter.stem != "index" and not chapter.appendix
]


def lab_slide(visit, site, name, screen="720p"):
    language, page = page_with(site, name, "es").split("/")
    deck = project(visit, site / language / "slides" / page, screen)
    go_to(deck, f'.lab-mount[data-lab="{name}"]')
    return deck


def test_every_link_of_a_deck_leads_somewhere(site):
    ids = {path: set(html.parse(path).xpath("//@id")) for path in site.glob("e[sn]/**/*.html")}
    for name in DECKS:
        deck = html.parse(site / name)
        assert len(deck.xpath("//@id")) == len(ids[site / name]), name
        for link in map(urlsplit, deck.xpath("//*[not(self::base)]/@href | //@src")):
            target = ((site / name).parent.parent / unquote(link.path)).resolve()
            assert link.scheme or target.is_file(), (name, link)
            assert link.scheme or not link.fragment or link.fragment in ids[target], (name, link)


def test_from_the_zip_a_lab_keeps_its_keys_and_a_clicker_still_works(visit, site, tmp_path):
    with ZipFile(site / "es/downloads/offline.zip") as bundle:
        bundle.extractall(folder := tmp_path / "mi año #1")
    page = lab_slide(visit, folder, "turning-line")
    place = page.url
    slider = page.locator('.present [name="angle"]')
    slider.press("Home")
    slider.press("ArrowRight")
    assert (slider.input_value(), page.url) == ("1", place)
    slider.press("PageDown")
    assert page.url != place
    page.keyboard.press("PageUp")
    assert (page.locator('.present [name="angle"]').input_value(), page.url) == ("1", place)

    # The pointer is read in the lab's own pixels: this is 45° up from the plot's origin.
    handles = [each.bounding_box() for each in page.locator(".present .lab-handle").all()]
    x, y = (
        sum(box[at] + box[side] / 2 for box in handles) / 2
        for at, side in (("x", "width"), ("y", "height"))
    )
    page.mouse.click(x + 150, y - 150)
    page.set_viewport_size(SCREENS["4:3"])
    settle(page)
    assert slider.input_value() == "45"
    slider.press("Escape")
    page.keyboard.press("ArrowRight")
    assert page.url != place


@pytest.mark.slow
@pytest.mark.parametrize("name", DECKS)
@pytest.mark.parametrize("screen", SCREENS)
def test_nothing_overflows_and_all_reads_from_the_back(visit, site, name, screen):
    assert faults(project(visit, site / name, screen)) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("screen", SCREENS)
def test_a_lab_fills_its_slide_and_fits_whatever_is_chosen(visit, site, name, screen):
    page = lab_slide(visit, site, name, screen)
    box = page.locator(".present .lab-live").bounding_box()
    assert all(box[side] > 0.9 * length for side, length in SCREENS[screen].items())
    assert violations(page) == []
    for control in page.locator(".present :is([type=radio], [type=range])").all():
        if control.is_visible() and control.is_enabled():
            control.press("End" if control.get_attribute("type") == "range" else "Space")
            settle(page)
            assert faults_on_screen(page) == []


@pytest.mark.slow
def test_a_deck_with_labs_is_accessible_and_prints_one_slide_to_a_page(visit, site):
    page = project(visit, site / "es/slides/03-biplot.html")
    with pymupdf.open(stream=page.pdf(prefer_css_page_size=True)) as printed:
        assert len(printed) == count(page)
    assert [found for _ in each_slide(page) for found in violations(page)] == []
