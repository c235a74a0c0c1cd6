"""What a page is made of, in terms that are the same in every language."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from coursebook.check.cells import TRANSLATED, parse_python
from coursebook.check.formulas import TEXT_IN_MATHS
from coursebook.check.labels import is_reference, written_id
from coursebook.check.prose import equation_labels, excerpt
from coursebook.check.quizzes import boxes
from coursebook.markup.draft import CELL_CLASS
from coursebook.markup.source import Cell, Source
from coursebook.markup.tree import Node, Tree
from coursebook.problems import Place

# Calls and arguments whose text the reader sees, such as set_xlabel("Edad").
_SHOWS_WORDS = re.compile(r"(?:labels?|title|text|annotate|legend|print)$")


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


def outline(source: Source, tree: Tree) -> list[Piece]:
    rows = [
        (row, Piece("inline", _python(inline.code), excerpt(inline.written), inline.place, IN_TEXT))
        for row, _, inline in tree.draft.inlines
    ]
    rows += [(tree.draft.row(node.start), piece) for node, piece in _pieces(source, tree)]
    return [piece for _, piece in sorted(rows, key=lambda pair: pair[0])]


def _pieces(source: Source, tree: Tree) -> Iterator[tuple[Node, Piece]]:
    equations = equation_labels(tree)
    for node in tree.nodes:
        around = [ancestor.kind for ancestor in node.ancestors()]
        depth = IN_TEXT if {"DefinitionList", "Note"} & set(around) else around.count("Div")
        line = tree.draft.lines[tree.draft.row(node.start)].text
        shown = excerpt(line)
        match node.kind:
            case "Header":
                kind, signature = "heading", f"{node.detail} {written_id(tree, node)}"
            case "Div" if "quiz" in node.classes:
                kind, signature = "quiz", _quiz(node)
            case "Div":
                kind, signature = "block", f"{node.id} {sorted(node.classes)}"
            case "CodeBlock" if CELL_CLASS in node.classes:
                cell = source.cells[int(node.text)]
                kind, signature = "cell", _cell(cell)
                shown = excerpt(str(cell.options.get("label") or cell.code))
            case "CodeBlock":
                kind, signature, shown = "code", " ".join(node.classes), excerpt(node.text)
            case "Image":
                kind, signature = "figure", node.id or (node.parent and node.parent.id) or ""
            case "Figure" | "Table" if node.id or node.kind == "Table":
                kind, signature = node.kind.lower(), f"{node.id} {_rows(node)}"
            case "Math":
                kind, signature = "formula", _formula(node.text) + equations.get(node.end, "")
                shown = excerpt(node.text)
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
        yield node, Piece(kind, signature, shown, tree.place(node), depth)


def _rows(table: Node) -> int:
    return sum(child.kind == "Row" for child in table.children)


def _quiz(quiz: Node) -> str:
    signature = f"{quiz.id} {sorted(quiz.classes)} {boxes(quiz)}"
    if "numeric" in quiz.classes and boxes(quiz):
        labels = (item.children[0].words() for item in quiz.children[-1].children if item.children)
        numbers = [re.search(r"[-−]?\d[\d.,{}]*", label) for label in labels]
        signature += _formula(" | ".join(n[0].rstrip(".,") for n in numbers if n))
        signature += _formula(quiz.attributes.get("tolerance", ""))
    return signature


def _formula(tex: str) -> str:
    """Without its words, spacing and punctuation, which each language writes its own way."""
    tex = re.sub(r"\\[,;:! ]|\\q?quad|~|\s", "", TEXT_IN_MATHS.sub("", tex))
    return re.sub(r"\{[,.]\}|[,;]", ".", tex).replace("−", "-").rstrip(".")


def _cell(cell: Cell) -> str:
    options = {str(k): "" if k in TRANSLATED else repr(v) for k, v in cell.options.items()}
    return f"{sorted(options.items())} {_python(cell.code)}"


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
