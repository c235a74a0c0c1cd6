"""Classes and attributes that the build knows, and what each block must hold."""

import re
from collections.abc import Iterator, Mapping

from coursebook.check.cells import CURLY_QUOTES
from coursebook.check.quizzes import quiz_problems
from coursebook.markup import conditions
from coursebook.markup.nodes import LISTS, Node, Tree
from coursebook.problems import Problem, nearest
from coursebook.project.theme import Theme

_Known = Mapping[str, tuple[str, ...]]
# For what is no block: each class with the attributes that it takes; "" stands for any class.
_CLASSES: dict[str, _Known] = {
    "Span": {"": ("lang",), "smallcaps": (), "underline": ()},
    "Header": {"": ("lang",), "unnumbered": ()},
    "Image": {"": ("fig-alt", "alt", "width")},
    "Figure": {"": ()},
    "Link": {"": ("lang", "target", "download"), "uri": (), "email": ()},
    "Table": {"": ()},
}
_FLOATS = ("fig-", "tbl-")
_THEOREM = re.compile("(?:thm|lem|cor|prp|cnj|def|exm|exr|sol|rem|alg)-")
_TASKS = ("task", "exercise", "quiz", "lab")


def block_problems(tree: Tree, theme: Theme, language: str, well_nested: bool) -> Iterator[Problem]:
    blocks = {name: tuple(block.attributes) for name, block in theme.blocks.items()}
    conditional = {name: blocks[name] for name in ("content-visible", "content-hidden")}
    known = _CLASSES | {
        "Div": {"": ("lang",), **blocks},
        "Span": {**_CLASSES["Span"], **conditional},
    }
    written = [node for node in tree.of(*known) if not node.role]
    for node in written:
        yield from _vocabulary(node, known[node.kind])
    for node in tree.of("Image"):
        yield from _image(node)
    # Past a missing or a stray fence, what is inside what is not as the author meant.
    if well_nested:
        yield from _headings(tree, theme)
        for node in (node for node in written if node.kind == "Div"):
            yield from _label(node, theme)
            yield from _contents(node, theme, language)


def _vocabulary(node: Node, known: _Known) -> Iterator[Problem]:
    unknown = [name for name in node.classes if name not in known]
    if node.kind == "Div" and any(re.search("[{}]", name) for name in unknown):
        yield node.problem("bad_fence", written=f"::: {unknown[0]}")
        return
    for name in unknown:
        yield node.problem(
            "unknown_class", name=name, nearest=nearest(name.lower().lstrip("."), known)
        )
    allowed = [name for owner in ("", *node.classes) for name in known.get(owner, ())]
    for name, value in node.attributes.items():
        options = conditions.VALUES.get(name.partition("-")[2])
        if (
            CURLY_QUOTES.fullmatch(value[:1])
            and CURLY_QUOTES.fullmatch(value[-1])
            and " " not in value
        ):
            yield node.problem("curly_quotes")
        elif name not in allowed and nearest(name, ["collapse"]):
            yield node.problem("collapse", name=name)
        elif name not in allowed and not unknown:
            yield node.problem("unknown_attribute", name=name, nearest=nearest(name, allowed))
        elif options and value not in options:
            values = {"name": name, "value": value, "options": ", ".join(options)}
            yield Problem(node.place, "settings.not_an_option", values)


def _image(image: Node) -> Iterator[Problem]:
    described = (image.attributes.get("fig-alt") or image.attributes.get("alt") or "").strip()
    has_caption = any(ancestor.kind == "Figure" for ancestor in image.ancestors())
    around = image.parent or image
    is_alone = around.kind in ("Para", "Plain") and len(around.children) == 1
    if not is_alone and (image.id.startswith(_FLOATS) or (described and image.words())):
        yield image.problem("figure_in_text")
    elif not described and (has_caption or not image.words()):
        yield image.problem("image_without_alt")


def _headings(tree: Tree, theme: Theme) -> Iterator[Problem]:
    titles = []
    for heading in tree.of("Header"):
        block = next(each for each in heading.ancestors() if not _is_only_a_wrapper(each, theme))
        role = _role(block, theme)
        if block is tree.root:
            titles += [heading] * (heading.detail == 1)
        elif role != "tabs" and not (role == "callout" and block.children[0] is heading):
            yield heading.problem("heading_in_block", opening=block.place)
    if not titles:
        yield tree.root.problem("no_title")
    for title in titles[1:]:
        if title.parent is titles[0].parent or tree.root in (title.parent, titles[0].parent):
            yield title.problem("second_title")


def _is_only_a_wrapper(node: Node, theme: Theme) -> bool:
    return bool(node.role) or (conditions.is_conditional(node) and not theme.block(node.classes))


def _role(node: Node, theme: Theme) -> str:
    block = theme.block(node.classes)
    return block[1].role if block and node.kind == "Div" else ""


def _label(node: Node, theme: Theme) -> Iterator[Problem]:
    kinds = [name for name in node.classes if theme.block([name])]
    kinds += [f"#{node.id}"] * node.id.startswith(_FLOATS)
    if len(kinds) > 1:
        yield node.problem("two_kinds", one=kinds[0], other=kinds[1])
    elif node.id.startswith(_FLOATS) and (
        len(node.children) < 2 or node.children[-1].kind != "Para"
    ):
        yield node.problem("no_caption_paragraph", name=node.id)
    elif not kinds and _THEOREM.match(node.id):
        yield node.problem("theorem", name=node.id)
    elif not node.classes and node.id in theme.blocks:
        yield node.problem("id_for_class", name=node.id)


def _contents(node: Node, theme: Theme, language: str) -> Iterator[Problem]:
    if "numeric" in node.classes and "quiz" not in node.classes:
        yield node.problem("unknown_class", name="numeric", nearest="quiz .numeric")
    if not (found := theme.block(node.classes)):
        return
    name, block = found
    kinds = [child.kind for child in node.children if child.kind != "Title"]
    in_answer = any(_role(each, theme) == "answer" for each in node.ancestors())
    in_its_like = any(name in each.classes for each in node.ancestors())
    if (block.role in ("answer", "hint") and in_answer) or (block.role in _TASKS and in_its_like):
        yield node.problem("block_in_block", name=name)
    elif block.holds == "options":
        yield from quiz_problems(node, language)
    elif wanted := {"list": LISTS, "definitions": ("DefinitionList",)}.get(block.holds):
        yield from [node.problem("needs_list", name=name)] * set(kinds).isdisjoint(wanted)
    elif block.holds == "tabs" and kinds[:1] != ["Header"]:
        yield node.problem("needs_tabs")
    elif block.holds == "nothing" and kinds:
        yield node.problem("must_be_empty", name=name)
    elif block.holds == "something" and not kinds:
        yield node.problem("empty_block", name=name)
