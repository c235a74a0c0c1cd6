"""What a page loads when the reader looks something up: the search index and the glossary."""

import json
from collections.abc import Iterator

from coursebook.document.manuscript import Manuscript
from coursebook.document.page import Page
from coursebook.outputs.web.body import body_of
from coursebook.outputs.web.markup import data_script

# The page of all references has these works too.
_PAGE_REFERENCES = "page-references"


def search_index(manuscript: Manuscript) -> bytes:
    entries = [entry for page in manuscript.pages for entry in _entries(manuscript, page)]
    return _script("search", entries)


def terms(manuscript: Manuscript) -> bytes:
    found = {
        identifier: {"name": term["name"], "html": term["html"]}
        for page in manuscript.pages
        for identifier, term in body_of(manuscript, page).terms.items()
    }
    return _script("terms", found)


def _entries(manuscript: Manuscript, page: Page) -> Iterator[dict[str, str]]:
    body = body_of(manuscript, page)
    numbered_title = ". ".join(filter(None, (page.number, page.title)))
    places = [
        ("" if each["level"] == 1 else f"#{each['id']}", each["title"], each["text"])
        for each in body.sections
        if each["id"] != _PAGE_REFERENCES
    ]
    places += [(f"#{name}", term["name"], term["text"]) for name, term in body.terms.items()]
    for anchor, title, text in places:
        within = numbered_title if anchor else manuscript.edition.title
        yield {"url": f"{page.stem}.html{anchor}", "page": within, "title": title, "text": text}


def _script(name: str, data: object) -> bytes:
    return data_script(name, json.dumps(data, separators=(",", ":")))
