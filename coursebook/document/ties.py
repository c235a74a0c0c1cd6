"""Where each reference and link of a page leads, for one audience."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote, unquote

from coursebook.document.page import Page
from coursebook.document.references import Reference, Ties
from coursebook.markup.conditions import FORMATS
from coursebook.markup.labels import label_name
from coursebook.markup.links import DOWNLOADS, file_address, named_page
from coursebook.project.book import CHAPTER_DOWNLOADS, Book


@dataclass(frozen=True, eq=False)
class Directory:
    """An edition's pages, with the untranslated ones and the drafts."""

    book: Book
    pages: Sequence[Page]
    drafts: frozenset[str]
    """The stems of those that this audience may not open."""

    def ties(self, page: Page, format: str) -> Ties:
        contents = page.contents[format]
        labels = map(label_name, contents.cited)
        references = {each: self._reference(page, format, each) for each in labels}
        site = self.book.course.site_url
        return Ties(
            {label: found for label, found in references.items() if found},
            {address: self._link(page, address) for address in contents.links},
            site and f"{site}{page.chapter.language}/{page.stem}.html",
        )

    def has_label(self, label: str) -> bool:
        return any(label in homes for homes in self._homes.values())

    @cached_property
    def _homes(self) -> Mapping[str, Mapping[str, Page]]:
        """By format, the page that has each label."""
        return {
            format: {
                label: page for page in self.pages[::-1] for label in page.contents[format].targets
            }
            for format in FORMATS
        }

    @cached_property
    def _withheld_downloads(self) -> set[str]:
        keys = (f"{page.stem}-key.pdf" for page in self.pages if not page.holding.answers)
        drafts = (stem + ending for stem in self.drafts for ending in CHAPTER_DOWNLOADS)
        return {DOWNLOADS + name for name in (*keys, *drafts)}

    def _reference(self, page: Page, format: str, label: str) -> Reference | None:
        for shown in (format, "html"):
            is_own = label in page.contents[shown].targets
            if home := page if is_own else self._homes[shown].get(label):
                contents, only_online = home.contents[shown], shown != format
                path = self._path(page, home.chapter.language)
                address = f"{path}{home.stem}.html" * (home is not page or only_online)
                is_held = home.stem in self.drafts or label in contents.withheld
                address = "" if is_held else f"{address}#{label}"
                return Reference(address, contents.targets[label], only_online)
        return None

    def _link(self, page: Page, address: str) -> str:
        _, mark, anchor = address.partition("#")
        if address.startswith(DOWNLOADS):
            return address * (unquote(address.partition("#")[0]) not in self._withheld_downloads)
        if address in page.files:
            return quote(file_address(page.files[address])) + mark + anchor
        target = named_page(self.book, page.chapter, address)
        if not target or target.stem in self.drafts:
            return ""
        return f"{self._path(page, target.language)}{target.stem}.html{mark}{anchor}"

    @staticmethod
    def _path(page: Page, language: str) -> str:
        return f"../{language}/" * (language != page.chapter.language)
