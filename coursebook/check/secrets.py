"""Where a page's answers and quiz keys are written, and what may come from `_private/`."""

from collections.abc import Iterator

from coursebook.markup import quiz
from coursebook.markup.labels import takes_number
from coursebook.markup.nodes import Node, Tree
from coursebook.markup.private import KEYLESS
from coursebook.markup.roles import class_role, is_answer
from coursebook.markup.source import ABSENT
from coursebook.problems import Place, Problem
from coursebook.project.files import is_private
from coursebook.project.theme import Theme

_CONTENT = ("Text", "Code", "CodeBlock", "Math", "Cell", "Image", "Link", "Citation", "RawBlock")


def secrets(node: Node, theme: Theme) -> Iterator[Node]:
    """Each outermost answer, and each quiz's list of options."""
    is_quiz = class_role(node, theme) == "quiz" and KEYLESS not in node.attributes
    for child in node.children:
        if is_answer(child, theme) or (is_quiz and child is node.children[-1] and _is_key(child)):
            yield child
        else:
            yield from secrets(child, theme)


def within_secrets(root: Node, theme: Theme) -> set[Node]:
    return {node for secret in secrets(root, theme) for node in (secret, *secret.walk())}


def written_in_the_open(root: Node, theme: Theme) -> Iterator[Place]:
    return (place for secret in secrets(root, theme) for place in in_the_open(secret))


def in_the_open(secret: Node) -> list[Place]:
    """Its first line in each file that is not private."""
    inside = (node for part in secret.children if part.kind != "Title" for node in _all(part))
    firsts = {node.place.path: node.place for node in [*filter(_says_something, inside)][::-1]}
    return [place for path, place in firsts.items() if path and not is_private(path)]


def private_problems(tree: Tree, theme: Theme) -> Iterator[Problem]:
    """The site must be the same where the private files are missing, as they are on GitHub."""
    private = [node for node in tree.nodes if is_private(node.place.path) or ABSENT in node.text]
    inside = within_secrets(tree.root, theme) if private else set()
    outside = {node.place.path: node for node in private[::-1] if node not in inside}
    yield from (node.problem("private_in_the_open") for node in outside.values())
    for node in private:
        if node in inside and takes_number(node.kind, node.id):
            yield node.problem("private_label", name=node.id)


def _is_key(node: Node) -> bool:
    return bool(node.children) and quiz.has_boxes(node)


def _all(node: Node) -> tuple[Node, ...]:
    return node, *node.walk()


def _says_something(node: Node) -> bool:
    return node.kind in _CONTENT and (node.kind != "Text" or node.text.strip() not in ("", ABSENT))
