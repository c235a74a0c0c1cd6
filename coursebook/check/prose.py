"""Markup that would be printed as it is typed, and words that would not be printed at all."""

import re
from collections.abc import Iterator
from typing import Any

from coursebook.check.cells import CURLY_QUOTES
from coursebook.markup.tree import MARKUP, Tree
from coursebook.problems import Problem

# Searched for in the text that Pandoc left plain, so code, maths and escapes never match.
_LEFTOVERS = {
    key: re.compile(pattern, re.MULTILINE)
    for key, pattern in {
        "merge_conflict": r"^(?:<{7}|>{7}) ",
        "needs_blank_line": r"^ *#{1,6} .|^ *\|? *:?-{3,}:? *\||(?<=:\n) *(?:[-*+]|1\.) +\S",
        "heading_without_space": r"^#{2,6}[^\s#]|^#[^\s#].*\{#",
        "inline_never_runs": r"(?i)\{ *(?:python|r) *\}",
        "bad_shortcode": r"(?<!\{)\{\{(?:<| *(?:include|meta|var) )",
        "option_outside_cell": r"^ *#\| *\w",
        "stray_attributes": rf"\{{ *[#.][^\W\d]|(?<=[{MARKUP}\])])\{{ *[\w-]+ *=",
        "bad_link": r"\] *\((?:https?:|#\w|[\w./-]+\.(?:qmd|png|jpg|svg))|(?<![\w\]])\[[^]\n]+\]\[",
        "no_footnote": r"\[\^[^\]\s]+\]",
        "open_bold": rf"(?<![\w*{MARKUP})\]])\*\*(?=[^\W\d])",
        "open_comment": r"<!--",
        "raw_value": r"\bnp\.(?:float|int|str_|bool_)\d*\(",
        "garbled": r"Ã[¡©\xad³º±¼]|Â[¿¡]|â€|\ufffd",
    }.items()
}
_EQUATION_LABEL = re.compile(r"\$\$ *\n? *\{#(eq-[^\s{}]+)\}")
_MISTYPED_INLINE = re.compile(
    r"(?i)\{ *(?:py\w*|r) *\} *\S|[(\[]python[)\]}]|\{python[)\] ]"
    r"|(?:python\}|python|r) [\w.]+[(\[]"
)
_HTML_TAG = re.compile(r"</?([\w-]+)")
# These wrap text that every format keeps.
_HARMLESS_TAGS = re.compile("abbr|b|br|code|del|em|i|ins|kbd|mark|s|small|strong|sub|sup|u|wbr")
_FRONT_MATTER = re.compile(r"(?:\A|(?<=\n\n))--- *\n *\S")
_LOGGED = {
    "NoteDefinedButNotUsed": "unused_footnote",
    "DuplicateNoteReference": "defined_twice",
    "DuplicateLinkReference": "defined_twice",
}


def equation_labels(tree: Tree) -> dict[int, str]:
    """By the offset at which their formula ends. To Pandoc they are plain text."""
    found = (
        (node.end, _EQUATION_LABEL.match(tree.draft.text, node.end - 2))
        for node in tree.of("Math")
        if node.detail
    )
    return {end: label[1] for end, label in found if label}


def prose_problems(tree: Tree, log: list[dict[str, Any]]) -> Iterator[Problem]:
    yield from _leftovers(tree)
    yield from _vanishing(tree)
    for node in tree.of("Code"):
        if _MISTYPED_INLINE.match(node.text):
            yield tree.problem(node, "inline_never_runs", written=node.text)
    for front in _FRONT_MATTER.finditer(tree.draft.text):
        if not tree.is_quoted(front.start()):
            yield tree.problem(front.start(), "front_matter")
    for entry in log:
        if key := _LOGGED.get(entry["type"]):
            text, place = tree.draft.lines[min(entry["line"], len(tree.draft.lines)) - 1]
            yield Problem(place, f"check.{key}", {"written": text.partition(":")[0].strip()})


def _leftovers(tree: Tree) -> Iterator[Problem]:
    labels = {tree.draft.text.index("{", end) for end in equation_labels(tree)}
    told = set()
    for key, pattern in _LEFTOVERS.items():
        for found in pattern.finditer(tree.plain):
            row = tree.draft.row(found.start())
            line = tree.draft.lines[row].text
            if found.start() in labels or row in told or line.lstrip(" >").startswith("::"):
                continue
            told.add(row)
            written = tree.draft.text[found.start() :].partition("\n")[0].strip()
            if key == "stray_attributes" and CURLY_QUOTES.search(written.partition("}")[0]):
                yield tree.problem(found.start(), "curly_quotes")
            else:
                yield tree.problem(found.start(), key, written=excerpt(written))


def _vanishing(tree: Tree) -> Iterator[Problem]:
    for node in tree.of("RawInline", "RawBlock"):
        tag = _HTML_TAG.match(node.text)
        written = excerpt(node.text)
        if node.detail == "tex":
            yield tree.problem(node, "raw_tex", written=written)
        elif node.detail != "html":
            yield tree.problem(node, "raw_format", format=node.detail)
        elif (
            tag and not node.text.startswith("</") and not _HARMLESS_TAGS.fullmatch(tag[1].lower())
        ):
            yield tree.problem(node, "raw_html", written=written)
    for row in tree.of("Row"):
        rest = tree.draft.text[row.end :].partition("\n")[0]
        if row.children and row.parent and row.parent.detail and re.search(r"\|.*\w", rest):
            yield tree.problem(row.end, "extra_column", written=excerpt(rest.strip(" |*_")))


def excerpt(text: str, most: int = 50) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1] + "…"
