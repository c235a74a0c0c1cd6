"""A quiz's parts, its key and its id."""

from collections.abc import Iterable

from coursebook.markup import quiz
from coursebook.markup.nodes import Node, div, line


def quiz_parts(node: Node, language: str) -> list[Node]:
    """The question, then each option: its label and its feedback.

    The quiz itself gets `choose="several"`, which is all that a copy without the key may tell.
    """
    parts, options = [div("question", node.children[:-1])], quiz.options(node)
    if "numeric" not in node.classes and sum(bool(option.right) for option in options) > 1:
        node.attributes["choose"] = "several"
    for option in options:
        content = [*line(option.label), div("feedback", option.feedback)]
        parts.append(div("option", content, verdict="right" if option.right else "wrong"))
        if "numeric" in node.classes and (number := quiz.number(option.label, language)):
            stated = quiz.tolerance(node)
            tolerance = number.half_unit if stated is None else stated
            parts[-1].attributes |= {
                "value": f"{number.value:.15g}",
                "tolerance": f"{tolerance:.15g}",
            }
    return parts


def name_quizzes(nodes: Iterable[Node]) -> None:
    """Readers' results are kept under these ids. Counting within the section gives the same id in
    both languages, and a new quiz elsewhere in the chapter does not shift it.
    """
    section, count = "page", 0
    for node in nodes:
        if node.kind == "Header":
            section, count = node.id, 0
        elif node.role == "quiz" and not node.id:
            count += 1
            node.id = f"quiz-{section}-{count}"
