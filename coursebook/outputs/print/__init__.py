"""The book and each chapter as PDFs, for the student and with the answers, set by Typst."""

import json
import re
from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from threading import Lock

from coursebook.document.manuscript import Manuscript
from coursebook.document.page import Page
from coursebook.document.views import View
from coursebook.outputs.print.formulas import typst_formula
from coursebook.outputs.print.tables import unspan
from coursebook.outputs.site import Site
from coursebook.outputs.writer import write
from coursebook.problems import Place
from coursebook.runtime.katex import typeset
from coursebook.runtime.toolchain import ToolError
from coursebook.runtime.typst import compile_typst

# Each may use what those before it define.
_TEMPLATE = ("style.typ", "page.typ", "front.typ", "figures.typ", "blocks.typ", "quiz.typ")
# Typst holds about 2 MB for each page of a document.
_one_whole_book = Lock()


def files(manuscripts: Sequence[Manuscript], earlier: Site) -> Site:
    found = {}
    for each in manuscripts:
        for stem, pages in {"book": each.pages, **{p.stem: (p,) for p in each.pages}}.items():
            has_key = stem == "book" or pages[0].holding.answers
            for suffix in ("", "-key")[: 1 + has_key]:
                path = f"{each.language}/downloads/{stem}{suffix}.pdf"
                found[path] = partial(_pdf, each, pages, stem == "book", bool(suffix))
    return found


def _pdf(manuscript: Manuscript, pages: Sequence[Page], whole: bool, key: bool) -> Path:
    book = manuscript.book
    # With no answers to print, the key is the student's own file.
    key = key and any(page.contents["pdf"].has_answers for page in pages)
    info = _info(manuscript, pages, whole) | {"key": key}
    listed = manuscript.listed if whole else pages
    elsewhere = {each.stem: _elsewhere(manuscript, each) for each in listed if each not in pages}

    def compile_into(folder: Path) -> None:
        style = [(book.theme.folder / "print" / name).read_text("utf-8-sig") for name in _TEMPLATE]
        opening = ["#show: book", "#front-matter()" if whole else ""]
        chapters = [elsewhere.get(each.stem) or _chapter(manuscript, each, key) for each in listed]
        source = "\n".join([f"#let info = {_typst_value(info)}", *style, *opening, *chapters])
        try:
            with _one_whole_book if whole else nullcontext():
                compile_typst(source, folder / "out.pdf", book.root)
        except ToolError as error:
            # A chapter's fault is its handout's too, which can say whose it is.
            place = Place(pages[0].chapter.path) if not whole else pages[0].chapter.listed_at
            raise error.at(place) from None

    versions = [elsewhere.get(each.stem) or manuscript.key(each, "pdf") for each in listed]
    return (
        book.store.folder("pdfs", (info, versions, book.course.handout_code), compile_into)
        / "out.pdf"
    )


def _elsewhere(manuscript: Manuscript, page: Page) -> str:
    said = manuscript.words[f"labels.only-in-{page.chapter.language}"]
    return f"#elsewhere(..{_typst_value([page.number, page.title, said])})"


def _chapter(manuscript: Manuscript, page: Page, key: bool) -> str:
    view = View(
        "pdf", key and page.contents["pdf"].has_answers, manuscript.book.course.handout_code
    )

    def typst() -> str:
        root = manuscript.tree(page, view)
        nodes = list(root.walk())
        for table in (node for node in nodes if node.kind == "Table"):
            unspan(table)
        asked = list({(node.text, node.detail) for node in nodes if node.kind == "Math"})
        formulas: dict[str, dict[str, str]] = {"InlineMath": {}, "DisplayMath": {}}
        for (tex, displayed), result in zip(asked, typeset(asked), strict=True):
            formulas["DisplayMath" if displayed else "InlineMath"][tex] = typst_formula(
                result.html, displayed
            )
        return write(manuscript, page, "print", root.children, formulas=formulas)

    body = manuscript.book.store.text("typst", (manuscript.key(page, "pdf"), view), typst)
    return f"#chapter(..{_typst_value([page.number, page.title])})\n{body}"


def _info(manuscript: Manuscript, pages: Sequence[Page], whole: bool) -> dict[str, object]:
    book, edition, language = manuscript.book, manuscript.edition, manuscript.language
    words = manuscript.words
    first_of_part: dict[str, str] = {}
    for page in pages:
        part = words["print.appendices"] if page.chapter.appendix else page.chapter.part
        if part and page.number:
            first_of_part.setdefault(part, page.number)
    return {
        "whole": whole,
        "lang": language,
        "title": edition.title,
        "subtitle": edition.subtitle,
        "document-title": edition.title if whole else f"{pages[0].title} · {edition.title}",
        "course": book.course.name[language],
        "institution": book.course.institution[language],
        "term": book.course.term[language],
        "site": book.course.site_url,
        "paper": book.course.paper,
        "notice": manuscript.notice,
        "words": words,
        "parts": {number: part for part, number in first_of_part.items()},
        "shared-references": any(page.contents["pdf"].lists_references for page in pages),
        "pictures": {
            picture.address: "/" + picture.file.relative_to(book.root).as_posix()
            for page in pages
            for picture in page.pictures_in("pdf")
        },
    }


def _typst_value(value: object) -> str:
    """Through JSON in a string, so that no setting is ever read as markup."""
    return 'json(bytes("' + re.sub(r'["\\]', r"\\\g<0>", json.dumps(value)) + '"))'
