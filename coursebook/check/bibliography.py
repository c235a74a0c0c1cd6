"""The works that may be cited, as Pandoc reads them."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePosixPath

from coursebook.problems import BookError, Place, Problem
from coursebook.project.book import Book
from coursebook.project.files import read_text
from coursebook.runtime.store import Store
from coursebook.runtime.toolchain import ToolError, run

_FORMATS = {".json": "csljson", ".yaml": "markdown", ".yml": "markdown", ".ris": "ris"}
_PRINTED = ("author", "editor", "title", "container-title", "publisher")
_ENTRY = re.compile(r"^[ \t]*@(?!comment|string|preamble)\w+\s*[{(]\s*([^,\s]+)", re.I | re.M)


def read_bibliography(book: Book) -> tuple[dict[str, str] | None, list[Problem]]:
    """What is printed of each work, or None when a file is too broken to tell; and its problems."""
    keys: dict[str, str] = {}
    problems: list[Problem] = []
    readable = True
    for path in book.bibliography:
        try:
            found, faults = _read(book.store, path, read_text(book.root, path))
        except BookError as error:
            problems += error.problems
            readable = False
        else:
            keys |= found
            problems += faults
    return keys if readable else None, problems


@lru_cache(maxsize=8)
def _read(store: Store, path: str, text: str) -> tuple[dict[str, str], list[Problem]]:
    reader = _FORMATS.get(PurePosixPath(path).suffix, "biblatex")
    command = ("pandoc", "--from", reader, "--to", "csljson")
    try:
        output = store.text("check", (reader, text), lambda: run(*command, stdin=text))
    except ToolError as error:
        raise BookError([_unreadable(path, text, error.output)]) from None
    works = {work["id"]: work for work in json.loads(output)}
    printed = {key: str([work.get(name) for name in _PRINTED]) for key, work in works.items()}
    return printed, list(_entry_problems(path, text, works))


def _unreadable(path: str, text: str, output: str) -> Problem:
    noticed = re.search(r"line (\d+)", output)
    cause = re.search(r"unexpected .*", output)
    values = {"cause": cause[0] if cause else output.rpartition("\n")[2]}
    line = int(noticed[1]) if noticed else 1
    # An open brace is noticed entries later; its own entry is the one to look at.
    entries = list(_ENTRY.finditer(text))
    for entry, end in zip(entries, [*(e.start() for e in entries[1:]), len(text)], strict=False):
        body = re.sub(r"\\.", "", text[entry.start() : end])
        if body.count("{") > body.count("}"):
            line = min(line, _line(text, entry))
    return Problem(Place(path, line), "check.bad_bibliography", values)


def _entry_problems(path: str, text: str, works: dict[str, dict[str, object]]) -> Iterator[Problem]:
    seen: set[str] = set()
    for entry in _ENTRY.finditer(text):
        key, place = entry[1], Place(path, _line(text, entry))
        if key in seen:
            yield Problem(place, "check.defined_twice", {"written": key})
        elif not works.get(key, {}).get("title"):
            yield Problem(place, "check.work_without_title", {"name": key})
        seen.add(key)


def _line(text: str, entry: re.Match[str]) -> int:
    return text.count("\n", 0, entry.start()) + 1
