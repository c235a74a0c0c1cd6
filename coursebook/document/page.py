"""One executed chapter: its tree, in the store, and what the other pages need to know of it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from coursebook.check.names import Name, names
from coursebook.check.proof import Proof, as_json, decoded_names, meaning_problems
from coursebook.document.blocks import SECRET, shape_blocks
from coursebook.document.numbers import Target, number
from coursebook.document.spellings import unify
from coursebook.document.views import keep_format, public
from coursebook.document.weave import weave
from coursebook.execute.results import Executed
from coursebook.markup.conditions import FORMATS, is_conditional
from coursebook.markup.images import find_picture
from coursebook.markup.nodes import Node, Tree, packed, unpacked
from coursebook.markup.shortcodes import shortcode_texts
from coursebook.problems import BookError, Place, Problem
from coursebook.project.book import Book, Chapter
from coursebook.runtime.pictures import Picture
from coursebook.runtime.store import digest

K = TypeVar("K")
V = TypeVar("V")


@dataclass(frozen=True)
class Contents:
    """Of a page, as one format shows it."""

    targets: Mapping[str, Target]
    cited: list[str]
    """Labels and works alike."""
    cited_openly: list[str]
    """Outside its answers."""
    pictures: list[str]
    mounts: list[str]
    """A digest of each lab's data."""
    has_answers: bool
    lists_references: bool
    """Whether it is the page for all the book's references."""


@dataclass(frozen=True, eq=False)
class Page:
    chapter: Chapter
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

    @property
    def stem(self) -> str:
        return self.chapter.stem

    def pictures_in(self, format: str) -> list[Picture]:
        return [self.pictures[address] for address in self.contents[format].pictures]

    def tree(self, format: str) -> Node:
        root = unpacked(json.loads((self.folder / "tree.json").read_bytes()))
        return keep_format(root, format, self.chapter.language)


_known: dict[tuple[Path, str, str], tuple[object, Page]] = {}


def read_page(book: Book, chapter: Chapter, given: str, executed: Executed, proof: Proof) -> Page:
    """`given` is its number."""
    source, results = executed
    texts = shortcode_texts(book, chapter.language, source)
    shortcodes = list(_or_refuse(dict(enumerate(texts))).values())
    inputs = (
        results and results.name,
        given,
        shortcodes,
        book.theme.digest,
        dict(book.cell_defaults),
    )
    state, page = _known.get((book.root, chapter.language, chapter.path), (None, None))
    if not (page and state == (source, chapter, inputs) and page.folder.exists()):

        def make(folder: Path) -> None:
            _make(folder, book, chapter.language, given, weave(book, executed, shortcodes), proof)

        folder = book.store.folder("pages", (source.digest, chapter.language, inputs), make)
        page = _loaded(chapter, given, folder)
    pictures = _or_refuse(
        {src: find_picture(book, chapter, src, at) for src, at in page.images.items()}
    )
    page = page if page.pictures == pictures else replace(page, pictures=pictures)
    _known[book.root, chapter.language, chapter.path] = (source, chapter, inputs), page
    return page


def _or_refuse(found: Mapping[K, V | Problem]) -> dict[K, V]:
    if problems := [each for each in found.values() if isinstance(each, Problem)]:
        raise BookError(problems)
    return {key: each for key, each in found.items() if not isinstance(each, Problem)}


def _make(folder: Path, book: Book, language: str, given: str, root: Node, proof: Proof) -> None:
    tree, words = Tree(root), book.theme.words[language]
    if problems := list(meaning_problems(tree, book.theme, language)):
        raise BookError(problems)
    all_names = list(names(tree, language))
    typed = {(name.text, name.formats) for name in proof.names}
    shape_blocks(root, book.theme, language)
    unify(root, words, language)
    (folder / "tree.json").write_text(json.dumps(packed(root)), encoding="utf-8")

    differ = any(map(is_conditional, tree.nodes))
    shown = {
        each: keep_format(root.copy() if differ else root, each, language)
        for each in FORMATS[: None if differ else 1]
    }
    contents = {format: _contents(each, given, words) for format, each in shown.items()}
    titles = (
        node.words() for node in shown["html"].walk() if node.kind == "Header" and node.detail == 1
    )
    summary = {
        "title": next(titles, ""),
        "description": root.attributes["description"],
        "contents": {each: contents.get(each, contents["html"]) for each in FORMATS},
        "names": [
            name
            for name in all_names
            if (name.text, name.formats) not in typed and name.role != "image"
        ],
        "images": {name.text: name.place for name in all_names if name.role == "image"},
    }
    (folder / "summary.json").write_text(as_json(summary), encoding="utf-8")


def _contents(root: Node, given: str, words: Mapping[str, str]) -> dict[str, object]:
    nodes = list(root.walk())
    return {
        "targets": number(root, given, words),
        "cited": sorted({node.text for node in nodes if node.kind == "Citation"}),
        "cited_openly": sorted({node.text for node in public(root) if node.kind == "Citation"}),
        "pictures": sorted({node.text for node in nodes if node.kind == "Image"}),
        "mounts": [digest(node.text) for node in nodes if node.role == "mount" and node.text],
        "has_answers": any(node.role in SECRET for node in nodes),
        "lists_references": any(node.id == "refs" for node in nodes),
    }


def _loaded(chapter: Chapter, given: str, folder: Path) -> Page:
    def contents(fields: dict[str, Any]) -> Contents:
        targets = {label: Target(*each) for label, each in fields.pop("targets").items()}
        return Contents(targets, **fields)

    summary = json.loads((folder / "summary.json").read_bytes())
    return Page(
        chapter=chapter,
        number=given,
        title=summary["title"] or chapter.stem,
        description=summary["description"],
        contents={format: contents(fields) for format, fields in summary["contents"].items()},
        computed_names=decoded_names(summary["names"]),
        folder=folder,
        images={address: Place(*at) for address, at in summary["images"].items()},
        pictures={},
    )
