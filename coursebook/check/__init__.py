"""Rules over the tree, and nothing else.

Each version of a page is proofread once (`proof`). What depends on other files is then worked out
from those proofs: `references` and `parity`.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from coursebook.check.bibliography import read_bibliography
from coursebook.check.paper import settings_problems
from coursebook.check.parity import differences
from coursebook.check.proof import Proof, proofs_of
from coursebook.check.references import References
from coursebook.markup.shortcodes import shortcode_texts
from coursebook.markup.source import Source
from coursebook.problems import Place, Problem
from coursebook.project.book import Book, Chapter


def check(book: Book, sources: Mapping[Chapter, Source]) -> list[Problem]:
    """Every error that can be found without running the book's code, the settings' included.

    A difference between the languages has a key that starts with `parity.`.
    """
    proofs = proofs_of(book, sources)
    problems = [*book.problems, *settings_problems(book), *reference_problems(book, proofs)]
    for chapter, proof in proofs.items():
        shortcodes = shortcode_texts(book, chapter.language, sources[chapter])
        problems += [*proof.problems, *(each for each in shortcodes if isinstance(each, Problem))]

    faulty: dict[str, set[Place]] = defaultdict(set)
    for problem in problems:
        faulty[problem.place.path].add(problem.place)
    first, second = ({c.stem: c for c in each.chapters} for each in book.editions.values())
    for one, two in ((first[stem], second[stem]) for stem in first if stem in second):
        places = faulty[one.path] | faulty[two.path]
        problems += differences((proofs[one], proofs[two]), (one.path, two.path), places)
    return problems


def reference_problems(book: Book, proofs: Mapping[Chapter, Proof]) -> Iterator[Problem]:
    works, problems = read_bibliography(book)
    yield from problems
    references = References(book, proofs, works)
    for language in book.editions:
        yield from references.problems(language)
