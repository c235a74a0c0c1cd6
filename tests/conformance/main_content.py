"""What the pages of a book say, whether we or stock Quarto wrote their HTML.

Only the two themes' markup and controls are evened out here. Whatever a reader would read
differently belongs in intended_differences.py, or is a fault.
"""

import re
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from lxml import html

CONTROLS = (
    *("quarto-page-breadcrumbs", "code-copy-button", "screen-reader-only", "footnote-back"),
    *("katex-html", "eyebrow", "masthead", "notice"),
)
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
LINE_BREAKING = {
    *HEADINGS,
    *("p", "div", "li", "dt", "dd", "tr", "pre", "br", "figcaption", "caption", "blockquote"),
    *("summary", "button", "label", "section", "details", "figure"),
}


def with_class(root, *names):
    return [element for name in names for element in root.find_class(name)]


def drop(elements):
    for element in elements:
        element.drop_tree()


def set_text(element, text):
    element[:] = []
    element.text = text


def read_book(folder):
    """Each page's main content, by its stem."""
    book = {path.stem: _main(path) for path in sorted(folder.glob("*.html"))}
    tops = {f"{stem}#{name}" for stem in book for name in book[stem].xpath(".//h1//@id")}
    for stem, page in book.items():
        for link in page.xpath(".//a[@href]"):
            target = _target(stem, link.get("href"))
            link.set("href", target.partition("#")[0] if target in tops else target)
    return book


def _main(path):
    root = html.fromstring(path.read_text(encoding="utf-8"))
    (main,) = root.xpath("//main/article") or root.xpath("//main")
    drop(with_class(main, *CONTROLS) + main.xpath(".//script | .//style | .//comment()"))
    for wrapper in main.xpath(".//a[@class='zoom' or @role='tab'] | .//pre//a"):
        wrapper.drop_tag()
    for formula in main.xpath(".//math"):
        tex = " ".join(formula.findtext(".//annotation").split())
        # Quarto writes an equation's number into its TeX.
        tex, number = re.fullmatch(r"(.*?)(?: ?\\qquad(\([\w.]+\)))?", tex).groups("")
        set_text(formula, f"${tex}$")
        formula.tail = number + (formula.tail or "")
    return main


def _target(stem, address):
    parts = urlsplit(address)
    if parts.scheme or not (parts.path.endswith(".html") or not parts.path):
        return address
    page = PurePosixPath(parts.path).stem or stem
    return f"{page}#{parts.fragment}".removesuffix("#")


def _pieces(element):
    edge = "\n" if element.tag in LINE_BREAKING else ""
    if element.tag == "pre":
        yield "\n" + element.text_content() + "\n"
        return
    yield edge + {"td": " | ", "th": " | "}.get(element.tag, "")
    if element.tag == "ol":
        yield f"\n(list from {element.get('start', '1')}, as {element.get('type', '1')})\n"
    yield (element.text or "").replace("\n", " ")
    for child in element:
        yield from _pieces(child)
        yield (child.tail or "").replace("\n", " ")
    yield edge


def lines(element):
    found = (" ".join(line.split()) for line in "".join(_pieces(element)).split("\n"))
    return [line for line in found if line]


def words(element):
    return " ".join(lines(element))


def _all(path):
    return lambda page: [words(element) for element in page.xpath(path)]


ASPECTS = {
    "headings": _all(" | ".join(f".//{tag}" for tag in HEADINGS)),
    "captions": _all(".//figcaption | .//caption"),
    "equations": _all(".//*[starts-with(@id, 'eq-')]"),
    "formulas": _all(".//math"),
    "citations": _all(".//*[@class='citation']"),
    "references": _all(".//*[@class='csl-entry']"),
    "links": lambda page: [f"{words(a)} → {a.get('href')}" for a in page.xpath(".//a[@href]")],
    "pictures": lambda page: [" ".join(image.get("alt", "").split()) for image in page.iter("img")],
    "text": lines,
}
