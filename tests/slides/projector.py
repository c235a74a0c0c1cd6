"""Opens a deck in the browser, and measures what the room would see."""

import base64
import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from accessibility import settle

AUDIT = Path(__file__).with_name("audit.js").read_text(encoding="utf-8")
SCREENS = {"720p": {"width": 1280, "height": 720}, "4:3": {"width": 1024, "height": 768}}
READABLE = 24


def project(visit, path, screen="720p", anchor=""):
    page = visit(path.as_uri() + anchor, **SCREENS[screen])
    page.wait_for_selector(".reveal.ready")
    return page


def count(page):
    return page.evaluate("Reveal.getTotalSlides()")


def on_screen(page):
    """Only what can be seen."""
    return " ".join(page.locator(".present .slide-body").inner_text().split())


def go_to(page, selector):
    page.evaluate(
        "(part) => Reveal.slide(Reveal.getSlides().findIndex((s) => s.querySelector(part)))",
        selector,
    )
    wait_for_lab(page)


def wait_for_lab(page):
    if page.locator(".present .lab-mount").count():
        page.wait_for_selector(".present :is(.lab-plot, .lab-scene canvas)")
        settle(page)


def each_slide(page):
    """Shows each in turn, with its answers."""
    for index in range(count(page)):
        is_lab = "Reveal.getCurrentSlide().dataset.kind === 'stage'"
        if page.evaluate(f"(index) => (Reveal.slide(index, 0, 99), {is_lab})", index):
            wait_for_lab(page)
        yield index


def smallest_label(address, shown_width):
    """In pixels of the screen. matplotlib draws glyphs 100 units high, and scales each line."""
    if address.startswith("data:"):
        svg = base64.b64decode(address.partition(",")[2]).decode()
    else:
        svg = Path(url2pathname(urlsplit(address).path)).read_text("latin-1")
    sizes = [100 * float(each) for each in re.findall(r'scale\(([\d.]+) -[\d.]+\)"', svg)]
    if not sizes:
        return None
    grown = re.search(r'id="(?:text|legend)_\d+" transform="[^"]*scale\(([\d.]+)\)', svg)
    width = float(re.search(r'viewBox="\S+ \S+ (\S+)', svg)[1])
    return min(sizes) * float(grown[1] if grown else 1) * shown_width / width


def faults_on_screen(page):
    seen = page.evaluate(AUDIT)
    labels = [smallest_label(*picture) for picture in seen["pictures"] if not seen["hasDetails"]]
    small = [f"a label of {size:.1f} px" for size in labels if size and size < READABLE - 0.05]
    return [f"{seen['id']}: {fault}" for fault in [*seen["faults"], *small]]


def faults(page):
    return [fault for _ in each_slide(page) for fault in faults_on_screen(page)]
