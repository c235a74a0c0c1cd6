"""Maths that KaTeX refuses, that is not taken for maths, or that was never meant as maths."""

import re
from collections.abc import Iterator
from functools import cache

from coursebook.check.prose import excerpt
from coursebook.markup.tree import Node, Tree
from coursebook.problems import Problem, nearest
from coursebook.runtime.katex import typeset
from coursebook.runtime.toolchain import katex_folder

TEXT_IN_MATHS = re.compile(r"\\(?:text(?:rm|it|bf|sf|normal)?|mbox)\s*\{(?:[^{}]|\{[^{}]*\})*\}")
_LOOKS_LIKE_MATHS = re.compile(r"\\[A-Za-z]|[\w})][_^][\w{(]|^\s*[A-Za-z]\s*(?:$|[=<>+−-])")
_LOOKS_LIKE_PROSE = re.compile(
    r"(?<![\\\w])[^\W\d_]{3,} +[^\W\d_]{2,}\b(?![_^{(])|^\d[\d.,]* .*\b(?:US|AR|U|R)$"
    r"|^\d[\d.,]* (?:[yoa]|and|or|to) \d[\d.,]*$"
)
_IN_TITLE = re.compile(r"\$(?! )([^$]*[^$ ])\$(?!\d)")
_FOR_PROSE = re.compile(r"(?:number|percent|degrees)\(.*\)")
_DOLLARS = re.compile(r"\$+")
_LATEX_DELIMITERS = re.compile(r"(?<!\\)\\(?:\((.+?)\\\)|\[(.+?)\\\])", re.DOTALL)


def formula_problems(tree: Tree) -> Iterator[Problem]:
    formulas = tree.of("Math") + [
        Node("Math", start=block.start, end=block.start, text=tex, detail=False)
        for block in tree.of("Div")
        for tex in _IN_TITLE.findall(block.attributes.get("title", ""))
    ]
    results = typeset([(node.text, node.detail) for node in formulas])
    for node, result in zip(formulas, results, strict=True):
        written = excerpt(node.text)
        if not node.detail and _LOOKS_LIKE_PROSE.search(_without_words(node.text)):
            yield tree.problem(node, "prose_as_maths", written=written)
        elif result.error:
            yield _refused(tree, node, result.error)
        elif re.search(r"(?<!\\)%", node.text):
            yield tree.problem(node, "percent_in_maths", written=written)
    for row, column, inline in tree.draft.inlines:
        at = tree.draft.offset(row, column)
        if _FOR_PROSE.fullmatch(inline.code) and any(f.start <= at < f.end for f in formulas):
            yield tree.problem(at, "value_in_maths", code=inline.code)
    for start, end in spans_meant_as_maths(tree):
        yield tree.problem(start, "not_maths", written=excerpt(tree.draft.text[start:end]))


def spans_meant_as_maths(tree: Tree) -> Iterator[tuple[int, int]]:
    text = tree.draft.text
    done = 0
    for dollar in _DOLLARS.finditer(tree.plain):
        if dollar.start() < done:
            continue
        stop = text.find("\n\n", dollar.end()) if dollar[0] == "$" else -1
        stop = len(text) if stop < 0 else stop
        closing = _DOLLARS.search(tree.plain, dollar.end(), stop)
        inside = text[dollar.end() : closing.start() if closing else stop]
        amount = re.match(r" ?[-−]?\d[\d.,]*(?:\s+[^\W\d]|\s*$|[.,;:)])|U ?\d", inside)
        first_words = inside if closing else " ".join(inside.split()[:3])
        if dollar[0] == "$$" or (not amount and _LOOKS_LIKE_MATHS.search(first_words)):
            done = closing.end() if closing else dollar.end() + len(inside.partition("\n")[0])
            yield dollar.start(), done
    for found in _LATEX_DELIMITERS.finditer(text):
        if _LOOKS_LIKE_MATHS.search(found[1] or found[2]) and not tree.is_quoted(found.start()):
            yield found.span()


def _without_words(tex: str) -> str:
    return re.sub(r"\\(?:math\w+|operatorname\*?)\{[^{}]*\}", "#", TEXT_IN_MATHS.sub("#", tex))


def _refused(tree: Tree, node: Node, error: str) -> Problem:
    if unknown := re.match(r"Undefined control sequence: (\S+)", error):
        at = max(node.start, tree.draft.text.find(unknown[1], node.start, node.end))
        close = nearest(unknown[1], _commands())
        return tree.problem(at, "unknown_command", name=unknown[1], nearest=close)
    return tree.problem(node, "bad_formula", written=excerpt(node.text), cause=error)


@cache
def _commands() -> set[str]:
    """KaTeX exports no list of its commands, but its script spells them all."""
    script = (katex_folder() / "katex.min.js").read_text(encoding="utf-8")
    return set(re.findall(r'"\\(\\[A-Za-z]+)"', script))
