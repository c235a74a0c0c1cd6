"""Sections whose prose changed in one language and have not been touched since in the other.

Each section has a last version on which the languages agreed. An edit to both, at once or one
after the other, is a new agreement. Git's history tells the agreements; without one, each run
remembers them for the next.
"""

import json
import re
import subprocess
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from coursebook.markup.sections import Version, sections
from coursebook.problems import BookError, Place, Problem
from coursebook.project.book import Book
from coursebook.project.files import read_text

_CHANGE = re.compile(rb"^:\d+ \d+ \w+ (\w+) \w+\t(.+)$", re.MULTILINE)


_Agreed = dict[str, dict[str, list[list[str]]]]
"""By stem and section, each language's two digests."""


def translation_drift(book: Book) -> list[Problem]:
    pairs = {a.stem: [a.path, b.path] for a, b in book.translations if a.path != b.path}
    if not pairs:
        return []
    memory = book.store.root / "translations.json"
    history = _from_git(book, pairs)
    agreed = history or _remembered(memory)
    notices: list[Problem] = []
    for stem, paths in pairs.items():
        with suppress(BookError):
            now = [sections(read_text(book.root, path)) for path in paths]
            for name, ahead in _advance(agreed.setdefault(stem, {}), now):
                section, twin = now[ahead][name], now[1 - ahead][name]
                values = {"title": section.title, "other": Place(paths[1 - ahead], twin.line)}
                place = Place(paths[ahead], section.line)
                notices.append(Problem(place, "check.drift", values, notice=True))
    if not history:
        _remember(book, memory, agreed)
    return notices


def _advance(
    agreed: dict[str, list[list[str]]], now: list[dict[str, Version]]
) -> list[tuple[str, int]]:
    """Records new agreements. Gives each section without one, and the language that is ahead."""
    behind = []
    for name in now[0].keys() & now[1].keys():
        versions = [[each[name].prose, each[name].everything] for each in now]
        before = agreed.get(name, versions)
        for side in (0, 1):
            prose, text = (
                new != old for new, old in zip(versions[side], before[side], strict=True)
            )
            if prose and text and versions[1 - side][1] == before[1 - side][1]:
                behind.append((name, side))
                break
        else:
            agreed[name] = versions
    return sorted(behind)


def _from_git(book: Book, pairs: dict[str, list[str]]) -> _Agreed:
    """Empty where there is no git, no repository, or no commit of the chapters."""
    try:
        head = _git(book.root, "rev-parse", "HEAD")
        replayed = book.store.text(
            "history", (head, pairs), lambda: json.dumps(_replay(book.root, pairs))
        )
    except (OSError, subprocess.CalledProcessError):
        return {}
    return dict(json.loads(replayed))


def _replay(root: Path, pairs: dict[str, list[str]]) -> _Agreed:
    stems = {path: stem for stem, paths in pairs.items() for path in paths}
    log = _git(
        root,
        *("log", "--reverse", "--first-parent", "-m", "--root", "--raw", "--no-abbrev"),
        *("--no-renames", "--relative", "--format=%x00", "--", "*.qmd"),
    )
    commits = [
        {path: blob for blob, name in _CHANGE.findall(commit) if (path := name.decode()) in stems}
        for commit in log.split(b"\0")
    ]
    texts = _blobs(root, [blob for commit in commits for blob in commit.values()])
    files: dict[str, dict[str, Version]] = {}
    agreed: _Agreed = {}
    for commit in commits:
        files |= {path: sections(next(texts)) for path in commit}
        for stem in {stems[path] for path in commit}:
            _advance(agreed.setdefault(stem, {}), [files.get(path, {}) for path in pairs[stem]])
    return agreed


def _blobs(root: Path, blobs: list[bytes]) -> Iterator[str]:
    """Each one's text, which is empty for a deleted file."""
    output = _git(root, "cat-file", "--batch", stdin=b"".join(blob + b"\n" for blob in blobs))
    end = -1
    for _ in blobs:
        start = output.index(b"\n", end + 1)
        size = output[end + 1 : start].rpartition(b" ")[2]
        end = start + 1 + int(size) if size.isdigit() else start
        text = output[start + 1 : end].decode("utf-8-sig", "replace")
        yield unicodedata.normalize("NFC", text.replace("\r\n", "\n"))


def _git(root: Path, *arguments: str, stdin: bytes = b"") -> bytes:
    command = ["git", "-c", "core.quotepath=false", *arguments]
    return subprocess.run(command, cwd=root, input=stdin, capture_output=True, check=True).stdout


def _remembered(memory: Path) -> _Agreed:
    try:
        return dict(json.loads(memory.read_bytes()))
    except (OSError, ValueError):
        return {}


def _remember(book: Book, memory: Path, agreed: _Agreed) -> None:
    scratch = book.store.scratch()
    (scratch / memory.name).write_text(json.dumps(agreed), encoding="utf-8")
    (scratch / memory.name).replace(memory)
    scratch.rmdir()
