"""What each block must hold, and where a picture or a heading may stand."""

from collections.abc import Iterator

from coursebook.check.quizzes import quiz_problems
from coursebook.markup.labels import is_float
from coursebook.markup.media import embed_kind
from coursebook.markup.nodes import LISTS, Node, Tree
from coursebook.markup.private import KEYLESS
from coursebook.markup.roles import class_role
from coursebook.problems import Problem
from coursebook.project.theme import Theme

_TASKS = ("task", "exercise", "quiz", "lab")


def block_problems(tree: Tree, theme: Theme, language: str, well_nested: bool) -> Iterator[Problem]:
    for node in tree.of("Image"):
        yield from _image(node)
    # Past a missing or a stray fence, what is inside what is not as the author meant.
    if well_nested:
        yield from _headings(tree, theme)
        for node in (node for node in tree.of("Div") if not node.role):
            yield from _label(node, theme)
            yield from _contents(node, theme, language)


def _image(image: Node) -> Iterator[Problem]:
    around = image.parent or image
    described = (image.attributes.get("fig-alt") or image.attributes.get("alt") or "").strip()
    has_caption = any(ancestor.kind == "Figure" for ancestor in image.ancestors())
    block = (around.parent or around) if around.kind == "Link" else around
    is_alone = block.kind in ("Para", "Plain") and len(block.children) == len(around.children) == 1
    if not is_alone and is_float(image.id):
        yield image.problem("figure_in_text")
    elif not is_alone and described and image.words():
        yield image.notice("figure_in_text")
    elif described or embed_kind(image) not in ("", "picture"):
        return
    elif any(each.role == "cell" for each in image.ancestors()):
        yield Problem(image.place, "build.no_alt", notice=True)
    elif has_caption or not image.words():
        yield image.notice("image_without_alt")


def _headings(tree: Tree, theme: Theme) -> Iterator[Problem]:
    """A section inside an answer is most likely there because the answer was closed too late."""
    headings = tree.of("Header")
    for heading in (each for each in headings if each.detail <= 2):
        block = next((each for each in heading.ancestors() if class_role(each, theme)), None)
        is_folded = block and not set(block.classes).isdisjoint(("answer", "hint", "quiz"))
        if block and is_folded and block.children[0] is not heading:
            yield heading.problem("heading_in_block", opening=block.place)
    if all(each.detail != 1 for each in headings):
        yield tree.root.problem("no_title")


def _label(node: Node, theme: Theme) -> Iterator[Problem]:
    kinds = [name for name in node.classes if theme.block([name]) and name != "callout"]
    kinds += [f"#{node.id}"] * is_float(node.id)
    if len(set(kinds)) > 1:
        yield node.problem("two_kinds", one=kinds[0], other=kinds[1])
    elif not node.classes and node.id in theme.blocks:
        yield node.problem("id_for_class", name=node.id)
    elif is_float(node.id) and (len(node.children) < 2 or node.children[-1].kind != "Para"):
        yield node.notice("no_caption_paragraph", name=node.id)


def _contents(node: Node, theme: Theme, language: str) -> Iterator[Problem]:
    if "numeric" in node.classes and "quiz" not in node.classes:
        yield node.problem("unknown_class", name="numeric", nearest="quiz .numeric")
    if not (found := theme.block(node.classes)):
        return
    name, block = found
    kinds = [child.kind for child in node.children if child.kind != "Title"]
    in_answer = any("answer" in each.classes for each in node.ancestors())
    in_its_like = any(name in each.classes for each in node.ancestors())
    if (block.role in ("answer", "hint") and in_answer) or (block.role in _TASKS and in_its_like):
        yield node.problem("block_in_block", name=name)
    elif block.holds == "options":
        yield from () if KEYLESS in node.attributes else quiz_problems(node, language)
    elif wanted := {"list": LISTS, "definitions": ("DefinitionList",)}.get(block.holds):
        yield from [node.problem("needs_list", name=name)] * set(kinds).isdisjoint(wanted)
    elif block.holds == "tabs" and "Header" not in kinds:
        yield node.problem("needs_tabs")
    elif block.holds == "nothing" and kinds:
        yield node.problem("must_be_empty", name=name)
    elif block.holds == "something" and not kinds:
        yield node.problem("empty_block", name=name)
