"""Rules over the tree, and nothing else.

Each version of a page is proofread once (`proof`). What depends on other files is then worked out
from those proofs: `references` and `parity`.
"""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from coursebook.check.bibliography import read_bibliography
from coursebook.check.paper import settings_problems
from coursebook.check.parity import differences
from coursebook.check.proof import Proof, proofs_of
from coursebook.check.references import References
from coursebook.markup.holding import Holding, holdings
from coursebook.markup.shortcodes import shortcode_texts
from coursebook.markup.source import Source
from coursebook.problems import Place, Problem, errors
from coursebook.project.book import Book, Chapter
from coursebook.project.files import is_private, joined


def check(book: Book, sources: Mapping[Chapter, Source]) -> list[Problem]:
    """Every problem that can be found without running the book's code, the settings' included.

    A difference between the languages has a key that starts with `parity.`.
    """
    proofs = proofs_of(book, sources)
    problems = [*book.problems, *settings_problems(book), *reference_problems(book, proofs)]
    held = holdings(sources)
    for chapter, proof in proofs.items():
        source, holding = sources[chapter], held[chapter.stem]
        shortcodes = shortcode_texts(book, chapter.language, source)
        problems += (each for each in shortcodes if isinstance(each, Problem))
        problems += _as_held(chapter, source, proof, holding)

    faulty: dict[str, set[Place]] = defaultdict(set)
    for problem in errors(problems):
        faulty[problem.place.path].add(problem.place)
    for one, two in book.translations:
        places = faulty[one.path] | faulty[two.path]
        found = differences((proofs[one], proofs[two]), (one.path, two.path), places)
        problems += (replace(each, notice=held[one.stem].draft) for each in found)
    return problems


def _as_held(chapter: Chapter, source: Source, proof: Proof, holding: Holding) -> Iterator[Problem]:
    """Some are problems only while the page is held back, or only while it is not."""
    for problem in proof.problems:
        if not (
            (holding.draft and problem.key.startswith("check.private_"))
            or (holding.answers and problem.key.startswith("held.open_"))
        ):
            yield problem
    stem = {"stem": chapter.stem}
    if not holding.answers or holding.draft:
        yield from (Problem(at, "held.missing", notice=True) for at in source.absent[:1])
        return
    private = [*source.absent, *(at for _, at in source.lines if is_private(at.path))]
    yield from (Problem(at, "held.absent", stem) for at in private[:1])
    for name in proof.uses:
        path = joined(posixpath.dirname(chapter.path), name.text)
        if name.secret and not private and is_private(path):
            yield Problem(name.place, "held.still_private", {"path": path})


def reference_problems(book: Book, proofs: Mapping[Chapter, Proof]) -> Iterator[Problem]:
    works, problems = read_bibliography(book)
    yield from problems
    references = References(book, proofs, works)
    for language in book.editions:
        yield from references.problems(language)
