"""Rules over the tree, and nothing else.

Each version of a page is proofread once (`proof`). What depends on other files is then worked out
from those proofs: `references` and `parity`.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from coursebook.check.bibliography import read_bibliography
from coursebook.check.paper import settings_problems
from coursebook.check.parity import differences
from coursebook.check.proof import Proof, proofs_of
from coursebook.check.references import References
from coursebook.markup.holding import holdings
from coursebook.markup.shortcodes import shortcode_texts
from coursebook.markup.source import Source
from coursebook.problems import Place, Problem, errors
from coursebook.project.book import Book, Chapter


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
        # All of a draft is held back, so any of it may be private.
        problems += (p for p in proof.problems if not (holding.draft and "private_" in p.key))
        if holding.answers and not holding.draft:
            problems += (Problem(place, "held.absent") for place in source.absent)

    faulty: dict[str, set[Place]] = defaultdict(set)
    for problem in errors(problems):
        faulty[problem.place.path].add(problem.place)
    for one, two in book.translations:
        places = faulty[one.path] | faulty[two.path]
        found = differences((proofs[one], proofs[two]), (one.path, two.path), places)
        problems += (replace(each, notice=held[one.stem].draft) for each in found)
    return problems


def reference_problems(book: Book, proofs: Mapping[Chapter, Proof]) -> Iterator[Problem]:
    works, problems = read_bibliography(book)
    yield from problems
    references = References(book, proofs, works)
    for language in book.editions:
        yield from references.problems(language)
