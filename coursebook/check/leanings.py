"""Code that uses what certain earlier cells set."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from coursebook.check.statements import python_statements
from coursebook.markup.source import Cell, Inline, Source


class Leaning(NamedTuple):
    user: Cell | Inline
    name: str
    origin: Cell


def leanings(source: Source, origins: Collection[int]) -> Iterator[Leaning]:
    """`origins` are cells, by their `id`. What is computed from such a name comes from them too."""
    owners: dict[str, Cell] = {}
    imported: set[str] = set()
    for step in _steps(source) if origins else ():
        own = step if isinstance(step, Cell) and id(step) in origins else None
        for statement in python_statements(step.code):
            used = sorted(statement.reads & owners.keys())
            if used and not own:
                yield Leaning(step, used[0], owners[used[0]])
            names = statement.binds | statement.changes
            if origin := own or (owners[used[0]] if used else None):
                owners |= dict.fromkeys(
                    names - (imported if statement.is_import else set()), origin
                )
                continue
            imported |= names if statement.is_import else set()
            owners = {name: cell for name, cell in owners.items() if name not in statement.binds}


def _steps(source: Source) -> Iterator[Cell | Inline]:
    for segment in source.segments:
        if not isinstance(segment, Cell):
            yield from segment.inlines
        elif segment.runs:
            yield segment
