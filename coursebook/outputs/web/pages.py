"""Whole pages: a body, with the navigation and downloads around it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from urllib.parse import quote

from coursebook.document.manuscript import Manuscript
from coursebook.document.page import Page
from coursebook.outputs.web.body import Body, body_of, slot_mark
from coursebook.outputs.web.downloads import Downloads
from coursebook.outputs.web.progress import quizzes_by_page
from coursebook.outputs.web.templates import render


@dataclass(frozen=True)
class Pages:
    """Those of one language."""

    manuscript: Manuscript
    languages: Sequence[str]
    made_downloads: Collection[str]

    def html(self, page: Page) -> bytes:
        body = body_of(self.manuscript, page)
        return self._page(page, replace(body, html=self._filled(body.html)))

    def signpost(self, page: Page) -> bytes:
        """For a chapter that is only in the other language."""
        markup = self._render("untranslated.html", page=page)
        return self._page(page, Body(markup, "", [], {}, [], has_lab=False))

    def _page(self, page: Page, body: Body) -> bytes:
        manuscript, listed = self.manuscript, self.manuscript.listed
        position = listed.index(page)
        parts = groupby(listed, self._part)
        return self._render(
            "page.html",
            page=page,
            body=body.html,
            held=manuscript.held.get(page.stem),
            description=body.description or manuscript.edition.description or page.title,
            outline=[section for section in body.sections if section["level"] == 2],
            has_lab=body.has_lab,
            parts=[(part, list(pages)) for part, pages in parts],
            previous=listed[position - 1] if position else None,
            next=next(iter(listed[position + 1 :]), None),
            edit_url=self._edit_url(page),
            edition=manuscript.edition,
            notice=manuscript.notice,
            languages=self.languages,
        ).encode()

    @property
    def _downloads(self) -> Downloads:
        return Downloads(self.manuscript.book.course, self.manuscript.language, self.made_downloads)

    def _render(self, template: str, **values: object) -> str:
        book, language = self.manuscript.book, self.manuscript.language
        return render(book, template, language, downloads=self._downloads, **values)

    def _filled(self, markup: str) -> str:
        markup = self._downloads.without_dead_links(markup)
        if (mark := slot_mark("downloads")) in markup:
            markup = markup.replace(mark, self._render("downloads.html"))
        if (mark := slot_mark("quiz-progress")) in markup:
            quizzes = quizzes_by_page(self.manuscript)
            every = [reading for each in quizzes.values() for reading in each.values()]
            panel = self._render("quiz-progress.html", quizzes=quizzes, every=every)
            markup = markup.replace(mark, panel)
        return markup

    def _part(self, page: Page) -> str:
        if page.chapter.appendix:
            return self.manuscript.words["site.appendices"]
        return page.chapter.part

    def _edit_url(self, page: Page) -> str:
        course = self.manuscript.book.course
        source = quote(f"{course.branch}/{page.chapter.path}")
        return course.repo_url and f"{course.repo_url}/edit/{source}"


def shared_page(manuscripts: Sequence[Manuscript], template: str) -> bytes:
    """A page at the site's root, which speaks every language."""
    return render(
        manuscripts[0].book,
        template,
        manuscripts[0].language,
        editions=[manuscript.edition for manuscript in manuscripts],
        notices={manuscript.language: manuscript.notice for manuscript in manuscripts},
    ).encode()
