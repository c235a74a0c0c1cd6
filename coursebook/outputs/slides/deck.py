"""One chapter's slides, as a page."""

from lxml.html import HtmlElement

from coursebook.document.manuscript import Manuscript
from coursebook.document.page import Page
from coursebook.document.views import View
from coursebook.markup.html import parse
from coursebook.markup.nodes import Node, div, line
from coursebook.outputs.slides.adapt import adapt
from coursebook.outputs.slides.numbers import Changes, changed_numbers, renumber
from coursebook.outputs.slides.plan import plan
from coursebook.outputs.slides.slide import Slide
from coursebook.outputs.web import labs
from coursebook.outputs.web.downloads import Downloads
from coursebook.outputs.web.finish import finish
from coursebook.outputs.web.markup import inner_html
from coursebook.outputs.web.templates import render
from coursebook.outputs.writer import write

FORMAT = "revealjs"
_COVER = "<!--cover-->"


def deck(manuscript: Manuscript, page: Page, downloads: Downloads) -> bytes:
    book, changes = manuscript.book, changed_numbers(manuscript, page, FORMAT)
    key = manuscript.key(page, FORMAT), changes, book.course.handout_code
    slides = book.store.text("slides", key, lambda: inner_html(_written(manuscript, page, changes)))
    before, _, after = downloads.without_dead_links(slides).partition(_COVER)
    return render(
        book,
        "slides.html",
        manuscript.language,
        page=page,
        edition=manuscript.edition,
        notice=manuscript.notice,
        around_cover=(before, after),
        has_lab='class="lab-mount"' in slides,
    ).encode()


def _written(manuscript: Manuscript, page: Page, changes: Changes) -> HtmlElement:
    root = manuscript.tree(page, View(FORMAT, code=manuscript.book.course.handout_code))
    renumber(root, changes)
    tree = parse(write(manuscript, page, "slides", map(_node, plan(root)), cover=_COVER))
    labs.extract(tree)
    finish(tree, page)
    adapt(tree, page.stem, page.pictures_in(FORMAT))
    return tree


def _node(slide: Slide) -> Node:
    heading = slide.heading.copy() if slide.heading else Node("Header")
    heading.rewrite(lambda node: [] if node.kind == "Note" else None)
    title = div("heading", line(heading.children), number=heading.attributes.get("number", ""))
    parts = title, div("shown", slide.blocks), div("notes", slide.notes)
    return div("slide", parts, kind=slide.kind)
