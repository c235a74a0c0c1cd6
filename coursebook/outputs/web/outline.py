"""What other pages need to know of a page: its sections, glossary terms and quizzes."""

import textwrap
from collections.abc import Iterator
from typing import TypedDict

from lxml.html import HtmlElement

from coursebook.outputs.web.markup import inner_html, plain_text, without

TERM_PREFIX = "term-"
_DESCRIPTION_LENGTH = 200
_HEADINGS = ("h1", "h2", "h3", "h4")
_NOT_SEARCHED = ("quiz-controls", "block-kind", "lab-mount", "withheld")


class Section(TypedDict):
    id: str
    level: int
    title: str
    text: str


class GlossaryEntry(TypedDict):
    name: str
    html: str
    text: str


class Quiz(TypedDict):
    id: str
    reread: str
    """The id of the section that teaches its answer: the one it names, or else the one it is in."""


def description(tree: HtmlElement) -> str:
    paragraphs = filter(None, map(plain_text, tree.iterfind("p")))
    return textwrap.shorten(next(paragraphs, ""), _DESCRIPTION_LENGTH, placeholder="…")


def sections(tree: HtmlElement) -> list[Section]:
    """The searchable text under each heading. Terms are found by themselves, so are left out."""
    copy = _in_the_open(tree, "katex-html")
    for _, term, definition in list(_entries(copy)):
        term.drop_tree()
        definition.drop_tree()
    for tabs in copy.xpath(".//*[@role='tablist']"):
        tabs.drop_tree()
    # A character that no HTML text holds on purpose marks where the text is to be cut.
    cut = "\ufdd0"
    headings = list(copy.iter(*_HEADINGS))
    found = [
        Section(id=each.get("id", ""), level=int(str(each.tag)[1]), title=_title(each), text="")
        for each in headings
    ]
    for heading in headings:
        heading.clear(keep_tail=True)
        heading.text = cut
    for section, text in zip(found, plain_text(copy).split(cut)[1:], strict=True):
        section["text"] = text.strip()
    return found


def terms(tree: HtmlElement) -> dict[str, GlossaryEntry]:
    if tree.find(".//dt") is None:
        return {}
    return {
        identifier: GlossaryEntry(
            name=plain_text(term), html=inner_html(definition).strip(), text=plain_text(definition)
        )
        for identifier, term, definition in _entries(_in_the_open(tree))
    }


def quizzes(tree: HtmlElement) -> list[Quiz]:
    """Those that the page can mark."""
    found, heading = [], tree
    for element in tree.iter("div", *_HEADINGS):
        if element.tag != "div":
            heading = element
        elif "quiz" in element.classes and "without-key" not in element.classes:
            reread = element.get("data-reread") or heading.get("id", "")
            found.append(Quiz(id=element.get("id", ""), reread=reread))
    return found


def _in_the_open(tree: HtmlElement, *more: str) -> HtmlElement:
    """A copy without answers or hints: neither search nor a glossary's card may give them away."""
    return without(tree, *_NOT_SEARCHED, "answer", "hint", "solution", *more)


def _title(heading: HtmlElement) -> str:
    return plain_text(without(heading, "number"))


def _entries(tree: HtmlElement) -> Iterator[tuple[str, HtmlElement, HtmlElement]]:
    for term in tree.iter("dt"):
        named = term.xpath(".//@id[starts-with(., $prefix)]", prefix=TERM_PREFIX)
        if named and (definition := term.getnext()) is not None:
            yield str(named[0]), term, definition
