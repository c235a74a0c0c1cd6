"""Decides which blocks of a chapter get a slide."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from coursebook.markup.nodes import LISTS, Node, div
from coursebook.outputs.slides.sequence import guess_first, with_notes, with_reminders
from coursebook.outputs.slides.slide import HELD_BACK, Slide, repeated

_LEFT_OUT = "no-slide"
_ADDED = "slide-only"
_UNSEEN = re.compile(r"(?is)<(script|style)\b.*?</\1>|<link\b[^>]*>")
_ONLY_ON_THE_PAGE = ("slot", "works", "blank")


def plan(root: Node) -> list[Slide]:
    """The first is the cover. A section with only prose gets a slide with its title."""
    slides: list[Slide] = []
    for heading, blocks in _sections(_unwrapped(_without_left_out(root).children)):
        pieces = _joined(piece for block in blocks for piece in _pieces(block))
        if not slides:
            pieces.insert(0, Slide("cover"))
        elif pieces and not any(isinstance(piece, Slide) for piece in pieces):
            pieces.insert(0, Slide("section"))
        slides += (replace(each, heading=heading) for each in guess_first(with_notes(pieces)))
    return list(with_reminders(slides))


def _without_left_out(root: Node) -> Node:
    def kept(node: Node) -> list[Node] | None:
        is_out = _LEFT_OUT in node.classes and node.kind != "Header"
        # A figure goes with its picture, or its caption would be left alone.
        is_emptied = node.role == "float" and not any(map(_has_content, node.children[:-1]))
        return [] if is_out or is_emptied or node.role in _ONLY_ON_THE_PAGE else None

    return root.rewrite(kept)


def _has_content(node: Node) -> bool:
    return bool(node.text.strip()) or any(map(_has_content, node.children))


def _unwrapped(blocks: Iterable[Node]) -> Iterator[Node]:
    """Without the Divs that only group."""
    for block in blocks:
        is_plain = block.role in ("", "cell") and _ADDED not in block.classes
        if block.kind != "Div" or not is_plain:
            yield block
        elif language := block.attributes.get("lang"):
            for child in _unwrapped(block.children):
                if child.kind in ("Div", "Header"):
                    child.attributes.setdefault("lang", language)
                elif child.kind == "Para":
                    child.children = [Node("Span", child.children, attributes={"lang": language})]
                yield child
        else:
            yield from _unwrapped(block.children)


def _sections(blocks: Iterable[Node]) -> list[tuple[Node | None, list[Node]]]:
    sections: list[tuple[Node | None, list[Node]]] = [(None, [])]
    left_out: Node | None = None
    for block in blocks:
        if block.kind == "Header" and not (left_out and block.detail > left_out.detail):
            left_out = block if _LEFT_OUT in block.classes else None
            if block.detail == 1 and sections[-1][0] is None:
                sections[-1] = block, sections[-1][1]
            else:
                sections.append((block, []))
        elif not left_out:
            sections[-1][1].append(block)
    return sections


def _pieces(block: Node) -> Iterator[Slide | Node]:
    """A Node is prose."""
    if _is_prose(block):
        yield block
        for formula in [node for node in block.walk() if node.role == "equation"]:
            yield Slide("formula", [Node("Para", [formula.copy()])])
            formula.id = ""
    elif block.role == "tabs":
        for tab in block.children:
            yield Slide("block", [replace(tab, role="named")])
    elif block.role == "mount":
        yield Slide("stage", [block])
    elif block.role == "lab" and any(node.role == "mount" for node in _unwrapped(block.children)):
        yield from _lab(block)
    elif _ADDED in block.classes and not block.role:
        yield from _added(block)
    elif block.kind != "HorizontalRule" and _has_content(block):
        is_code = (block.children[-1] if block.role == "fold" else block).kind == "CodeBlock"
        yield Slide("code" if is_code else "block", [block])


def _is_prose(block: Node) -> bool:
    """A script or a style sheet counts too: it shows nothing, and works from the notes."""
    if block.kind == "RawBlock":
        return not _UNSEEN.sub("", block.text).strip()
    return block.kind in ("Para", "Plain") and not _is_picture(block)


def _is_picture(paragraph: Node) -> bool:
    """Or a video, with no words beside it."""

    def is_shown(node: Node) -> bool:
        return node.kind == "Image" or "live" in node.classes

    def has_words(node: Node) -> bool:
        is_words = node.kind in ("Text", "Math", "Code") and bool(node.text.strip())
        return is_words or (not is_shown(node) and any(map(has_words, node.children)))

    return any(map(is_shown, paragraph.walk())) and not has_words(paragraph)


def _added(wrapper: Node) -> Iterator[Slide | Node]:
    """What is for the slides alone is all shown, its paragraphs too."""
    for is_text, run in groupby(_unwrapped(wrapper.children), lambda node: node.kind != "Div"):
        if is_text:
            yield Slide("added", [div("", run, **wrapper.attributes)])
        else:
            yield from (piece for block in run for piece in _pieces(block))


def _lab(lab: Node) -> Iterator[Slide]:
    """What to look for; the lab itself; its still figures; and the question with its answer."""
    parts = list(_unwrapped(lab.children))
    title = [part for part in parts if part.role == "title"]
    shown = [part for part in parts if part.role in ("mount", "float") or _is_picture(part)]
    held = [part for part in parts if part.role in HELD_BACK]
    words = [part for part in parts if part not in (*title, *shown, *held)]
    question = [part for part in words if parts.index(part) > parts.index(shown[-1])]

    def titled(blocks: list[Node], id: str = "") -> Slide:
        return Slide("block", [replace(lab, id=id, children=[*map(repeated, title), *blocks])])

    if words:
        yield titled(words, lab.id)
    for part in sorted(shown, key=lambda part: part.role != "mount"):
        kind = "stage" if part.role == "mount" else "block"
        yield Slide(kind, [part], notes=[*map(repeated, question)])
    if held:
        yield titled([*map(repeated, question), *held])


def _joined(pieces: Iterable[Slide | Node]) -> list[Slide | Node]:
    joined: list[Slide | Node] = []
    for piece in pieces:
        last = joined[-1] if joined else None
        if isinstance(last, Slide) and isinstance(piece, Slide) and _completes(piece, last):
            last.blocks += piece.blocks
        else:
            joined.append(piece)
    return joined


def _completes(slide: Slide, last: Slide) -> bool:
    """As a result does its code, a gloss its formula, a list its lead, an answer its question."""
    role = slide.blocks[0].role
    return (
        (last.kind == "code" and role == "result")
        or (last.kind == "formula" and slide.kind == "added")
        or (last.kind == "added" and _ends_in_words(last) and slide.blocks[0].kind in LISTS)
        or (last.kind != "stage" and role in HELD_BACK)
    )


def _ends_in_words(added: Slide) -> bool:
    return added.blocks[-1].children[-1].kind == "Para"
