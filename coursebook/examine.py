"""All that can be wrong with a book: first what reading it shows, then what running it does."""

from coursebook import toolchain
from coursebook.book import SETTINGS, Book, Chapter
from coursebook.check import check, missing_tables
from coursebook.console import Console
from coursebook.execute import Executor
from coursebook.parallel import in_parallel
from coursebook.problems import BookError, Place, Problem
from coursebook.results import Executed
from coursebook.source import read_source
from coursebook.supplies import Supplies, supplies_for
from coursebook.weave import weave


def proofread(book: Book, console: Console) -> list[Problem]:
    """What needs no execution, reported at once."""
    if not toolchain.is_installed():
        console.say("progress.installing")
    problems = check(book)
    console.report(problems)
    return problems


def examine(
    book: Book, console: Console, strict: bool = False
) -> tuple[Supplies, dict[Chapter, Executed]]:
    """The book's data and results, or a `BookError` with the problems not yet reported."""
    reported = proofread(book, console)
    try:
        supplies = supplies_for(book)
        if strict and supplies.notice:
            notice = {"notice": supplies.notice[console.language]}
            raise BookError([Problem(Place(SETTINGS), "build.strict", notice)])
        console.report(missing := missing_tables(book, supplies.data_files))
        reported += missing
        sources = {chapter: read_source(book.root, chapter.path) for chapter in book.chapters}
        readable = {chapter: source for chapter, source in sources.items() if not source.problems}
        with Executor(console) as executor:
            results = executor.execute(book, supplies, readable)
        in_parallel(lambda c: weave(book, c, *results[c]), readable)
    except BookError as error:
        places = {problem.place for problem in reported}
        raise BookError(p for p in error.problems if p.place not in places) from None
    if reported:
        raise BookError([])
    return supplies, results
