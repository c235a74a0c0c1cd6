"""Every quiz, with its key, as a question bank in Moodle XML. It is the instructor's alone."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from coursebook.document.manuscript import Manuscript
from coursebook.outputs.moodle.bank import bank_bytes
from coursebook.outputs.moodle.questions import Questions
from coursebook.outputs.site import Site


def files(manuscripts: Sequence[Manuscript], earlier: Site) -> Site:
    return {f"{each.language}/moodle.xml": partial(_bank, each) for each in manuscripts}


def _bank(manuscript: Manuscript) -> Path:
    def write(folder: Path) -> None:
        chapters = Questions(manuscript).by_page()
        (folder / "moodle.xml").write_bytes(bank_bytes(manuscript, chapters))

    key = (
        [manuscript.key(page, "html") for page in manuscript.pages],
        (manuscript.edition.title, manuscript.notice, manuscript.book.course.site_url),
    )
    return manuscript.book.store.folder("moodle", key, write) / "moodle.xml"
