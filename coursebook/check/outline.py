"""What a page is made of, in terms that are the same in every language."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from coursebook.check.cells import TRANSLATED, parse_python
from coursebook.check.names import is_reference, written_id
from coursebook.markup import quiz
from coursebook.markup.draft import VALUE, excerpt, value_index
from coursebook.markup.nodes import Node
from coursebook.markup.reader import Reading
from coursebook.markup.source import Cell, Inline
from coursebook.markup.tex import TEXT_IN_MATHS
from coursebook.problems import Place

# Calls and arguments whose text the reader sees, such as set_xlabel("Edad").
_SHOWS_WORDS = re.compile(r"(?:labels?|title|text|annotate|legend|print)$")
_KINDS = (
    "Header",
    "Div",
    "Cell",
    "CodeBlock",
    "Image",
    "Figure",
    "Table",
    "Math",
    "Citation",
    "Span",
)


class Piece(NamedTuple):
    kind: str
    signature: str
    """Equal for a piece and its translation."""
    shown: str
    place: Place
    depth: int
    """How many blocks are around it; IN_TEXT or ONCE if a translation may move it."""


IN_TEXT = -1
"""Anywhere in the section, as many times: each language orders a sentence its own way."""
ONCE = -2
"""Anywhere in the section, any number of times."""


def outline(reading: Reading, language: str) -> list[Piece]:
    draft = reading.draft
    rows = [
        (draft.row(found.start()), _inline(value))
        for found in VALUE.finditer(draft.text)
        if isinstance(value := draft.values[value_index(found)], Inline)
    ]
    rows += [(draft.row(node.start), piece) for node, piece in _pieces(reading, language)]
    return [piece for _, piece in sorted(rows, key=lambda pair: pair[0])]


def _inline(inline: Inline) -> Piece:
    return Piece("inline", _python(inline.code), excerpt(inline.written), inline.place, IN_TEXT)


def _pieces(reading: Reading, language: str) -> Iterator[tuple[Node, Piece]]:
    for node in reading.tree.of(*_KINDS):
        around = [ancestor.kind for ancestor in node.ancestors()]
        depth = IN_TEXT if {"DefinitionList", "Note"} & set(around) else around.count("Div")
        shown = reading.draft.line(node.start)[:200]
        match node.kind:
            case _ if "Title" in around or node.role:
                continue
            case "Header":
                kind, signature = "heading", f"{node.detail} {written_id(reading, node)}"
            case "Div" if "quiz" in node.classes:
                kind, signature = "quiz", _quiz(node, language)
            case "Div":
                kind, signature = "block", f"{node.id} {sorted(node.classes)}"
            case "Cell":
                kind, signature, shown = "cell", _cell(node.detail), node.id or node.detail.code
            case "CodeBlock":
                kind, signature, shown = "code", " ".join(node.classes), node.text
            case "Image":
                kind, signature = "figure", node.id
            case "Figure" | "Table" if node.id or node.kind == "Table":
                rows = sum(child.kind == "Row" for child in node.children)
                kind, signature = node.kind.lower(), f"{node.id} {rows}"
            case "Math":
                kind, signature, shown = "formula", _formula(node.text) + node.id, node.text
                if not node.detail:
                    # One language may name a symbol again where the other has a pronoun.
                    depth = ONCE if re.fullmatch(r"\\?[A-Za-z]+", signature) else IN_TEXT
            case "Citation":
                kind, signature, shown = "citation", node.text.lower(), f"@{node.text}"
                depth = ONCE if is_reference(node.text) else IN_TEXT
            case "Span" if node.id:
                kind, signature, shown, depth = "label", node.id, f"#{node.id}", ONCE
            case _:
                continue
        yield node, Piece(kind, signature, excerpt(shown), reading.draft.place(node.start), depth)


def _quiz(node: Node, language: str) -> str:
    options = quiz.options(node)
    signature = f"{node.id} {sorted(node.classes)} {[option.right for option in options]}"
    if "numeric" in node.classes:
        numbers = [quiz.number(option.label, language) for option in options]
        signature += f"{numbers} {quiz.tolerance(node)}"
    return signature


def _formula(tex: str) -> str:
    """Without its words, spacing and punctuation, which each language writes its own way."""
    tex = re.sub(r"\\[,;:! ]|\\q?quad|~|\s", "", TEXT_IN_MATHS.sub("", VALUE.sub("0", tex)))
    return re.sub(r"\{[,.]\}|[,;]", ".", tex).replace("−", "-").rstrip(".")


def _cell(cell: Cell) -> str:
    given = {**cell.defaults, **cell.options}
    options = {name: "" if name in TRANSLATED else repr(value) for name, value in given.items()}
    # A diagram's code is mostly words.
    code = _python(cell.code) if cell.language == "python" else cell.language
    return f"{sorted(options.items())} {code}"


def _python(code: str) -> str:
    """Without its comments, layout and the words that it shows."""
    try:
        module = parse_python(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return code
    for node in ast.walk(module):
        shown: list[ast.expr] = []
        if isinstance(node, ast.keyword) and _SHOWS_WORDS.search(node.arg or ""):
            shown = [node.value]
        elif isinstance(node, ast.Call) and _SHOWS_WORDS.search(ast.unparse(node.func)):
            shown = node.args
        for argument in shown:
            for text in getattr(argument, "elts", getattr(argument, "values", [argument])):
                if isinstance(text, ast.Constant) and isinstance(text.value, str):
                    text.value = ""
    return ast.unparse(module)
