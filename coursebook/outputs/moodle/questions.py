"""Each quiz as a question that stands alone: it takes along what it refers to."""

import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from coursebook.document.manuscript import Manuscript
from coursebook.document.page import Page
from coursebook.document.views import View, public
from coursebook.markup.nodes import Node, div, text
from coursebook.outputs.moodle.fields import Field, fields_of
from coursebook.outputs.notebooks.opening import home_address

_NAME_LENGTH = 80
_EXHIBITS = ("float", "equation")


class Answer(NamedTuple):
    is_right: bool
    label: Field
    feedback: Field
    value: str
    """With `tolerance`, only in a numeric question."""
    tolerance: str


@dataclass(frozen=True)
class Question:
    id: str
    name: str
    is_numeric: bool
    is_several: bool
    text: Field
    afterword: Field
    """Shown after any answer."""
    answers: list[Answer]


class Questions:
    """Of one edition. Links and labels go by their address from the edition's folder."""

    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript, self._home = manuscript, home_address(manuscript)
        self._roots = {page: manuscript.tree(page, View("html")) for page in manuscript.pages}
        self._pictures = {
            each.address: each for page in manuscript.pages for each in page.pictures_in("html")
        }
        self._exhibits: dict[str, Node] = {}
        self._works: dict[str, Node] = {}
        self._open = {node for root in self._roots.values() for node in public(root)}
        for page, root in self._roots.items():
            for node in root.walk():
                if node.kind == "Link" and node.text.startswith("#"):
                    node.text = f"{page.stem}.html{node.text}"
                elif node.role in _EXHIBITS and node.id:
                    self._exhibits[f"{page.stem}.html#{node.id}"] = node
                elif node.role == "work":
                    self._works[node.id.removeprefix("ref-")] = node

    def by_page(self) -> dict[Page, list[Question]]:
        """Only pages that have any."""
        # Where a page's private files are missing, so are its keys.
        keyed = (page for page in self._roots if page.holding.answers)
        found = {page: dict(_quizzes(self._roots[page])) for page in keyed}
        if not (quizzes := {page: each for page, each in found.items() if each}):
            return {}
        contents = [
            self._outside_the_book(content)
            for page, sections in quizzes.items()
            for quiz, section in sections.items()
            for content in self._contents(page, quiz, section)
        ]
        fields = iter(fields_of(self._manuscript, next(iter(quizzes)), contents, self._pictures))
        return {page: [_question(quiz, fields) for quiz in each] for page, each in quizzes.items()}

    def _contents(self, page: Page, quiz: Node, section: str) -> Iterator[list[Node]]:
        """Its text, its afterword, then each option's label and feedback."""
        asked = div("", _parts(quiz, "title", "question")).copy()
        answers = [node for node in asked.walk() if node.role == "answer"]
        asked.rewrite(lambda node: [] if node.role == "answer" else None)
        own = set(quiz.walk())
        before = [each for each in self._referred(public(quiz), own) if each in self._open]
        after = self._referred(quiz.walk(), own.union(before))
        notice = [_paragraph(text(self._manuscript.notice))] * bool(self._manuscript.notice)
        yield [*map(_as_block, before), *asked.children, *notice]
        yield [
            *answers,
            *map(_as_block, after),
            self._rereading(page, quiz.attributes.get("reread", section)),
            *self._cited([quiz, *before, *after]),
        ]
        for option in _parts(quiz, "option"):
            yield option.children[:1]
            yield option.children[1:]

    def _referred(self, nodes: Iterable[Node], but: set[Node]) -> list[Node]:
        found = (self._exhibits.get(node.text) for node in nodes if node.kind == "Link")
        return [each for each in dict.fromkeys(found) if each and each not in but]

    def _cited(self, blocks: Iterable[Node]) -> list[Node]:
        """A work cited only in an option's feedback is listed there already."""
        nodes = (node for block in blocks for node in block.walk())
        keys = {key for node in nodes for key in node.attributes.get("data-cites", "").split()}
        return [self._works[key] for key in sorted(keys & self._works.keys())]

    def _rereading(self, page: Page, section: str) -> Node:
        name, address = page.title, f"{page.stem}.html"
        for home in (page, *self._roots):
            if target := home.contents["html"].targets.get(section):
                name, address = f"{target.number} {target.title}", f"{home.stem}.html#{section}"
                break
        lead = self._manuscript.words["moodle.reread"].format(book=self._manuscript.edition.title)
        return _paragraph(text(f"{lead} "), Node("Link", [text(name.strip())], address))

    def _outside_the_book(self, content: list[Node]) -> list[Node]:
        """A link within the book needs the published site to lead anywhere."""

        def linked(node: Node) -> list[Node] | None:
            if node.kind != "Link" or urlsplit(node.text).scheme:
                return None
            if not self._home or "#ref-" in node.text:
                return node.children
            node.text = urljoin(self._home, node.text)
            return None

        return div("", content).copy().rewrite(linked).children


def _quizzes(root: Node) -> Iterator[tuple[Node, str]]:
    """Each with the id of its section."""
    section = ""
    for node in root.walk():
        if node.kind == "Header":
            section = node.id
        elif node.role == "quiz":
            yield node, section


def _question(quiz: Node, fields: Iterator[Field]) -> Question:
    opening = _parts(quiz, "title", "question")[0]
    words = (node.words() for node in opening.children if node.kind in ("Para", "Plain"))
    return Question(
        id=quiz.id,
        name=textwrap.shorten(" ".join(words), _NAME_LENGTH, placeholder="…"),
        is_numeric="numeric" in quiz.classes,
        is_several=quiz.attributes.get("choose") == "several",
        text=next(fields),
        afterword=next(fields),
        answers=[
            Answer(
                is_right=option.attributes["verdict"] == "right",
                label=next(fields),
                feedback=next(fields),
                value=option.attributes.get("value", ""),
                tolerance=option.attributes.get("tolerance", ""),
            )
            for option in _parts(quiz, "option")
        ],
    )


def _parts(quiz: Node, *roles: str) -> list[Node]:
    return [each for each in quiz.children if each.role in roles]


def _paragraph(*inlines: Node) -> Node:
    return Node("Para", list(inlines))


def _as_block(exhibit: Node) -> Node:
    return _paragraph(exhibit) if exhibit.kind == "Span" else exhibit
