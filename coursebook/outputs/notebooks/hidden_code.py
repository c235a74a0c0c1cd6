"""Gives a notebook the statements of its page's hidden cells that its own code needs."""

import builtins
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from coursebook.check.statements import ANY_NAME, Statement, python_statements
from coursebook.markup.reader import read
from coursebook.markup.roles import class_role, is_answer
from coursebook.markup.source import Cell, Source
from coursebook.outputs.notebooks.cells import NotebookCell
from coursebook.outputs.notebooks.r_statements import r_statements
from coursebook.project.theme import Theme

_STATEMENTS = {"python": python_statements, "r": r_statements}


class _Step(NamedTuple):
    cell: Cell
    statements: list[Statement]
    is_shown: bool
    position: int
    """Of the notebook's cell that shows it, or else of the next one that shows any."""


def with_hidden_code(
    cells: Sequence[NotebookCell],
    language: str,
    source: Source,
    theme: Theme,
    given: Collection[str],
    has_answers: bool,
    stand_in: Callable[[str], str],
) -> list[NotebookCell]:
    """`given` are names that the notebook sets by itself. Without `has_answers`, nothing inside an
    answer is taken; with them, it is folded like the rest of the solution. `stand_in` gives the
    code that goes in a statement's place, if that cannot go as it is.
    """
    steps = list(_steps(cells, language, source))
    # Finding the answers takes a run of Pandoc, which most pages can do without.
    if not _needed(steps, given, ()):
        return list(cells)
    secret = _inside_answers(source, theme)
    needed = _needed(steps, given, () if has_answers else set(_solving(steps, secret)))
    added: dict[tuple[int, bool], list[str]] = {}
    for step in steps:
        if code := [stand_in(each.code) or each.code for each in step.statements if each in needed]:
            is_secret, position = id(step.cell) in secret, step.position
            # An exercise's set-up comes before the student's attempt.
            if not is_secret and cells[position].role == "solution":
                position = _attempt_before(cells, position)
            added.setdefault((position, is_secret), []).extend(code)
    result = list(cells)
    for (position, is_secret), code in reversed(added.items()):
        result.insert(position, NotebookCell("solution" if is_secret else "setup", "\n".join(code)))
    return result


def _steps(cells: Sequence[NotebookCell], language: str, source: Source) -> Iterator[_Step]:
    own = [each for each in source.cells if each.language == language]
    written = {each.code for each in own}
    waiting = [
        position
        for position, cell in enumerate(cells)
        if cell.role in ("code", "solution") and cell.source in written
    ][::-1]
    for cell in own:
        if not waiting:
            return
        position = waiting[-1]
        if is_shown := _is_listed(cell) and cell.code == cells[position].source:
            waiting.pop()
        if is_shown or cell.option("eval") is not False:
            yield _Step(cell, _STATEMENTS[language](cell.code), is_shown, position)


def _is_listed(cell: Cell) -> bool:
    """The book's default for `echo` is Python's alone."""
    echo = cell.option("echo") if cell.language == "python" else cell.options.get("echo")
    return echo is not False and cell.option("include") is not False


def _needed(
    steps: Sequence[_Step], given: Collection[str], withheld: Collection[Statement]
) -> set[Statement]:
    """From the last statement to the first, following each name back to where it is bound."""
    statements = [(each, step) for step in steps for each in step.statements]
    deferred: dict[str, set[str]] = {}
    for statement, _ in statements:
        for name in statement.binds:
            deferred.setdefault(name, set()).update(statement.defers)
    known = {*deferred, *dir(builtins)}
    needed: set[Statement] = set()
    wanted: set[str] = set()
    for statement, step in reversed(statements):
        serves = not wanted.isdisjoint(statement.binds | statement.changes) or (
            ANY_NAME in statement.binds and not wanted <= known
        )
        if not (step.is_shown or serves):
            continue
        if statement in withheld:
            # What it sets is left for the student to write.
            wanted -= set() if statement.is_import else statement.binds
        else:
            wanted -= statement.binds
            wanted |= _reached(statement.reads, deferred).difference(given)
            needed.update([] if step.is_shown else [statement])
    return needed


def _solving(steps: Sequence[_Step], secret: Collection[int]) -> Iterator[Statement]:
    """Those of the answers, and those of later hidden cells that set the same names again."""
    solved: set[str] = set()
    for step in (each for each in steps if not each.is_shown):
        for statement in step.statements:
            names = set() if statement.is_import else statement.binds | statement.changes
            if id(step.cell) in secret:
                solved |= names
            if id(step.cell) in secret or names & solved:
                yield statement


def _reached(names: set[str], deferred: dict[str, set[str]]) -> set[str]:
    """With what the functions among them read."""
    reached, pending = set(names), list(names)
    while pending:
        new = deferred.get(pending.pop(), set()) - reached
        reached |= new
        pending += new
    return reached


def _inside_answers(source: Source, theme: Theme) -> set[int]:
    """Cells, by their `id`. A quiz's feedback counts as an answer."""
    return {
        id(node.detail)
        for node in read(source).tree.of("Cell")
        for outer in node.ancestors()
        if is_answer(outer, theme)
        or (class_role(outer, theme) == "quiz" and node.parent is not outer)
    }


def _attempt_before(cells: Sequence[NotebookCell], position: int) -> int:
    before = next((at for at in reversed(range(position)) if cells[at].role != "text"), position)
    return before if cells[before].role == "attempt" else position
