"""Classes and attributes that the build knows, and what each block must hold."""

import re
from collections.abc import Iterator

from coursebook.check.cells import CAPTIONS, CURLY_QUOTES, option_place
from coursebook.check.quizzes import quiz_problems
from coursebook.markup.draft import CELL_CLASS
from coursebook.markup.source import Cell, Source
from coursebook.markup.tree import Node, Tree
from coursebook.problems import Problem, nearest

_CONDITIONS = ("when-format", "unless-format", "when-profile", "unless-profile")
_CONDITIONAL = dict.fromkeys(("content-visible", "content-hidden"), _CONDITIONS)
_CALLOUTS = [f"callout-{kind}" for kind in ("note", "tip", "warning", "important", "caution")]
_TASKS = ("predict", "question", "exercise", "quiz", "lab")
_FOLDED = ("answer", "hint")

# By kind of element, each class with the attributes that it takes; "" stands for any class.
CLASSES: dict[str, dict[str, tuple[str, ...]]] = {
    "Div": {
        "": ("lang",),
        **dict.fromkeys((*_CALLOUTS, *_TASKS), ("title",)),
        **dict.fromkeys((*_FOLDED, "numeric", "tiles", "course-map", "cheat-sheet"), ()),
        **dict.fromkeys(("downloads", "quiz-progress"), ()),
        "quiz": ("title", "tolerance", "reread"),
        "panel-tabset": ("group",),
        **_CONDITIONAL,
    },
    "Span": {"": ("lang",), "smallcaps": (), "underline": (), **_CONDITIONAL},
    "Header": {"": ("lang",), "unnumbered": ()},
    "Image": {"": ("fig-alt", "alt", "width")},
    "Figure": {"": ()},
    "Link": {"": ("lang", "target", "download"), "uri": (), "email": ()},
    "Table": {"": ()},
}
_CONDITION_VALUES = {"format": ("html", "pdf", "typst", "ipynb"), "profile": ("es", "en")}
_LIST_INSIDE = {
    "tiles": ("BulletList", "OrderedList"),
    "course-map": ("BulletList", "OrderedList"),
    "cheat-sheet": ("DefinitionList",),
}


def block_problems(source: Source, tree: Tree, well_nested: bool) -> Iterator[Problem]:
    for node in tree.of(*CLASSES):
        yield from _vocabulary(tree, node)
    for node in tree.of("CodeBlock"):
        if CELL_CLASS in node.classes:
            yield from _cell(source.cells[int(node.text)], node)
    for node in tree.of("Image"):
        yield from _image(tree, node)
    # Past a missing or a stray fence, what is inside what is not as the author meant.
    if well_nested:
        yield from _headings(tree)
        for node in tree.of("Div"):
            yield from _contents(tree, node)


def _vocabulary(tree: Tree, node: Node) -> Iterator[Problem]:
    known = CLASSES[node.kind]
    at = node.start if node.kind in ("Div", "Header") else max(node.start, node.end - 1)
    unknown = [name for name in node.classes if name not in known]
    if node.kind == "Div" and any(re.search("[{}]", name) for name in unknown):
        yield tree.problem(
            at, "bad_fence", written=tree.draft.lines[tree.draft.row(at)].text.strip()
        )
        return
    for name in unknown:
        close = nearest(name.lower().lstrip("."), known)
        yield tree.problem(at, "unknown_class", name=name, nearest=close)
    allowed = [name for owner in ("", *node.classes) for name in known.get(owner, ())]
    for name, value in node.attributes.items():
        condition = _CONDITION_VALUES.get(name.partition("-")[2])
        if CURLY_QUOTES.match(value) and f"{name}={value}" in tree.draft.text:
            yield tree.problem(at, "curly_quotes")
        elif nearest(name, ["collapse"]):
            yield tree.problem(at, "collapse", name=name)
        elif name not in allowed and not unknown:
            yield tree.problem(at, "unknown_attribute", name=name, nearest=nearest(name, allowed))
        elif name in _CONDITIONS and condition and value not in condition:
            values = {"name": name, "value": value, "options": ", ".join(condition)}
            yield Problem(tree.place(at), "settings.not_an_option", values)


def _cell(cell: Cell, node: Node) -> Iterator[Problem]:
    label = str(cell.options.get("label", ""))
    place = option_place(cell, "label")
    caption = next((name for name in CAPTIONS if cell.options.get(name)), "")
    wanted = f"{label[:3]}-cap" if label.startswith(("fig-", "tbl-")) else ""
    if not re.fullmatch(r"[\w.:-]*", label):
        yield Problem(place, "check.bad_label", {"name": label})
    elif wanted and not cell.options.get(wanted):
        yield Problem(place, "check.no_caption", {"name": label, "option": wanted})
    elif label and caption and not wanted:
        yield Problem(place, "check.label_prefix", {"name": label, "prefix": caption[:4]})
    in_figure = any(ancestor.id.startswith("fig-") for ancestor in node.ancestors())
    is_figure = label.startswith("fig-") or caption == "fig-cap" or in_figure
    mistyped = any(nearest(str(name), ["fig-alt"]) for name in cell.options.keys() - {"fig-cap"})
    described = str(cell.options.get("fig-alt") or "").strip()
    if is_figure and not described and ("fig-alt" in cell.options or not mistyped):
        yield Problem(cell.place, "build.no_alt")


def _image(tree: Tree, image: Node) -> Iterator[Problem]:
    described = (image.attributes.get("fig-alt") or image.attributes.get("alt") or "").strip()
    has_caption = any(ancestor.kind == "Figure" for ancestor in image.ancestors())
    if not described and (has_caption or not image.words()):
        yield tree.problem(max(image.start, image.end - 1), "image_without_alt")


def _headings(tree: Tree) -> Iterator[Problem]:
    titles = []
    for heading in tree.of("Header"):
        block = heading.parent
        if block is tree.root:
            titles += [heading] * (heading.detail == 1)
        elif block and not _takes_heading(block, heading):
            opening = tree.draft.lines[tree.draft.row(block.start)]
            yield tree.problem(heading, "heading_in_block", opening=opening.place)
    if not titles:
        yield tree.problem(0, "no_title")
    yield from (tree.problem(title, "second_title") for title in titles[1:])


def _takes_heading(block: Node, heading: Node) -> bool:
    is_title = block.children[0] is heading and set(block.classes) & set(_CALLOUTS)
    return bool(is_title or set(block.classes) & {"panel-tabset", *_CONDITIONAL})


def _contents(tree: Tree, block: Node) -> Iterator[Problem]:
    kinds = [child.kind for child in block.children]
    for name in block.classes:
        outer = {each for ancestor in block.ancestors() for each in ancestor.classes}
        if (name in _FOLDED and "answer" in outer) or (name in _TASKS and name in outer):
            yield tree.problem(block, "block_in_block", name=name)
        elif name == "quiz":
            yield from quiz_problems(tree, block)
        elif name == "numeric" and "quiz" not in block.classes:
            yield tree.problem(block, "unknown_class", name=name, nearest="quiz .numeric")
        elif name in _LIST_INSIDE and not set(kinds) & set(_LIST_INSIDE[name]):
            yield tree.problem(block, "needs_list", name=name)
        elif name == "panel-tabset" and kinds[:1] != ["Header"]:
            yield tree.problem(block, "needs_tabs")
        elif name in ("downloads", "quiz-progress") and kinds:
            yield tree.problem(block, "must_be_empty", name=name)
        elif name in _FOLDED and not kinds:
            yield tree.problem(block, "empty_block", name=name)
    if block.id.startswith(("fig-", "tbl-")) and (len(kinds) < 2 or kinds[-1] != "Para"):
        yield tree.problem(block, "no_caption_paragraph", name=block.id)
    if not block.classes and block.id in CLASSES["Div"]:
        yield tree.problem(block, "id_for_class", name=block.id)
