"""What stands in a chapter for the answers in `_private/`, so that it can do without them."""

from collections.abc import Iterator

from coursebook.markup import quiz
from coursebook.markup.draft import VALUE
from coursebook.markup.labels import is_float, kind_of, takes_number
from coursebook.markup.nodes import Node, placed, text
from coursebook.markup.source import ABSENT
from coursebook.problems import Problem

KEYLESS = "course-keyless"
NUMBERS = "course-numbers"


def settle_keys(root: Node) -> Iterator[Problem]:
    """A quiz may have its bare options, and then an answer that holds the whole list. It is left
    as any other, or marked `KEYLESS` where that list is not to be had.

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


def settle_numbers(root: Node) -> Iterator[Problem]:
    """A block with `NUMBERS` lists the labels in a private file, which keep their numbers where it
    is missing. Its detail is from where to where it was written.
    """
    for node in [each for each in root.walk() if NUMBERS in each.attributes]:
        listed, node.detail = node.attributes[NUMBERS].split(), (node.start, node.end)
        if node.words() == ABSENT:
            node.children += (placed(_stand_in(label), node.place, node.start) for label in listed)
        elif (found := numbered_labels(node)) != listed:
            yield node.problem("numbers_differ", written=f'{NUMBERS}="{" ".join(found)}"')


def numbered_labels(node: Node) -> list[str]:
    """Less those of a figure's parts."""
    found = []
    for child in node.children:
        found += [child.id] * takes_number(child.kind, child.id)
        found += [] if is_float(child.id) else numbered_labels(child)
    return found


def _stand_in(label: str) -> Node:
    if kind_of(label) == "eq":
        return Node("Para", [Node("Math", id=label, detail=True)])
    if kind_of(label) == "sec":
        return Node("Header", [text(ABSENT)], id=label, detail=3)
    return Node("Div", [Node("Para", [text(ABSENT)]) for _ in range(2)], id=label)


def _labels(options: Node) -> list[str]:
    each_label = (option.label for option in quiz.options(Node("Div", [options])))
    return [VALUE.sub("", Node("Plain", label).words()) for label in each_label]
