"""The zip, unpacked and read from disk."""

from zipfile import ZipFile

import pytest
from browser.lab_driver import NAMES, Driver, page_with

LOAD_PICTURES = """Promise.all([...document.images].map((image) => {
    image.loading = "eager";
    return image.decode();
}))"""


@pytest.fixture(scope="module")
def unpacked(site, tmp_path_factory):
    def unpack(language):
        folder = tmp_path_factory.getbasetemp() / f"mi año #1 {language}"
        if not folder.exists():
            with ZipFile(site / language / "downloads/offline.zip") as bundle:
                bundle.extractall(folder)
        return folder

    return unpack


@pytest.mark.parametrize("language", ["es", pytest.param("en", marks=pytest.mark.slow)])
def test_its_first_page_leads_to_the_book_and_every_page_opens(visit, unpacked, language):
    page = visit((unpacked(language) / "index.html").as_uri())
    page.locator(f'a[href="{language}/index.html"]').first.click()
    page.wait_for_url(f"**/{language}/index.html")
    for path in sorted((unpacked(language) / language).glob("*.html")):
        page.goto(path.as_uri())
        page.evaluate(LOAD_PICTURES)


def test_maths_and_search_work(visit, unpacked):
    page = visit((unpacked("es") / "es/cheat-sheet.html").as_uri())
    assert page.locator(".katex-html").first.is_visible()
    assert page.evaluate("document.fonts.load('1em KaTeX_Main').then((found) => found.length)")
    page.click(".open-search")
    page.keyboard.type("comunalidad")
    page.locator(".search li a").first.click()
    page.wait_for_url("**/es/glossary.html#*")


@pytest.mark.parametrize("name", NAMES)
def test_a_lab_answers_to_the_keyboard(visit, unpacked, name):
    folder = unpacked("es")
    lab = Driver(visit((folder / page_with(folder, name, "es")).as_uri()), name)
    if name == "plane":
        lab.ask_for_3d()
    slider = lab.root.locator("[type=range]").first
    said = set()
    for key in ("Home", "End"):
        slider.press(key)
        lab.settle()
        said.add(slider.get_attribute("aria-valuetext"))
    assert lab.plot.is_visible()
    assert len(said) == 2
