"""One executed chapter: its tree, in the store, and what the other pages need to know of it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from coursebook.check.names import Name
from coursebook.check.proof import Proof, decoded_names, decoded_problems
from coursebook.document.numbers import Target
from coursebook.document.summary import write_page
from coursebook.execute.results import Executed
from coursebook.markup.holding import Holding
from coursebook.markup.images import find_picture
from coursebook.markup.links import DATA, linked_file, names_a_file, refusal
from coursebook.markup.nodes import Node, unpacked
from coursebook.markup.shortcodes import shortcode_texts
from coursebook.markup.source import Source
from coursebook.problems import BookError, Place, Problem
from coursebook.project.book import Book, Chapter
from coursebook.runtime.pictures import Picture

K = TypeVar("K")
V = TypeVar("V")


@dataclass(frozen=True)
class Contents:
    """Of a page, as one format shows it."""

    file: str
    """Its tree's."""
    targets: Mapping[str, Target]
    withheld: list[str]
    """The labels among those that are in what was taken out."""
    cited: list[str]
    """Labels and works alike."""
    cited_openly: list[str]
    """Outside its answers."""
    pictures: list[str]
    links: list[str]
    """The addresses, as written, of those that stay within the book."""
    reads: list[str]
    """From the book's folder, the files that the code on show reads."""
    mounts: list[str]
    """A digest of each lab's data."""
    has_answers: bool
    lists_references: bool
    """Whether it is the page for all the book's references."""


@dataclass(frozen=True, eq=False)
class Page:
    chapter: Chapter
    source: Source
    number: str
    """As "3" or "B"; empty for an unnumbered page."""
    title: str
    description: str
    contents: Mapping[str, Contents]
    """By format."""
    computed_names: list[Name]
    """Those that its cells brought, which no proofreading has seen."""
    folder: Path
    """In the store, so its name stands for the tree."""
    images: Mapping[str, Place]
    pictures: Mapping[str, Picture]
    """Both by the address that the tree has."""
    linked: Mapping[str, Place]
    read: Mapping[str, Place]
    needed: Mapping[str, Place]
    """What hidden cells read for the code on show, which alone does not publish it."""
    files: Mapping[str, str]
    """By a link's address or a table's path, each file that it publishes."""
    holding: Holding
    """What was taken out of it."""
    notices: list[Problem]
    open_secrets: list[Place]
    """Where its answers and keys are written, outside `_private/`."""

    @property
    def stem(self) -> str:
        return self.chapter.stem

    def pictures_in(self, format: str) -> list[Picture]:
        return [self.pictures[address] for address in self.contents[format].pictures]

    def tables_read(self, format: str) -> list[str]:
        return [path for path in (*self.contents[format].reads, *self.needed) if path in self.files]

    def tree(self, format: str) -> Node:
        """Numbered, and with only what that format and this audience may see."""
        return unpacked(json.loads((self.folder / self.contents[format].file).read_bytes()))


_known: dict[tuple[Path, str, str, Holding], tuple[object, Page]] = {}


def read_page(
    book: Book, chapter: Chapter, given: str, executed: Executed, proof: Proof, holding: Holding
) -> Page:
    """`given` is its number."""
    source, results = executed
    texts = shortcode_texts(book, chapter.language, source)
    shortcodes = list(_or_refuse(dict(enumerate(texts))).values())
    inputs = results and results.name, given, shortcodes, book.theme.digest, book.runs_in_root
    key = book.root, chapter.language, chapter.path, holding
    state, page = _known.get(key, (None, None))
    if not (page and state == (source, chapter, inputs) and page.folder.exists()):

        def make(folder: Path) -> None:
            write_page(folder, book, chapter, given, executed, shortcodes, proof, holding)

        folder = book.store.folder(
            "pages", (source.digest, chapter.language, inputs, holding), make
        )
        page = _loaded(chapter, source, given, folder, holding)
    pictures = _or_refuse(
        {src: find_picture(book, chapter, src, at) for src, at in page.images.items()}
    )
    files = _files(book, page)
    if (page.pictures, page.files) != (pictures, files):
        page = replace(page, pictures=pictures, files=files)
    _known[key] = (source, chapter, inputs), page
    return page


def _files(book: Book, page: Page) -> dict[str, str]:
    found = {
        address: linked_file(book, page.chapter, address, place)
        for address, place in page.linked.items()
        if names_a_file(book, page.chapter, address)
    }
    for path, place in page.read.items():
        if path.startswith(DATA) and (book.root / path).is_file():
            found[path] = refusal(book.root, path, place) or path
    return _or_refuse(found)


def _or_refuse(found: Mapping[K, V | Problem]) -> dict[K, V]:
    if problems := [each for each in found.values() if isinstance(each, Problem)]:
        raise BookError(problems)
    return {key: each for key, each in found.items() if not isinstance(each, Problem)}


def _loaded(chapter: Chapter, source: Source, given: str, folder: Path, holding: Holding) -> Page:
    def contents(fields: dict[str, Any]) -> Contents:
        targets = {label: Target(*each) for label, each in fields.pop("targets").items()}
        return Contents(targets=targets, **fields)

    def places(name: str) -> dict[str, Place]:
        return {address: Place(*at) for address, at in summary[name].items()}

    summary = json.loads((folder / "summary.json").read_bytes())
    return Page(
        chapter=chapter,
        source=source,
        number=given,
        title=summary["title"] or chapter.stem,
        description=summary["description"],
        contents={format: contents(fields) for format, fields in summary["contents"].items()},
        computed_names=decoded_names(summary["names"]),
        folder=folder,
        images=places("images"),
        pictures={},
        linked=places("linked"),
        read=places("read"),
        needed=places("needed"),
        files={},
        holding=holding,
        notices=decoded_problems(summary["notices"]),
        open_secrets=[Place(*at) for at in summary["open_secrets"]],
    )
