"""What a quiz must hold."""

from collections.abc import Iterator
from itertools import pairwise

from coursebook.markup import quiz
from coursebook.markup.nodes import Node
from coursebook.problems import Problem


def quiz_problems(node: Node, language: str) -> Iterator[Problem]:
    options, numeric = quiz.options(node), "numeric" in node.classes
    for block, following in pairwise(node.children):
        if quiz.has_boxes(block):
            yield following.problem("quiz_split")
            return
    if not options:
        yield node.problem("quiz_without_options")
        return
    if all(child.kind == "Title" for child in node.children[:-1]):
        yield node.problem("quiz_without_question")
    if len(options) == 1 and not numeric:
        yield node.problem("quiz_one_option")
    marks = [option.right for option in options]
    if None not in marks and marks.count(True) != 1:
        yield node.problem("quiz_key", count=marks.count(True))
    for option in options:
        if option.right is None:
            yield option.item.problem("quiz_no_box")
        elif not option.feedback:
            yield option.item.problem("quiz_no_feedback")
        elif numeric and not quiz.number(option.label, language):
            yield option.item.problem("quiz_not_a_number")
    if "tolerance" in node.attributes and (not numeric or quiz.tolerance(node) is None):
        yield node.problem("quiz_tolerance")
