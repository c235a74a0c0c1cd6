"""Where a page's answers and quiz keys are written, and what may come from `_private/`."""

import re
from collections.abc import Iterator

from coursebook.check.leanings import leanings
from coursebook.markup import quiz
from coursebook.markup.draft import VALUE, value_index
from coursebook.markup.labels import takes_number
from coursebook.markup.nodes import Node, Tree
from coursebook.markup.private import KEYLESS, NUMBERS
from coursebook.markup.raw_tex import DEFINES
from coursebook.markup.reader import Reading
from coursebook.markup.roles import class_role, is_answer
from coursebook.markup.source import ABSENT, Source
from coursebook.problems import Place, Problem
from coursebook.project.files import is_private
from coursebook.project.theme import Theme

_SOLUTION = re.compile(
    r"(?i)\W*(?:(?:ver|mostrar|show|see)(?: la| the)? )?"
    r"(?:(?:re)?soluci[oó]n(?:es)?|respuestas?|solutions?|answers?)"
    r"(?: (?:del?|al?|to|of)(?: la| the)?)?(?: (?:ejercicio|exercise))?[\W\d]*"
)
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
        is_numbered = node in inside and takes_number(node.kind, node.id)
        if is_numbered and not any(NUMBERS in each.attributes for each in node.ancestors()):
            yield node.problem("private_label", name=node.id)


def dependence_problems(source: Source, reading: Reading, theme: Theme) -> Iterator[Problem]:
    """What the open text takes from an answer. If that is private, it is missing on GitHub."""
    for line in source.lines:
        if is_private(line.place.path) and DEFINES.search(line.text):
            yield Problem(line.place, "check.private_macro")
    inside = within_secrets(reading.tree.root, theme)
    cells = {id(node.detail) for node in inside if node.kind == "Cell"}
    marks = (found for node in inside for found in VALUE.finditer(node.text))
    values = {id(reading.draft.values[value_index(found)]) for found in marks}
    leaning = (each for each in leanings(source, cells) if id(each.user) not in values)
    for user, name, origin in {id(each.origin): each for each in [*leaning][::-1]}.values():
        told = {"name": name, "other": origin.place}
        if is_private(origin.place.path):
            yield Problem(user.place, "check.private_needed", told)
        else:
            yield Problem(user.place, "held.open_use", told, notice=True)


def lookalike_problems(tree: Tree, theme: Theme) -> Iterator[Problem]:
    """Solutions in all but their markup, which `answers: false` would publish."""
    inside = within_secrets(tree.root, theme)
    for node in (each for each in tree.of("Div", "Header", "Cell") if each not in inside):
        around = node.parent or node
        if node.kind == "Cell":
            is_named = any(map(_SOLUTION.fullmatch, node.detail.texts("tags")))
            is_named |= bool(_SOLUTION.fullmatch(node.detail.text_option("code-summary")))
        elif node.kind == "Header":
            is_named = bool(_SOLUTION.fullmatch(node.words()))
        else:
            titles = (n for n in node.children[:1] if n.kind == "Title" or "summary" in n.classes)
            is_named = any(_SOLUTION.fullmatch(each.words()) for each in titles)
        if is_named:
            # A section may be called so for another reason.
            is_section = node.kind == "Header" and around is tree.root
            yield Problem(node.place, "held.open_solution", notice=is_section)
        elif "fold" in node.classes or node.attributes.get("collapse") == "true":
            first = node.children[0] if node.children else node
            if not _SOLUTION.fullmatch(first.words()):
                yield Problem(node.place, "held.open_fold", notice=True)


def _is_key(node: Node) -> bool:
    return bool(node.children) and quiz.has_boxes(node)


def _all(node: Node) -> tuple[Node, ...]:
    return node, *node.walk()


def _says_something(node: Node) -> bool:
    is_blank = node.text == ABSENT or (node.kind in ("Text", "Math") and not node.text.strip())
    return node.kind in _CONTENT and not is_blank
