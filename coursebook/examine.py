"""All that can be wrong with a book: what reading it shows, and what running it does."""

from coursebook.check import check, missing_tables
from coursebook.document.weave import weave
from coursebook.execute import Executor
from coursebook.execute.results import Executed
from coursebook.execute.supplies import Supplies, supplies_for
from coursebook.markup.source import read_source
from coursebook.problems import BookError, Place, Problem
from coursebook.problems.console import Console
from coursebook.project.book import SETTINGS, Book, Chapter
from coursebook.runtime import toolchain
from coursebook.runtime.parallel import in_parallel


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
    reported: list[Problem] = []
    try:
        with Executor(console) as executor:
            try:
                supplies = _start(book, executor, console, strict)
            except BookError:
                reported += proofread(book, console)
                raise
            reported += proofread(book, console)
            console.report(missing := missing_tables(book, supplies.data_files))
            reported += missing
            results = executor.finish()
        in_parallel(lambda c: weave(book, c, *results[c]), results)
    except BookError as error:
        places = {problem.place for problem in reported}
        raise BookError(p for p in error.problems if p.place not in places) from None
    if reported:
        raise BookError([])
    return supplies, results


def _start(book: Book, executor: Executor, console: Console, strict: bool) -> Supplies:
    """The pages run while the tools are installed and the text is read."""
    supplies = supplies_for(book)
    if strict and supplies.notice:
        notice = {"notice": supplies.notice[console.language]}
        raise BookError([Problem(Place(SETTINGS), "build.strict", notice)])
    sources = {chapter: read_source(book.root, chapter.path) for chapter in book.chapters}
    executor.start(book, supplies, {c: each for c, each in sources.items() if not each.problems})
    return supplies
