"""Check, execute, render, assemble."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from coursebook.document.manuscript import read_manuscripts
from coursebook.examine import examine
from coursebook.outputs import download_files, web
from coursebook.outputs.site import claim, make_all, publish
from coursebook.problems.console import Console
from coursebook.project.book import Book, load_book


def build(root: Path, console: Console, *, downloads: bool, strict: bool) -> None:
    started = time.perf_counter()
    book = load_book(root)
    with _alone(book, console):
        claim(book)
        console.say("progress.checking")
        supplies, results = examine(book, console, strict)
        console.say("progress.pages")
        manuscripts = read_manuscripts(book, supplies, results)
        extras = download_files(manuscripts) if downloads else {}
        pages = make_all(web.files(manuscripts, frozenset(extras)))
        if downloads:
            console.say("progress.downloads")
        site = publish(book, pages | make_all(extras))
        book.store.prune()
    if supplies.notice:
        console.say("progress.notice", notice=supplies.notice[console.language])
    console.say(
        "progress.built", seconds=round(time.perf_counter() - started), path=site / "index.html"
    )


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
