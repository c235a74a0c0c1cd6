"""What a quiz must hold."""

from collections.abc import Iterator
from itertools import pairwise

from coursebook.markup import quiz
from coursebook.markup.nodes import Node
from coursebook.problems import Problem

# Moodle gives an option no less than a twentieth of the mark.
_MOST_RIGHT = 20


def quiz_problems(node: Node, language: str) -> Iterator[Problem]:
    options, numeric = quiz.options(node), "numeric" in node.classes
    for block, following in pairwise(node.children):
        if quiz.has_boxes(block):
            yield _problem(following, "split")
            return
    if not options:
        yield _problem(node, "without_options")
        return
    if all(child.kind == "Title" for child in node.children[:-1]):
        yield _problem(node, "without_question")
    if len(options) == 1 and not numeric:
        yield _problem(node, "one_option")
    marks = [option.right for option in options]
    if None not in marks and not any(marks):
        yield _problem(node, "no_key")
    if marks.count(True) > _MOST_RIGHT and not numeric:
        yield _problem(node, "too_many_right", most=_MOST_RIGHT)
    for option in options:
        if option.right is None:
            yield _problem(option.item, "no_box")
        elif not option.feedback:
            yield _problem(option.item, "no_feedback")
        elif numeric and not quiz.number(option.label, language):
            yield _problem(option.item, "not_a_number")
    if "tolerance" in node.attributes and (not numeric or quiz.tolerance(node) is None):
        yield _problem(node, "tolerance")


def _problem(node: Node, key: str, **values: object) -> Problem:
    return Problem(node.place, f"quiz.{key}", values)
