"""Markup that would be printed as it is typed, and words that would not be printed at all."""

import re
from collections.abc import Iterator

from coursebook.check.cells import CURLY_QUOTES
from coursebook.markup.conditions import formats_showing
from coursebook.markup.draft import CELL_CLASS, VALUE, excerpt
from coursebook.markup.html import TAG
from coursebook.markup.nodes import Node, Tree
from coursebook.markup.places import MARKUP
from coursebook.markup.reader import Reading
from coursebook.markup.source import Prose, Source
from coursebook.problems import Problem

# Searched for in the text that Pandoc left plain, so code, maths and escapes never match.
_LEFTOVERS = {
    key: re.compile(pattern, re.MULTILINE)
    for key, pattern in {
        "merge_conflict": r"^(?:<{7}|>{7}) ",
        "needs_blank_line": (
            r"^ *(?:#{1,6} .|(?:\| *)?:?-+:? *\||\+-{3}|(?:[-*+]|1[.)]|\(?a\)) +\S)"
        ),
        "heading_without_space": r"^#{2,6}[^\s#]|^#(?:[^\s#].*\{#|[¿¡A-ZÁÉÍÓÚÑ])",
        "inline_never_runs": r"(?i)\{ *(?:python|r) *\}",
        "bad_shortcode": r"(?<!\{)\{\{(?:<| *(?:include|meta|var) )",
        "option_outside_cell": r"^ *#\| *\w",
        "stray_attributes": rf"\{{ *[#.][^\W\d]|(?<=[{MARKUP}\])])\{{ *[\w-]+ *=",
        # The second kind has a word in it, unlike [i][j] or [A-Z][a-z].
        "bad_link": r"\] *\((?:https?:|#\w|[\w./-]+\.(?:qmd|png|jpg|svg))"
        r"|(?<![\w\]])\[(?=[^]\n]*[^\W\d]{3})[^]\n]+\]\[",
        "no_footnote": r"\[\^[^\]\s]+\]",
        "open_bold": rf"(?<![\w*{MARKUP})\]])\*\*(?=[^\W\d])",
        "holding_in_text": r"^(?:draft|answers): *(?:true|false) *$",
        "open_comment": r"<!--",
        "raw_value": r"\bnp\.(?:float|int|str_|bool_)\d*\(",
        "garbled": r"Ã[¡©\xad³º±¼]|Â[¿¡]|â€|\ufffd",
    }.items()
}
_MISTYPED_INLINE = re.compile(
    r"(?i)\{ *(?:py\w*|r) *\} *\S|[(\[]python[)\]}] *\S|\{python[)\] ]"
    r"|(?:python\}|python|r) [\w.]+[(\[]"
)
_INDENTED_MARKUP = re.compile(
    rf"^ *(?::::|```|\||- \[[ x]\])|!\[|\*\*\w+\*\*|\$\$|@(?:fig|tbl|eq|sec)-"
    f"|{CELL_CLASS}|{VALUE.pattern}",
    re.MULTILINE,
)
_FRONT_MATTER = re.compile(r"(?:\A|(?<=\n\n))--- *\n *\S")
_LOGGED = {
    "NoteDefinedButNotUsed": "unused_footnote",
    "DuplicateNoteReference": "defined_twice",
    "DuplicateLinkReference": "defined_twice",
}


def prose_problems(source: Source, reading: Reading) -> Iterator[Problem]:
    draft, tree = reading.draft, reading.tree
    yield from _leftovers(reading)
    yield from _extra_columns(reading)
    for node in tree.of("Code"):
        if _MISTYPED_INLINE.match(node.text):
            is_r = re.match(r"(?i)\{? *r\b", node.text)
            yield (node.notice if is_r else node.problem)("inline_never_runs", written=node.text)
    listings = (each for each in source.segments if isinstance(each, Prose) and each.verbatim)
    fenced = {line.place for each in listings for line in each.lines[each.text[:4].isspace() :]}
    for node in tree.of("CodeBlock"):
        if node.place not in fenced and _INDENTED_MARKUP.search(node.text):
            yield node.problem("indented")
    for front in _FRONT_MATTER.finditer(draft.text):
        if not reading.is_quoted(front.start()):
            yield draft.problem(front.start(), "front_matter")
    for entry in reading.log:
        if key := _LOGGED.get(entry["type"]):
            text, place = draft.lines[min(entry["line"], len(draft.lines)) - 1]
            yield Problem(place, f"check.{key}", {"written": text.partition(":")[0].strip()})


def printed_fences(tree: Tree) -> Iterator[Problem]:
    """A block that one cell opens and another closes would not hold what lies between."""
    for node in tree.of("Text"):
        fence = re.search(r"(?m)^:{3,}", node.text)
        if fence and any(each.role == "cell" for each in node.ancestors()):
            yield node.problem("printed_fence")


def raw_problems(tree: Tree, language: str) -> Iterator[Problem]:
    """What is still raw is what Pandoc could not read."""
    shown = formats_showing(tree, language)
    for node in tree.of("RawInline", "RawBlock"):
        tag = TAG.match(node.text)
        if node.role or not shown[node] or (tag and tag["closing"] and tag[0] == node.text):
            continue
        if node.detail == "html":
            yield node.problem("raw_html", written=excerpt(node.text))
        elif node.detail == "tex" and "html" in shown[node] and not _is_bare_command(node):
            is_reference = re.match(r"\\(?:eq|auto|[cC])?ref\b", node.text)
            yield node.problem(
                "latex_reference" if is_reference else "raw_tex", written=excerpt(node.text)
            )
        else:
            # Marked for one format, so its author knows that the others go without.
            yield node.notice("raw_format", format=node.detail, written=excerpt(node.text))


def _is_bare_command(raw: Node) -> bool:
    """On a line of its own and with no argument, it holds no words."""
    is_alone = raw.kind == "RawBlock" or len((raw.parent or raw).children) == 1
    return is_alone and bool(re.fullmatch(r"(?:\\[A-Za-z]+\s*)+", raw.text))


def _leftovers(reading: Reading) -> Iterator[Problem]:
    draft = reading.draft
    labels = {draft.text.find("{", node.end) for node in reading.tree.of("Math") if node.id}
    told: dict[int, str] = {}
    for key, pattern in _LEFTOVERS.items():
        for found in pattern.finditer(reading.plain):
            start, row = found.start(), draft.row(found.start())
            if start in labels or row in told or draft.line(start).lstrip(" >").startswith("::"):
                continue
            told[row] = key
            written = draft.text[start : draft.text.index("\n", start)]
            if key == "stray_attributes" and CURLY_QUOTES.search(written.partition("}")[0]):
                yield draft.problem(start, "curly_quotes")
            # The rest of a list is no second mistake.
            elif not key == told.get(row - 1) == "needs_blank_line":
                yield draft.problem(start, key, written=excerpt(written))


def _extra_columns(reading: Reading) -> Iterator[Problem]:
    text = reading.draft.text
    for row in reading.tree.of("Row"):
        rest = text[row.end : text.find("\n", row.end)]
        if (
            row.words()
            and row.parent
            and row.parent.detail.get("pipe")
            and re.search(r"\|.*\w", rest)
        ):
            yield reading.draft.problem(
                row.end, "extra_column", written=excerpt(rest.strip(" |*_"))
            )
