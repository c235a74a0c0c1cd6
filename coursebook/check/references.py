"""Whether what each page cites, links to and shows exists in its language's book."""

import posixpath
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

from coursebook.check.names import Name, is_reference, label_name
from coursebook.check.paper import lacking_signs
from coursebook.check.proof import Proof
from coursebook.markup.images import find_picture
from coursebook.problems import Problem, nearest
from coursebook.project.book import BOOK_DOWNLOADS, Book, Chapter

_SCHEMES = ("http://", "https://", "mailto:", "tel:", "ftp://")
_TABLES = "downloads/data/"
# Added to the pages by the build.
_GIVEN_ANCHORS = ("ref-", "page-references", "quiz-")


class References:
    def __init__(
        self, book: Book, pages: Mapping[Chapter, Proof], works: Mapping[str, str] | None
    ) -> None:
        self.book, self.pages, self.works = book, pages, works
        self.chapters = {(chapter.language, chapter.stem): chapter for chapter in pages}

    def problems(self, language: str) -> Iterator[Problem]:
        pages = {c: page for c, page in self.pages.items() if c.language == language}
        labels: dict[str, Name] = {}
        shown: dict[str, set[str]] = defaultdict(set)
        for name in (name for page in pages.values() for name in page.labels):
            if shown[name.text] & set(name.formats):
                yield _problem(name, "label_twice", other=labels[name.text].place)
            labels.setdefault(name.text, name)
            shown[name.text].update(name.formats)
        # A label in what could not be read is not missing.
        sure = all(page.complete for page in pages.values()) and not self._lists_are_broken
        for chapter, page in pages.items():
            for name in page.uses:
                if name.role == "image":
                    problem = self._image(chapter, name)
                elif name.role == "link":
                    problem = self._link(chapter, name)
                elif name.role == "reread":
                    problem = _section(name, labels) if sure else None
                elif name.role == "bracketed":
                    is_key = name.text in (self.works or ()) or name.text in labels
                    problem = _problem(name, "no_at_sign") if is_key else None
                else:
                    problem = self._citation(name, labels, sure)
                if problem:
                    yield problem
                elif name.role in ("citation", "reread") and label_name(name.text) in labels:
                    lacking = ", ".join(sorted(set(name.formats) - shown[label_name(name.text)]))
                    yield from [_problem(name, "hidden_label", formats=lacking)] * bool(lacking)

    @cached_property
    def _lists_are_broken(self) -> bool:
        return any(p.key in ("settings.no_file", "settings.unlisted") for p in self.book.problems)

    def _citation(self, name: Name, labels: Mapping[str, Name], sure: bool) -> Problem | None:
        label = labels.get(label_name(name.text))
        if label and label.role == "numbered":
            return None
        if self.works and name.text in self.works:
            signs = lacking_signs(self.works[name.text]) if "pdf" in name.formats else ""
            return _problem(name, "unprintable_work", signs=signs[:20]) if signs else None
        if label:
            return _problem(name, "not_numbered")
        numbered = [key for key, each in labels.items() if each.role == "numbered"]
        if is_reference(name.text):
            close = nearest(name.text, numbered)
            return _problem(name, "unknown_reference", nearest=close) if sure else None
        if self.works is None:
            return None
        return _problem(name, "unknown_work", nearest=nearest(name.text, [*self.works, *numbered]))

    def _link(self, chapter: Chapter, name: Name) -> Problem | None:
        if name.text.lower().startswith(_SCHEMES):
            return None
        path, _, anchor = unquote(name.text).partition("#")
        if path.startswith("downloads/"):
            return self._download(chapter, name, path)
        target = self._page(chapter, path) if path else chapter
        if not (target and name.text):
            pages = [f"{c.stem}.qmd" for c in self.book.editions[chapter.language].chapters]
            site = f"https://{name.text}" if path.startswith("www.") else None
            return _problem(name, "dead_link", nearest=site or nearest(Path(path).name, pages))
        page = self.pages[target]
        if not anchor or anchor in page.anchors or not page.complete:
            return None
        if anchor.startswith(_GIVEN_ANCHORS):
            return None
        homes = [
            f"{other.stem}.qmd#{anchor}"
            for other, page in self.pages.items()
            if other.language == target.language and anchor in page.anchors
        ]
        close = nearest(anchor, page.anchors)
        return _problem(name, "dead_anchor", nearest=homes[0] if homes else close and f"#{close}")

    def _page(self, chapter: Chapter, path: str) -> Chapter | None:
        folder, file = posixpath.split(path)
        stem, suffix = posixpath.splitext(file)
        language = posixpath.basename(folder).strip(".") or chapter.language
        is_page = suffix == ".qmd" or (suffix == ".html" and folder in ("", ".", f"../{language}"))
        return self.chapters.get((language, stem)) if is_page else None

    def _download(self, chapter: Chapter, name: Name, path: str) -> Problem | None:
        stems = [each.stem for each in self.book.editions[chapter.language].chapters]
        files = [*BOOK_DOWNLOADS, *(f"{stem}{end}.pdf" for stem in stems for end in ("", "-key"))]
        if path.startswith(_TABLES):
            return None
        known = [f"downloads/{file}" for file in files]
        return None if path in known else _problem(name, "dead_link", nearest=nearest(path, known))

    def _image(self, chapter: Chapter, name: Name) -> Problem | None:
        found = find_picture(self.book, chapter, name.text, name.place)
        return found if isinstance(found, Problem) else None


def _section(name: Name, labels: Mapping[str, Name]) -> Problem | None:
    known = [key for key, each in labels.items() if each.role == "numbered" and key[:4] == "sec-"]
    if name.text in known:
        return None
    return _problem(name, "no_section", nearest=nearest(name.text, known))


def dead_table_links(pages: Iterable[Proof], tables: Collection[str]) -> Iterator[Problem]:
    known = [_TABLES + table for table in tables]
    for name in (name for page in pages for name in page.uses if name.role == "link"):
        if name.text.startswith(_TABLES) and unquote(name.text) not in known:
            yield _problem(name, "dead_link", nearest=nearest(name.text, known))


def _problem(name: Name, key: str, **values: object) -> Problem:
    return Problem(name.place, f"check.{key}", {"name": name.text, **values})
