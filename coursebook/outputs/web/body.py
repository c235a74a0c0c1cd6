"""A page's own text as HTML, with what the rest of the site needs to know of it."""

import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path

from lxml import html
from lxml.html import HtmlElement

from coursebook.document.manuscript import Manuscript
from coursebook.document.page import Page
from coursebook.document.views import View
from coursebook.outputs.web import labs, outline
from coursebook.outputs.web.code import colour_code
from coursebook.outputs.web.markup import inner_html, new_element, parse, wrap
from coursebook.outputs.writer import write
from coursebook.problems import BookError, Place, Problem
from coursebook.project.book import Book
from coursebook.runtime.katex import typeset

SLOTS = ("downloads", "quiz-progress")
"""Empty blocks that are filled from the rest of the book, each by the template of its name."""

_CLOSING = ".,;:?!)]”»"


@dataclass(frozen=True)
class Body:
    html: str
    description: str
    sections: list[outline.Section]
    terms: dict[str, outline.GlossaryEntry]
    quizzes: list[outline.Quiz]
    has_lab: bool


def slot_mark(name: str) -> str:
    return f"<!--{name}-->"


def body_of(manuscript: Manuscript, page: Page) -> Body:
    key = manuscript.key(page, "html")
    kept = manuscript.book.store.text(
        "body", key, lambda: json.dumps(asdict(_make(manuscript, page)))
    )
    return Body(**json.loads(kept))


def lab_files(book: Book, page: Page) -> dict[str, Path]:
    """Its labs' data, by path from the language's folder; known without converting the page."""
    if not (mounts := page.contents["html"].mounts):
        return {}

    def write_files(folder: Path) -> None:
        markup = "".join(node.text for node in page.tree("html").walk() if node.role == "mount")
        for path, content in labs.extract(parse(markup)).items():
            (folder / path).parent.mkdir(exist_ok=True)
            (folder / path).write_bytes(content)

    folder = book.store.folder("labs", mounts, write_files)
    return {path.relative_to(folder).as_posix(): path for path in sorted(folder.glob("*/*"))}


def _make(manuscript: Manuscript, page: Page) -> Body:
    tree = parse(write(manuscript, page, "html", manuscript.tree(page, View("html")).children))
    has_lab = bool(labs.extract(tree))
    _typeset_maths(tree, page)
    _link_pictures(tree)
    colour_code(tree)
    for link in tree.xpath(".//a[contains(@href, $term)]", term=f"#{outline.TERM_PREFIX}"):
        link.classes.add("term")
    for name in SLOTS:
        for slot in tree.find_class(name):
            slot.append(html.HtmlComment(name))
    return Body(
        html=inner_html(tree),
        description=page.description or outline.description(tree),
        sections=outline.sections(tree),
        terms=outline.terms(tree),
        quizzes=outline.quizzes(tree),
        has_lab=has_lab,
    )


def _typeset_maths(tree: HtmlElement, page: Page) -> None:
    spans = tree.find_class("math")
    formulas = [(span.text_content(), "display" in span.classes) for span in spans]
    problems = []
    for span, (tex, _), result in zip(spans, formulas, typeset(formulas), strict=True):
        if result.error:
            values = {"tool": "KaTeX", "cause": f"{result.error}: {tex.strip()}"}
            problems.append(Problem(Place(page.chapter.path), "build.tool", values))
        else:
            span.text = None
            span.extend(parse(result.html))
    if problems:
        raise BookError(problems)
    for span in spans:
        _keep_punctuation(span)


def _keep_punctuation(formula: HtmlElement) -> None:
    """Browsers would break the line between a formula and the comma or bracket beside it."""
    tail = formula.tail or ""
    rest = tail.lstrip(_CLOSING)
    if rest != tail:
        whole = wrap(formula, new_element(formula, "span", {"class": "punctuated"}))
        formula.tail, whole.tail = tail.removesuffix(rest), rest
        for part in formula.find_class("katex-base")[1:]:
            part.addprevious(new_element(part, "wbr"))


def _link_pictures(tree: HtmlElement) -> None:
    """A picture that stands alone is a link to its file, which the page's script shows enlarged."""
    for image in list(tree.iter("img")):
        if width := image.attrib.pop("data-shown-width", ""):
            image.set("style", f"width: {width}{'px' if re.fullmatch(r'[0-9.]+', width) else ''}")
        in_sentence = str(image.xpath("string(parent::p)")).strip()
        if image.get("alt") and not in_sentence and not image.xpath("ancestor::a"):
            link = new_element(image, "a", {"class": "zoom", "href": image.get("src", "")})
            link.set("style", f"--drawn-width: {image.get('width', '600')}px")
            wrap(image, link)
