"""A quiz is a question, then a list of options: one right, each with its feedback."""

import re
from collections.abc import Iterator
from itertools import pairwise

from coursebook.markup.tree import Node, Tree
from coursebook.problems import Problem

RIGHT, WRONG = "☒", "☐"


def boxes(quiz: Node) -> str:
    """One character for each option: RIGHT, WRONG, or "?" if it has no box."""
    marks = (item.words()[:1] for item in _options(quiz))
    return "".join(mark if mark in (RIGHT, WRONG) else "?" for mark in marks)


def quiz_problems(tree: Tree, quiz: Node) -> Iterator[Problem]:
    options, marks = _options(quiz), boxes(quiz)
    numeric = "numeric" in quiz.classes
    for block, following in pairwise(quiz.children):
        if block.kind == "BulletList" and block.words().startswith((RIGHT, WRONG)):
            yield tree.problem(following, "quiz_split")
            return
    if not options:
        yield tree.problem(quiz, "quiz_without_options")
        return
    if len(quiz.children) == 1:
        yield tree.problem(quiz, "quiz_without_question")
    if len(options) == 1 and not numeric:
        yield tree.problem(quiz, "quiz_one_option")
    if "?" not in marks and marks.count(RIGHT) != 1:
        yield tree.problem(quiz, "quiz_key", count=marks.count(RIGHT))
    for option, mark in zip(options, marks, strict=True):
        if mark == "?":
            yield tree.problem(option, "quiz_no_box")
        elif len(option.children) < 2:
            yield tree.problem(option, "quiz_no_feedback")
        elif numeric and not _is_decimal(option.children[0].words()):
            yield tree.problem(option, "quiz_not_a_number")
    tolerance = quiz.attributes.get("tolerance")
    if tolerance is not None and not (numeric and re.fullmatch(r"\d*[.,]?\d+", tolerance)):
        yield tree.problem(quiz, "quiz_tolerance")


def _options(quiz: Node) -> list[Node]:
    last = quiz.children[-1:]
    return last[0].children if last and last[0].kind == "BulletList" else []


def _is_decimal(label: str) -> bool:
    return bool(re.search(r"\d", label)) and not re.search(r"\d\s*/\s*\d|\\d?frac", label)
