"""The book and each chapter as PDFs, for the student and with the answers, set by Typst."""

import json
import os
import re
from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from importlib.resources import files as package_files
from pathlib import Path
from threading import Lock

from coursebook.document.manuscript import Manuscript
from coursebook.document.page import Page
from coursebook.outputs.site import Content
from coursebook.problems import Place
from coursebook.runtime.toolchain import ToolError, run

_FONT_PACKAGES = ("font_source_serif_pro", "font_source_sans_pro")
# Each may use what those before it define.
_TEMPLATE = ("style.typ", "page.typ", "front.typ", "figures.typ", "blocks.typ")
# Typst holds about 2 MB for each page of a document.
_one_whole_book = Lock()


def files(manuscript: Manuscript) -> dict[str, Content]:
    """By path from the language's folder of the site."""
    documents = {page.stem: (page,) for page in manuscript.pages} | {"book": manuscript.pages}
    return {
        f"downloads/{stem}{suffix}.pdf": partial(_pdf, manuscript, pages, stem == "book", key)
        for suffix, key in (("", False), ("-key", True))
        for stem, pages in documents.items()
    }


def _pdf(manuscript: Manuscript, pages: Sequence[Page], whole: bool, key: bool) -> Path:
    book = manuscript.book
    chapters = [_chapter(manuscript, page) for page in pages]
    # With no answers to print, the key is the student's own file.
    has_answers = any("#answer(" in chapter for chapter in chapters)
    info = _info(manuscript, pages, whole) | {"key": key and has_answers}

    def compile_into(folder: Path) -> None:
        style = [(book.theme / "print" / name).read_text("utf-8-sig") for name in _TEMPLATE]
        opening = ["#show: book", "#front-matter()" if whole else ""]
        source = "\n".join([f"#let info = {_typst_value(info)}", *style, *opening, *chapters])
        fonts = os.pathsep.join(str(package_files(name)) for name in _FONT_PACKAGES)
        options = [
            "--root",
            str(book.root),
            "--ignore-system-fonts",
            "--font-path",
            fonts,
            "--jobs=1",
        ]
        try:
            with _one_whole_book if whole else nullcontext():
                run("typst", "compile", *options, "-", folder / "out.pdf", stdin=source)
        except ToolError as error:
            # A chapter's fault is its handout's too, which can say whose it is.
            place = Place(pages[0].chapter.path) if not whole else pages[0].chapter.listed_at
            raise error.at(place) from None

    versions = [(page.stem, manuscript.key(page)) for page in pages]
    return (
        book.store.folder("pdfs", (info, versions, book.course.handout_code), compile_into)
        / "out.pdf"
    )


def _chapter(manuscript: Manuscript, page: Page) -> str:
    filters = [manuscript.book.theme / "filters/print.lua"]
    body = manuscript.convert(page, "typst", filters, {"code": manuscript.book.course.handout_code})
    return f"#chapter(..{_typst_value([page.number, page.title])})\n{body}"


def _info(manuscript: Manuscript, pages: Sequence[Page], whole: bool) -> dict[str, object]:
    book, edition, language = manuscript.book, manuscript.edition, manuscript.language
    words = {key: texts[language] for key, texts in book.words.items()}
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
        "shared-references": any(page.lists_references for page in pages),
        "pictures": {
            address: "/" + file.relative_to(book.root).as_posix()
            for page in pages
            for address, file in page.files.items()
        },
    }


def _typst_value(value: object) -> str:
    """Through JSON in a string, so that no setting is ever read as markup."""
    return 'json(bytes("' + re.sub(r'["\\]', r"\\\g<0>", json.dumps(value)) + '"))'
