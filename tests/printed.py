"""A PDF as its reader sees it, and the web page that says what it should hold."""

import re
import unicodedata
from functools import cache, cached_property
from itertools import pairwise

import pytest
from lxml import html
from real_book import ROOT

from coursebook.project.book import load_book

pymupdf = pytest.importorskip("pymupdf")

# In points. The foot is taller under a notice.
SIDE, TOP, FOOT, FOOT_WITH_NOTICE = 76.5, 68, 65, 82
OVERHANG = 5
NOT_IN_THE_BODY = (
    "katex-html",
    "masthead",
    "downloads",
    "quiz-progress",
    "quiz-help",
    "notice",
)
PRINTED_CODE = load_book(ROOT).course.handout_code
FOLDED = "ancestor-or-self::details[@class='answer' or @class='solution']"


def letters(text):
    """What line breaks, hyphenation, ligatures, accents and italic formulas leave unchanged."""
    return re.sub(r"[\W_\u02b0-\u02ff]", "", unicodedata.normalize("NFKD", text))


def unspaced(text):
    return re.sub(r"[\s\u200b\xad]", "", unicodedata.normalize("NFKC", text))


def text_of(spans):
    return "".join(span["text"] for span in spans)


class Sheet:
    """One page, as runs of text in the head, the body and the foot."""

    def __init__(self, page):
        self.page, self.number = page, page.number + 1
        flags = pymupdf.TEXT_PRESERVE_WHITESPACE
        blocks = page.get_text("dict", flags=flags, clip=pymupdf.INFINITE_RECT())["blocks"]
        self.lines = [line["spans"] for block in blocks for line in block["lines"]]
        self.spans = [span for line in self.lines for span in line]
        has_notice = "PYFIGS_STUDENTS" in text_of(self.spans[-8:])
        bottom = page.rect.height - (FOOT_WITH_NOTICE if has_notice else FOOT) + OVERHANG
        self.head = text_of(span for span in self.spans if span["origin"][1] < TOP)
        self.foot = text_of(span for span in self.spans if span["origin"][1] > bottom)
        self.body = [span for span in self.spans if TOP <= span["origin"][1] <= bottom]
        self.letters = letters(text_of(self.body))

    def has_ink_at_the_sides(self):
        width, height = self.page.rect.br
        strips = (0, 0, SIDE - OVERHANG, height), (width - SIDE + OVERHANG, 0, width, height)
        drawing = self.page.get_displaylist()
        return any(drawing.get_pixmap(clip=strip).samples.strip(b"\xff") for strip in strips)

    def ends_with_a_title(self):
        last = max(self.body, key=lambda span: span["origin"][1])
        return "Semibold" in last["font"] and last["size"] >= 10


class Printed:
    def __init__(self, path):
        self.name, self.document = path.name, pymupdf.open(path)
        self.sheets = [Sheet(page) for page in self.document]
        self.body = [span for sheet in self.sheets for span in sheet.body]
        self.text = unspaced(text_of(self.body))
        self.letters = letters(self.text)

    def holds(self, text):
        """Even if it goes on overleaf, below a figure."""
        wanted = letters(text)
        return wanted in self.letters or any(
            sheet.letters.endswith(wanted[:cut]) and wanted[cut:] in following.letters
            for sheet, following in pairwise(self.sheets)
            for cut in range(1, len(wanted))
        )

    def sheet_with(self, text):
        return next(sheet for sheet in self.sheets if letters(text) in sheet.letters)

    @cached_property
    def maths(self):
        return letters(text_of(span for span in self.body if "Math" in span["font"]))

    @cached_property
    def alt_texts(self):
        objects = range(1, self.document.xref_length())
        found = (self.document.xref_get_key(number, "Alt") for number in objects)
        return {letters(text) for kind, text in found if kind == "string"}


printed = cache(Printed)


class Online:
    """A page of the site, less its controls and the code that handouts leave out."""

    def __init__(self, path):
        self.path, self.stem = path, path.stem
        self.article = html.parse(path).find(".//article")
        for name in NOT_IN_THE_BODY:
            for element in self.article.xpath(".//*[@class=$name]", name=name):
                element.drop_tree()
        for tab in self.article.xpath(".//*[@role='tabpanel']"):
            if tab.get("data-name").lower() != PRINTED_CODE:
                for listing in tab.find_class("listing-code"):
                    listing.drop_tree()
        # The key names a quiz's options by their letters.
        verdicts = ".//li[@data-verdict]/p"
        for element in self.article.xpath(f".//annotation | .//summary | .//script | {verdicts}"):
            element.drop_tree()

    def pdf(self, ending=""):
        return printed(self.path.parent / "downloads" / f"{self.stem}{ending}.pdf")

    def find(self, path, folded=False):
        return self.article.xpath(f"({path})[{FOLDED if folded else f'not({FOLDED})'}]")

    def passages(self, folded=False):
        """Each paragraph, item, caption, cell and listing, cut at its formulas."""
        kinds = (
            "p li[not(.//p)] dt dd[not(p)] figcaption td th pre h2 h3 label[@class='quiz-choice']"
        )
        path = " | ".join(f".//{kind}" for kind in kinds.split())
        for element in self.find(path, folded):
            parts = element.xpath(".//text()[not(ancestor::math)] | .//math")
            text = "".join(part if isinstance(part, str) else "\0" for part in parts)
            yield from filter(letters, text.split("\0"))


@cache
def online(folder):
    return [Online(path) for path in sorted(folder.glob("*.html"))]
