"""The book's quizzes, and where to send a reader who misses each."""

from dataclasses import dataclass

from coursebook.document.manuscript import Manuscript
from coursebook.document.page import Page
from coursebook.outputs.web.body import body_of


@dataclass(frozen=True)
class Rereading:
    href: str
    page: Page
    title: str


def quizzes_by_page(manuscript: Manuscript) -> dict[Page, dict[str, Rereading]]:
    """For each page that has quizzes, what to reread by the quiz's id."""
    return {
        page: {quiz["id"]: _reading(manuscript, page, quiz["reread"]) for quiz in quizzes}
        for page in manuscript.pages
        if (quizzes := body_of(manuscript, page).quizzes)
    }


def _reading(manuscript: Manuscript, page: Page, section: str) -> Rereading:
    for home in (page, *manuscript.pages):
        if label := home.contents["html"].targets.get(section):
            return Rereading(f"{home.stem}.html#{section}", home, label.title or home.title)
    return Rereading(f"{page.stem}.html", page, page.title)
