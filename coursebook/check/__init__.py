"""Every mistake in the book that can be found without running its code.

A page is read by Pandoc and KaTeX once for each version of it (`page`). What depends on other
files is then worked out from those readings: `references` and `parity`.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator

from coursebook.check.bibliography import read_bibliography
from coursebook.check.drift import translation_drift
from coursebook.check.page import read_pages
from coursebook.check.parity import differences
from coursebook.check.references import References, dead_table_links
from coursebook.markup.shortcodes import shortcode_markdown
from coursebook.markup.source import Prose, Shortcode, Source, read_source
from coursebook.problems import Place, Problem
from coursebook.project.book import Book

__all__ = ["check", "missing_tables", "translation_drift"]


def check(book: Book) -> list[Problem]:
    """Errors only, those of the settings included.

    A difference between the languages has a key that starts with `parity.`.
    """
    sources = {chapter: read_source(book.root, chapter.path) for chapter in book.chapters}
    pages = dict(zip(sources, read_pages(book.store, list(sources.values())), strict=True))
    works, problems = read_bibliography(book)
    problems += book.problems
    for chapter, page in pages.items():
        problems += [*page.problems, *_shortcodes(book, chapter.language, sources[chapter])]
    references = References(book, pages, works)
    for language in book.editions:
        problems += references.problems(language)

    faulty: dict[str, set[Place]] = defaultdict(set)
    for problem in problems:
        faulty[problem.place.path].add(problem.place)
    first, second = ({c.stem: c for c in each.chapters} for each in book.editions.values())
    for one, two in ((first[stem], second[stem]) for stem in first if stem in second):
        places = faulty[one.path] | faulty[two.path]
        problems += differences((pages[one], pages[two]), (one.path, two.path), places)
    return problems


def missing_tables(book: Book, tables: Collection[str]) -> list[Problem]:
    """Links to tables that the book does not have, which only its supplier can tell."""
    sources = [read_source(book.root, chapter.path) for chapter in book.chapters]
    return list(dead_table_links(read_pages(book.store, sources), tables))


def _shortcodes(book: Book, language: str, source: Source) -> Iterator[Problem]:
    for segment in source.segments:
        for part in segment.parts if isinstance(segment, Prose) else ():
            if isinstance(part, Shortcode):
                result = shortcode_markdown(book, language, part)
                if isinstance(result, Problem):
                    yield result
