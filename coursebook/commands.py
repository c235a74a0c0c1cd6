"""`coursebook check` and `coursebook build`."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from coursebook import outputs
from coursebook.check.drift import translation_drift
from coursebook.document.audiences import Audiences
from coursebook.execute import Executor
from coursebook.outputs.folder.update import Updater
from coursebook.outputs.instructor import instructor_files
from coursebook.outputs.site import make_all
from coursebook.pipeline import Pipeline, proofread
from coursebook.problems import BookError, errors
from coursebook.problems.console import Console
from coursebook.project.book import INSTRUCTOR, SITE, Book, load_book


def check(root: Path, console: Console, *, quick: bool, public: bool = False) -> None:
    book = load_book(root)
    try:
        if public or not quick:
            _manuscripts(book, console, public=public)
        elif errors(problems := proofread(book)):
            raise BookError(problems)
        else:
            console.report(problems)
    except BookError as error:
        raise BookError([*error.problems, *translation_drift(book)]) from None
    console.report(translation_drift(book))
    console.say("check.passed", pages=len(book.chapters))


def build(root: Path, console: Console, *, downloads: bool, strict: bool) -> None:
    started = time.perf_counter()
    book = load_book(root)
    published = Updater(book.root / SITE, book.store.root / "site")
    kept = Updater(book.root / INSTRUCTOR, book.store.root / "site" / INSTRUCTOR)
    with _alone(book, console):
        published.claim()
        kept.claim()
        console.say("progress.checking")
        students, instructor, _ = _manuscripts(book, console, strict=strict)
        console.say("progress.pages")
        site = outputs.site(students, downloads)
        files = make_all({path: each for path, each in site.items() if "/downloads/" not in path})
        if downloads:
            console.say("progress.downloads")
        files |= make_all({path: site[path] for path in site if path not in files})
        whole = files if instructor is students else outputs.site(instructor, downloads)
        own = make_all(instructor_files(instructor, whole, downloads))
        published.update(files)
        kept.update(own)
        book.store.prune()
    notices = {each.language: each.notice for each in students}
    if notice := notices.get(console.language, students[0].notice):
        console.say("progress.notice", notice=notice)
    if instructor is not students:
        console.say("held.copy", path=book.root / INSTRUCTOR / "index.html")
    seconds = round(time.perf_counter() - started)
    console.say("progress.built", seconds=seconds, path=book.root / SITE / "index.html")


def _manuscripts(
    book: Book, console: Console, *, strict: bool = False, public: bool = False
) -> Audiences:
    with Executor(console) as executor:
        return Pipeline(console, executor, strict, public).manuscripts(book)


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
