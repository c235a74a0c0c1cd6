"""Maths that KaTeX refuses, that is not taken for maths, or that was never meant as maths."""

import re
from collections.abc import Iterator
from functools import cache

from coursebook.markup.draft import VALUE, excerpt, value_index
from coursebook.markup.nodes import Node, Tree
from coursebook.markup.reader import Reading
from coursebook.markup.source import Inline
from coursebook.markup.tex import TEXT_IN_MATHS, respelt
from coursebook.problems import Problem, nearest
from coursebook.runtime.katex import typeset
from coursebook.runtime.toolchain import katex_folder

_LOOKS_LIKE_MATHS = re.compile(r"\\[A-Za-z]|[\w})][_^][\w{(]|^\s*[A-Za-z]\s*(?:$|[=<>+−-])")
_LOOKS_LIKE_PROSE = re.compile(
    r"(?<![\\\w])[^\W\d_]{3,} +[^\W\d_]{2,}\b(?![_^{(])|^\d[\d.,]* .*\b(?:US|AR|U|R)$"
    r"|^\d[\d.,]* (?:[yoa]|and|or|to) \d[\d.,]*$"
)
_FOR_PROSE = re.compile(r"(?:number|percent|degrees)\(.*\)")
_DOLLARS = re.compile(r"\$+")
_LATEX_DELIMITERS = re.compile(r"(?<!\\)\\(?:\(([^$]{1,999}?)\\\)|\[([^$]{1,999}?)\\\])")


def formula_problems(tree: Tree, language: str) -> Iterator[Problem]:
    nodes = tree.of("Math")
    formulas = [(respelt(VALUE.sub("0", node.text), language), node.detail) for node in nodes]
    for node, (tex, _), result in zip(nodes, formulas, typeset(formulas), strict=True):
        has_words = _LOOKS_LIKE_PROSE.search(_without_words(VALUE.sub("0", node.text)))
        if has_words and not node.detail:
            # With a command in it, it was meant as a formula, and only its spaces are lost.
            is_meant = re.search(r"\\[A-Za-z]", node.text) and not result.error
            tell = node.notice if is_meant else node.problem
            yield tell("prose_as_maths", written=excerpt(node.text))
        elif result.error:
            yield _refused(node, result.error)
        elif re.search(r"(?<!\\)%", tex):
            yield node.problem("percent_in_maths", written=excerpt(node.text))


def typed_formula_problems(reading: Reading) -> Iterator[Problem]:
    draft = reading.draft
    for node in reading.tree.of("Math"):
        for value in (draft.values[value_index(found)] for found in VALUE.finditer(node.text)):
            if isinstance(value, Inline) and _FOR_PROSE.fullmatch(value.code):
                yield Problem(value.place, "check.value_in_maths", {"code": value.code})
    for start, end in spans_meant_as_maths(reading):
        yield draft.problem(start, "not_maths", written=excerpt(draft.text[start:end]))


def spans_meant_as_maths(reading: Reading) -> Iterator[tuple[int, int]]:
    text = reading.draft.text
    done = 0
    for dollar in _DOLLARS.finditer(reading.plain):
        if dollar.start() < done:
            continue
        stop = text.find("\n\n", dollar.end()) if dollar[0] == "$" else -1
        stop = len(text) if stop < 0 else stop
        closing = _DOLLARS.search(reading.plain, dollar.end(), stop)
        inside = VALUE.sub("0", text[dollar.end() : closing.start() if closing else stop])
        amount = re.match(r" ?[-−]?\d[\d.,]*(?:\s+[^\W\d]|\s*$|[.,;:)])|U ?\d", inside)
        first_words = inside if closing else " ".join(inside.split()[:3])
        if dollar[0] == "$$" or (not amount and _LOOKS_LIKE_MATHS.search(first_words)):
            done = closing.end() if closing else dollar.end() + len(inside.partition("\n")[0])
            yield dollar.start(), done
    for found in _LATEX_DELIMITERS.finditer(text):
        # A visual editor writes x[i] so.
        inside = found[1] or found[2] * (len(found[2]) > 1)
        if _LOOKS_LIKE_MATHS.search(inside) and not reading.is_quoted(found.start()):
            yield found.span()


def _without_words(tex: str) -> str:
    return re.sub(r"\\(?:math\w+|operatorname\*?)\{[^{}]*\}", "#", TEXT_IN_MATHS.sub("#", tex))


def _refused(node: Node, error: str) -> Problem:
    if unknown := re.match(r"Undefined control sequence: (\S+)", error):
        values = {"name": unknown[1], "nearest": nearest(unknown[1], _commands())}
        return Problem(node.place_of(node.text.find(unknown[1])), "check.unknown_command", values)
    return node.problem("bad_formula", written=excerpt(node.text), cause=error)


@cache
def _commands() -> set[str]:
    """KaTeX exports no list of its commands, but its script spells them all."""
    script = (katex_folder() / "katex.min.js").read_text(encoding="utf-8")
    return set(re.findall(r'"\\(\\[A-Za-z]+)"', script))
