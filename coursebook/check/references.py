"""Whether what each page cites, links to and shows exists in its language's book."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from urllib.parse import unquote

from coursebook.check.names import Name, is_reference
from coursebook.check.paper import lacking_signs
from coursebook.check.proof import Proof
from coursebook.markup.images import find_picture
from coursebook.markup.labels import label_name
from coursebook.markup.links import DATA, DOWNLOADS, is_external, linked_file, named_page
from coursebook.problems import Problem, nearest
from coursebook.project.book import BOOK_DOWNLOADS, CHAPTER_DOWNLOADS, Book, Chapter
from coursebook.project.files import is_private, joined

_TABLES = DOWNLOADS + DATA
# Added to the pages by the build.
_GIVEN_ANCHORS = ("ref-", "page-references", "quiz-")


class References:
    def __init__(
        self, book: Book, pages: Mapping[Chapter, Proof], works: Mapping[str, str] | None
    ) -> None:
        self.book, self.pages, self.works = book, pages, works

    def problems(self, language: str) -> Iterator[Problem]:
        listed = (
            self.book.by_address[language, c.stem] for c in self.book.editions[language].listed
        )
        pages = {chapter: self.pages[chapter] for chapter in listed}
        labels: dict[str, Name] = {}
        shown: dict[str, set[str]] = defaultdict(set)
        for name in (name for page in pages.values() for name in page.labels):
            labels.setdefault(name.text, name)
            shown[name.text].update(name.formats)
        yield from _repeated_labels(list(pages.values()))
        # A label in what could not be read is not missing.
        sure = all(page.complete for page in pages.values()) and not self._lists_are_broken
        for chapter, page in pages.items():
            for name in page.uses if chapter.language == language else ():
                if name.role in ("image", "link") and _is_exposed(chapter, name):
                    problem: Problem | None = _problem(name, "private_in_the_open")
                elif name.role == "image":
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
                    # Where the label is missing, the reference leads to the page online.
                    has = shown[label_name(name.text)]
                    if "html" not in has and (lacking := sorted(set(name.formats) - has)):
                        yield _problem(name, "hidden_label", formats=", ".join(lacking))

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
        if is_external(name.text):
            return None
        path, _, anchor = unquote(name.text).partition("#")
        if path.startswith(DOWNLOADS):
            return self._download(chapter, name, path)
        target = named_page(self.book, chapter, name.text)
        if not (target and name.text):
            return self._file(chapter, name, path)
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

    def _file(self, chapter: Chapter, name: Name, path: str) -> Problem | None:
        if path.startswith("www."):
            return _problem(name, "dead_link", nearest=f"https://{name.text}")
        found = linked_file(self.book, chapter, name.text, name.place) if path else None
        if isinstance(found, str):
            return None
        if found and (found.key != "check.no_file" and not path.endswith(".qmd")):
            return found
        pages = [f"{c.stem}.qmd" for c in self.book.editions[chapter.language].listed]
        close = nearest(posixpath.basename(path), pages)
        is_page = not found or path.endswith(".qmd") or "." not in posixpath.basename(path)
        return _problem(name, "dead_link", nearest=close) if is_page else found

    def _download(self, chapter: Chapter, name: Name, path: str) -> Problem | None:
        stems = [each.stem for each in self.book.editions[chapter.language].chapters]
        files = [*BOOK_DOWNLOADS, *(stem + end for stem in stems for end in CHAPTER_DOWNLOADS)]
        if path.startswith(_TABLES):
            return None
        known = [f"downloads/{file}" for file in files]
        return None if path in known else _problem(name, "dead_link", nearest=nearest(path, known))

    def _image(self, chapter: Chapter, name: Name) -> Problem | None:
        found = find_picture(self.book, chapter, name.text, name.place)
        return found if isinstance(found, Problem) else None


def _is_exposed(chapter: Chapter, name: Name) -> bool:
    path = joined(posixpath.dirname(chapter.path), unquote(name.text))
    return is_private(path) and not name.secret and not is_private(name.place.path)


def _repeated_labels(pages: list[Proof]) -> Iterator[Problem]:
    """An error where a reference could mean either, and else a notice. A page's own comes first."""
    first: dict[tuple[str, str, object], Name] = {}
    for page in pages:
        for name in page.labels:
            # A label that gives no number is reached through its page.
            scope = None if name.role == "numbered" or name.text.startswith("term-") else page
            keys = [(name.text, format, scope) for format in name.formats]
            if other := next((first[key] for key in keys if key in first), None):
                is_ambiguous = any(_is_ambiguous(each, name.text) for each in pages)
                problem = _problem(name, "label_twice", other=other.place)
                yield replace(problem, notice=not is_ambiguous)
            for key in keys:
                first.setdefault(key, name)


def _is_ambiguous(page: Proof, label: str) -> bool:
    own = Counter(f for name in page.labels if name.text == label for f in name.formats)
    is_used = any(name.role == "citation" and label_name(name.text) == label for name in page.uses)
    return is_used and max(own.values(), default=0) != 1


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
