"""`coursebook check` and `coursebook build`."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from coursebook import outputs
from coursebook.check.drift import translation_drift
from coursebook.document.manuscript import Manuscript
from coursebook.execute import Executor
from coursebook.outputs.folder.update import Updater
from coursebook.outputs.site import make_all
from coursebook.pipeline import Pipeline, proofread
from coursebook.problems import BookError
from coursebook.problems.console import Console
from coursebook.project.book import SITE, Book, load_book


def check(root: Path, console: Console, *, quick: bool) -> None:
    book = load_book(root)
    try:
        if not quick:
            _manuscripts(book, console)
        elif problems := proofread(book):
            raise BookError(problems)
    except BookError as error:
        raise BookError([*error.problems, *translation_drift(book)]) from None
    console.report(translation_drift(book))
    console.say("check.passed", pages=len(book.chapters))


def build(root: Path, console: Console, *, downloads: bool, strict: bool) -> None:
    started = time.perf_counter()
    book = load_book(root)
    folder = Updater(book.root / SITE, book.store.root / "site")
    with _alone(book, console):
        folder.claim()
        console.say("progress.checking")
        manuscripts = _manuscripts(book, console, strict)
        console.say("progress.pages")
        site = outputs.site(manuscripts, downloads)
        files = make_all({path: each for path, each in site.items() if "/downloads/" not in path})
        if downloads:
            console.say("progress.downloads")
        folder.update(files | make_all({path: site[path] for path in site if path not in files}))
        book.store.prune()
    if notice := {each.language: each.notice for each in manuscripts}[console.language]:
        console.say("progress.notice", notice=notice)
    seconds = round(time.perf_counter() - started)
    console.say("progress.built", seconds=seconds, path=book.root / SITE / "index.html")


def _manuscripts(book: Book, console: Console, strict: bool = False) -> list[Manuscript]:
    with Executor(console) as executor:
        return Pipeline(console, executor, strict).manuscripts(book)


@contextmanager
def _alone(book: Book, console: Console) -> Iterator[None]:
    """One build of a book at a time. The system frees the lock of one that was killed."""
    lock = FileLock(book.store.root / "build.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        console.say("progress.waiting")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
