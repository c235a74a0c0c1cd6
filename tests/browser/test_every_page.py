"""Every page of the real book, with its answers open and its labs live.

`visit` itself fails a test on any console error or outside request.
"""

import gzip
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from accessibility import scrolls_sideways, violations

from coursebook.project.book import load_book

CHAPTERS = load_book(Path(__file__).parents[2]).chapters
# The English pages have the same structure, and take as long again.
PAGES = [
    pytest.param(f"{c.language}/{c.stem}.html", marks=[pytest.mark.slow] * (c.language == "en"))
    for c in CHAPTERS
]
PAGE_WEIGHT = 300_000
SIZES = {"desk": {"width": 1280, "height": 800}, "phone": {"width": 360, "height": 740}}


def show_everything(page):
    page.evaluate("""() => {
        document.querySelectorAll("details").forEach((each) => (each.open = true));
        document.querySelectorAll(".quiz").forEach((each) => each.classList.add("tried"));
        document.querySelectorAll("img").forEach((each) => (each.loading = "eager"));
    }""")
    for lab in page.locator(".lab:has(.lab-mount)").all():
        lab.scroll_into_view_if_needed()
        lab.locator(".lab-live").wait_for(state="attached")
    page.evaluate("""async () => {
        await Promise.all([...document.images].map((image) => image.decode()));
        await document.fonts.ready;
        scrollTo(0, 0);
    }""")


def weight(page, site, site_url):
    """HTML, styles, scripts and fonts as a host would send them; not figures or labs."""
    asked = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    paths = {urlsplit(url.removeprefix(site_url)).path for url in [page.url, *asked]}
    counted = [
        path
        for path in paths
        if path.endswith(".html") or (path.startswith("assets/") and "labs" not in path)
    ]
    assert any(path.endswith(".woff2") for path in counted)
    return sum(len(gzip.compress((site / path).read_bytes())) for path in counted)


@pytest.mark.parametrize("path", ["index.html", *PAGES])
def test_a_page_is_accessible_in_both_themes_light_to_load_and_fits_a_phone(
    visit, site, site_url, path
):
    page = visit(path, reduced_motion="reduce")
    show_everything(page)
    assert weight(page, site, site_url) <= PAGE_WEIGHT
    # The languages take the sizes in opposite order, so each theme is seen at each size.
    sizes = ["phone", "desk"] if path.startswith("en/") else ["desk", "phone"]
    for theme, size in zip(["light", "dark"], sizes, strict=True):
        page.set_viewport_size(SIZES[size])
        page.emulate_media(color_scheme=theme)
        page.wait_for_selector(f"html[data-theme={theme}]")
        assert violations(page) == [], f"{theme}, {size}"
        assert not scrolls_sideways(page), size
