"""A quiz whose key is kept apart: its bare options, then an answer that holds the whole list."""

from collections.abc import Iterator

from coursebook.markup import quiz
from coursebook.markup.draft import VALUE
from coursebook.markup.nodes import Node
from coursebook.markup.source import ABSENT
from coursebook.problems import Problem

KEYLESS = "course-keyless"


def settle_keys(root: Node) -> Iterator[Problem]:
    """Leaves such a quiz as any other, or marked `KEYLESS` where the list is not to be had.

    Its detail is from where to where the options and the answer were written.
    """
    for node in [each for each in root.walk() if each.kind == "Div" and "quiz" in each.classes]:
        key = node.children[-1] if node.children else node
        if "answer" not in key.classes or len(key.children) != 1:
            continue
        is_absent = key.words() == ABSENT
        if not (is_absent or quiz.has_boxes(key.children[0])):
            continue
        node.children.pop()
        has_options = bool(node.children) and quiz.has_boxes(node.children[-1])
        bare = node.children.pop() if has_options else Node("BulletList")
        node.detail = bare.start if has_options else key.start, key.end
        if is_absent:
            node.attributes[KEYLESS] = "several" if "several" in key.classes else "one"
        elif has_options and _labels(bare) != _labels(key.children[0]):
            yield bare.problem("key_differs", other=key.children[0].place)
        node.children.append(bare if is_absent else key.children[0])


def _labels(options: Node) -> list[str]:
    each_label = (option.label for option in quiz.options(Node("Div", [options])))
    return [VALUE.sub("", Node("Plain", label).words()) for label in each_label]
