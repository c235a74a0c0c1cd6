"""All that can be learnt from one page alone. Only a page that changed is read again."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from coursebook.check.blocks import block_problems
from coursebook.check.cells import code_problems
from coursebook.check.fences import fence_problems
from coursebook.check.formulas import formula_problems, spans_meant_as_maths, typed_formula_problems
from coursebook.check.names import Name, names
from coursebook.check.outline import Piece, outline
from coursebook.check.paper import paper_problems
from coursebook.check.prose import printed_fences, prose_problems, raw_problems
from coursebook.check.secrets import dependence_problems, lookalike_problems, private_problems
from coursebook.check.vocabulary import vocabulary_problems
from coursebook.markup.conditions import formats_showing
from coursebook.markup.nodes import Tree
from coursebook.markup.reader import read
from coursebook.markup.shortcodes import icon_notices
from coursebook.markup.source import Source
from coursebook.problems import Place, Problem
from coursebook.project.book import Book, Chapter
from coursebook.project.theme import Theme
from coursebook.runtime.parallel import in_parallel

_UNREAD = ("not_utf8", "too_large", "unreadable", "open_code", "open_comment", "no_include")


@dataclass(frozen=True, eq=False)
class Proof:
    problems: list[Problem]
    names: list[Name]
    outline: list[Piece]
    complete: bool
    """False if some of it could not be read, so that its names may be missing."""
    comparable: bool
    """Whether its structure is sound enough to be compared with its translation's."""
    numbered: bool

    @cached_property
    def labels(self) -> list[Name]:
        return [name for name in self.names if name.role in ("label", "numbered")]

    @cached_property
    def uses(self) -> list[Name]:
        return [name for name in self.names if name.role not in ("label", "numbered", "anchor")]

    @cached_property
    def anchors(self) -> set[str]:
        defined = (name for name in self.names if name.role in ("label", "numbered", "anchor"))
        return {name.text for name in defined if name.formats}


_proofs: WeakKeyDictionary[Source, dict[tuple[str, str], Proof]] = WeakKeyDictionary()


def proofs_of(book: Book, sources: Mapping[Chapter, Source]) -> dict[Chapter, Proof]:
    def known(chapter: Chapter) -> Proof | None:
        return _proofs.get(sources[chapter], {}).get((chapter.language, book.theme.digest))

    def prove(chapter: Chapter) -> None:
        source, version = sources[chapter], (chapter.language, book.theme.digest)
        key = source.digest, source.problems, source.path, version
        kept = book.store.text("check", key, lambda: _examine(source, book.theme, chapter.language))
        _proofs.setdefault(source, {})[version] = _decode(json.loads(kept))

    in_parallel(prove, [chapter for chapter in sources if not known(chapter)])
    return {chapter: proof for chapter in sources if (proof := known(chapter))}


def meaning_problems(
    tree: Tree, theme: Theme, language: str, well_nested: bool = True
) -> Iterator[Problem]:
    """The rules that hold of what cells return, as they do of what is typed."""
    yield from vocabulary_problems(tree, theme)
    yield from block_problems(tree, theme, language, well_nested)
    yield from formula_problems(tree, language)
    yield from raw_problems(tree, language)
    yield from printed_fences(tree)
    yield from paper_problems(tree, language)


def as_json(found: object) -> str:
    return json.dumps(found, default=lambda v: (v.path, v.line) if isinstance(v, Place) else str(v))


def decoded_names(fields: Iterable[list[Any]]) -> list[Name]:
    return [
        Name(role, text, Place(*at), tuple(shown), secret)
        for role, text, at, shown, secret in fields
    ]


def encoded_problems(problems: Iterable[Problem]) -> list[object]:
    return [(each.place, each.key, each.values, each.notice) for each in problems]


def decoded_problems(fields: Iterable[list[Any]]) -> list[Problem]:
    return [Problem(Place(*at), *rest) for at, *rest in fields]


def _examine(source: Source, theme: Theme, language: str) -> str:
    reading = read(source)
    draft, tree = reading.draft, reading.tree
    problems = [*source.problems, *reading.problems, *code_problems(source, tree)]
    problems += [*icon_notices(source), *private_problems(tree, theme)]
    problems += [*dependence_problems(source, reading, theme), *lookalike_problems(tree, theme)]
    complete = not any(problem.key.removeprefix("source.") in _UNREAD for problem in problems)
    fences = list(fence_problems(reading))
    well_nested = complete and not fences
    problems += [*fences, *typed_formula_problems(reading), *prose_problems(source, reading)]
    # The commands of a formula that was not taken for one are no second mistake.
    mistaken = {
        draft.lines[row].place
        for start, end in spans_meant_as_maths(reading)
        for row in range(draft.row(start), draft.row(end - 1) + 1)
    }
    problems += (
        problem
        for problem in meaning_problems(tree, theme, language, well_nested)
        if problem.key != "check.raw_tex" or problem.place not in mistaken
    )
    shown = formats_showing(tree, language)
    titles = [node for node in tree.of("Header") if node.detail == 1 and shown[node]]
    found = {
        "problems": encoded_problems(problems),
        "names": list(names(tree, theme, language, reading)),
        "outline": outline(reading, language),
        "complete": complete,
        "comparable": well_nested and bool(titles),
        "numbered": not (titles and "unnumbered" in titles[0].classes),
    }
    return as_json(found)


def _decode(found: dict[str, Any]) -> Proof:
    return Proof(
        decoded_problems(found.pop("problems")),
        decoded_names(found.pop("names")),
        [
            Piece(kind, sign, shown, Place(*at), n)
            for kind, sign, shown, at, n in found.pop("outline")
        ],
        **found,
    )
