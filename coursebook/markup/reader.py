"""The only place where text becomes a tree: whole chapters, and the texts that cells return."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from subprocess import TimeoutExpired
from tempfile import TemporaryDirectory
from typing import Any

from coursebook.markup import brackets
from coursebook.markup.arrangement import split_pictures
from coursebook.markup.decode import decoded
from coursebook.markup.draft import CAPTION_MARK, CELL_CLASS, Draft
from coursebook.markup.html import read_html
from coursebook.markup.labels import kind_of
from coursebook.markup.nodes import Node, Tree, placed
from coursebook.markup.places import Locator
from coursebook.markup.private import settle_keys, settle_numbers
from coursebook.markup.raw_tex import read_tex
from coursebook.markup.source import Source
from coursebook.markup.title import settle_title
from coursebook.markup.variants import share_variants, yield_labels
from coursebook.problems import BookError, Place, Problem
from coursebook.runtime.toolchain import ToolError, run

# Without the extensions that take text out of the page, or refuse it instead of reading it.
MARKDOWN = "markdown-latex_macros-yaml_metadata_block-pandoc_title_block"
HTML = "html-native_divs-native_spans-auto_identifiers"
ONLY_TEXT = re.compile(r"(?:[^\W_]|[ \u00a0,:;%°−¿?¡]|\.(?!\.))*")
"""Markdown that says just what it is, and so needs no reading."""
# Many times what it needs, unless dozens of quotes or tags are open at once.
_SECONDS, _LETTERS_A_SECOND = 15, 5000
_EQUATION_LABEL = re.compile(r"\s*\{ *#(eq-[^\s{}]+)(?: [^{}]*)?\}")
_QUOTING = ("Code", "CodeBlock", "Math", "RawInline", "RawBlock")
_TYPED_HTML = "html-auto_identifiers"


@dataclass(frozen=True)
class Reading:
    """Shared by all who ask for it, so its tree is copied before it is changed."""

    draft: Draft
    tree: Tree
    """A `Cell` node has its `Cell` as detail, and a paragraph for each of its `markdown_options`,
    with that option's name as detail. A Div's title is its first child, a `Title`."""
    plain: str
    """See `Locator.plain`."""
    log: list[dict[str, Any]]
    """Pandoc's warnings."""
    problems: list[Problem]
    quoted: list[tuple[int, int]]
    """From where to where each piece of code, formula or raw markup goes."""

    def is_quoted(self, offset: int) -> bool:
        before = bisect_right(self.quoted, offset, key=lambda span: span[0])
        return before > 0 and offset < self.quoted[before - 1][1]


@lru_cache(maxsize=64)
def read(source: Source) -> Reading:
    draft = Draft(source)
    with reading_of(source.path), TemporaryDirectory() as folder:
        log = Path(folder, "log.json")
        root = _parse(brackets.disguised(draft.markdown), "--from", MARKDOWN, "--log", log)
        warnings = json.loads(log.read_bytes())
        locator = Locator(draft)
        locator.locate(root)
        root.place = Place(source.path)
        _attach_cells(root, source)
        root.rewrite(_with_classes)
        quoted = sorted((node.start, node.end) for node in root.walk() if node.kind in _QUOTING)
        _tidy(root)
    problems = [*settle_title(root, source, draft), *settle_keys(root), *settle_numbers(root)]
    return Reading(draft, Tree(root), locator.plain, warnings, problems, quoted)


@contextmanager
def reading_of(path: str) -> Iterator[None]:
    """Pandoc's failures are told as this file's."""
    try:
        yield
    except ToolError as error:
        raise error.at(Place(path)) from None
    except TimeoutExpired:
        raise BookError([Problem(Place(path), "source.tangled")]) from None


def read_snippets(snippets: Sequence[tuple[str, str]]) -> list[Node]:
    """A Div for each format and text."""
    root = Node("Page", _parse_snippets(snippets))
    if snippets:
        _tidy(root)
    return root.children


def _parse_snippets(snippets: Sequence[tuple[str, str]]) -> list[Node]:
    if not snippets:
        return []
    texts = [
        (format, brackets.disguised(f"{text}\n") if format == MARKDOWN else text)
        for format, text in snippets
    ]
    root = _parse(json.dumps(texts), "--from", Path(__file__).with_name("snippets.lua"))
    return root.children


def as_inlines(markdown: str) -> tuple[str, str]:
    """The snippet for a phrase, which `inlines_of` gives back: in it, "1. Age" is no list."""
    return MARKDOWN, f"{CAPTION_MARK} {' '.join(markdown.split())}"


def inlines_of(snippet: Node) -> list[Node]:
    first, *rest = snippet.children[0].children
    first.text = first.text.removeprefix(CAPTION_MARK).lstrip()
    return [first, *rest] if first.text else rest


def read_titles(root: Node) -> None:
    divs = (node for node in root.walk() if node.kind == "Div")
    titles = {n: t for n in divs if (t := n.attributes.get("title") or n.attributes.get("name"))}
    marked = [node for node, text in titles.items() if not ONLY_TEXT.fullmatch(text)]
    read = dict(zip(marked, read_snippets([as_inlines(titles[n]) for n in marked]), strict=True))
    for node, text in titles.items():
        inlines = inlines_of(read[node]) if node in read else [Node("Text", text=text)]
        node.children.insert(0, placed(Node("Title", inlines), node.place))


def _tidy(root: Node) -> None:
    root.rewrite(lambda node: [] if node.kind[:3] == "Raw" and node.text[:4] == "<!--" else None)
    read_tex(root, _parse_snippets)
    _label_equations(root)
    read_html(root, lambda texts: _parse_snippets([(_TYPED_HTML, each) for each in texts]))
    split_pictures(root)
    yield_labels(root)
    share_variants(root)
    read_titles(root)


def _parse(text: str, *options: str | Path) -> Node:
    seconds = _SECONDS + len(text) / _LETTERS_A_SECOND
    tree = brackets.revealed(run("pandoc", *options, "--to=json", stdin=text, seconds=seconds))
    return Node("Page", decoded(json.loads(tree)["blocks"]))


def _attach_cells(root: Node, source: Source) -> None:
    for parent in [root, *root.walk()]:
        children: list[Node] = []
        for node in parent.children:
            if node.kind == "CodeBlock" and node.classes == [CELL_CLASS]:
                cell = source.cells[int(node.text)]
                node.kind, node.detail, node.text, node.classes = "Cell", cell, "", []
                label = cell.text_option("label")
                node.id = label if kind_of(label) or " " not in label else ""
            elif children and children[-1].kind == "Cell" and _is_caption(node):
                node.children = inlines_of(Node("Div", [node]))
                node.detail = children[-1].detail.markdown_options[len(children[-1].children)][0]
                children[-1].children.append(node)
                continue
            children.append(node)
        parent.children = children


def _with_classes(node: Node) -> list[Node] | None:
    """A cell's `classes` mean what they mean on a block around it."""
    if node.kind != "Cell" or not (written := node.detail.texts("classes")):
        return None
    classes = " ".join(written).replace(".", " ").split()
    return [Node("Div", [node], classes=classes, place=node.place, start=node.start, end=node.end)]


def _is_caption(node: Node) -> bool:
    return node.kind in ("Para", "Plain") and node.children[0].text.startswith(CAPTION_MARK)


def _label_equations(root: Node) -> None:
    """To Pandoc, the label of `$$ … $$ {#eq-name}` is text."""
    for parent in root.walk():
        for node, following in pairwise(parent.children):
            is_after_formula = node.kind == "Math" and node.detail and following.kind == "Text"
            if is_after_formula and (label := _EQUATION_LABEL.match(following.text)):
                node.id, following.text = label[1], following.text[label.end() :]
