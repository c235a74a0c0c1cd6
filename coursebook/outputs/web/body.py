"""A page's own text as HTML, with what the rest of the site needs to know of it."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from lxml import html

from coursebook.document.manuscript import Manuscript
from coursebook.document.page import Page
from coursebook.document.views import View
from coursebook.markup.html import parse
from coursebook.outputs.web import labs, outline
from coursebook.outputs.web.finish import finish
from coursebook.outputs.web.markup import inner_html
from coursebook.outputs.writer import write
from coursebook.project.book import Book

SLOTS = ("downloads", "quiz-progress")
"""Empty blocks that are filled from the rest of the book, each by the template of its name."""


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
    labs.extract(tree)
    finish(tree, page)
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
        has_lab=bool(tree.find_class("lab-mount")),
    )
