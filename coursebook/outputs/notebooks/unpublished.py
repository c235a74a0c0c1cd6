"""A file that only hidden cells read is not published, so no notebook may ask for it."""

import os
import re

from coursebook.document.manuscript import Manuscript
from coursebook.document.page import Page
from coursebook.outputs.notebooks.own_tables import literals

_TEXT = re.compile(r"""(["'])([^"'\n]+)\1""")
_STOP = {"python": "raise FileNotFoundError({})", "r": "stop({}, call. = FALSE)"}


def stop_if_unpublished(manuscript: Manuscript, page: Page, language: str, code: str) -> str:
    """If the code spells out the path of such a file, code that stops and says why."""
    book = manuscript.book
    folder = book.working_folder(page.chapter)
    published = {(book.root / path).resolve() for path in page.tables_read("ipynb")}
    named = (folder / text for _, text in _TEXT.findall(code))
    # Unlike Path.is_file before Python 3.14, this takes a text too long for a path.
    if all(path.resolve() in published for path in filter(os.path.isfile, named)):
        return ""
    return _STOP[language].format(literals(manuscript.words["notebook.unpublished"]))
