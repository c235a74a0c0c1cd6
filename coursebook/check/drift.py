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
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from coursebook.problems import BookError, Place, Problem
from coursebook.project.book import Book
from coursebook.project.text import read_text
from coursebook.runtime.store import digest

_CODE = re.compile(r"^ *(`{3,}|~{3,})[^`\n]*\n.*?^ *\1[`~]* *$", re.DOTALL | re.MULTILINE)
_HEADING = re.compile(r"^#{1,6} +(?P<title>.*?) *\{[^{}\n]*#(?P<id>[^\s}]+)", re.MULTILINE)
_NOT_PROSE = re.compile(r"<!--.*?-->|^ *:{3,}[ :]*$|`\{python\}[^`]*`", re.DOTALL | re.MULTILINE)
_WORDS_OPTION = re.compile(r" *#\| *(?:fig-cap|fig-alt|tbl-cap):")
_CHANGE = re.compile(rb"^:\d+ \d+ \w+ (\w+) \w+\t(.+)$", re.MULTILINE)


class Section(NamedTuple):
    prose: str
    everything: str
    """Digests. A comment changes only the second, so it can say "this is fine as it is"."""
    title: str
    line: int


_Agreed = dict[str, dict[str, list[list[str]]]]
"""By stem and section, each language's two digests."""


def translation_drift(book: Book) -> list[Problem]:
    by_stem: dict[str, list[str]] = {}
    for chapter in book.chapters:
        by_stem.setdefault(chapter.stem, []).append(chapter.path)
    pairs = {stem: paths for stem, paths in by_stem.items() if len(set(paths)) == 2}
    memory = book.store.root / "translations.json"
    history = _from_git(book, pairs)
    agreed = history or _remembered(memory)
    notices: list[Problem] = []
    for stem, paths in pairs.items():
        with suppress(BookError):
            now = [_sections(read_text(book.root, path)) for path in paths]
            for name, ahead in _advance(agreed.setdefault(stem, {}), now):
                section, twin = now[ahead][name], now[1 - ahead][name]
                values = {"title": section.title, "other": Place(paths[1 - ahead], twin.line)}
                place = Place(paths[ahead], section.line)
                notices.append(Problem(place, "check.drift", values, notice=True))
    if not history:
        _remember(book, memory, agreed)
    return notices


def _advance(
    agreed: dict[str, list[list[str]]], now: list[dict[str, Section]]
) -> list[tuple[str, int]]:
    """Records new agreements. Gives each section without one, and the language that is ahead."""
    behind = []
    for name in now[0].keys() & now[1].keys():
        versions = [[each[name].prose, each[name].everything] for each in now]
        before = agreed.get(name, versions)
        for side in (0, 1):
            if versions[side][0] != before[side][0] and versions[1 - side] == before[1 - side]:
                behind.append((name, side))
                break
        else:
            agreed[name] = versions
    return sorted(behind)


@lru_cache(maxsize=1024)
def _sections(text: str) -> dict[str, Section]:
    def only_captions(code: re.Match[str]) -> str:
        return "\n".join(line if _WORDS_OPTION.match(line) else "" for line in code[0].split("\n"))

    text = _CODE.sub(only_captions, text)
    headings = list(_HEADING.finditer(text))
    ends = [*(heading.start() for heading in headings[1:]), len(text)]
    sections = {}
    for heading, end in zip(headings, ends, strict=False):
        body = text[heading.start() : end]
        digests = (digest(each.split()) for each in (_NOT_PROSE.sub("", body), body))
        line = text.count("\n", 0, heading.start()) + 1
        sections[heading["id"]] = Section(next(digests), next(digests), heading["title"], line)
    return sections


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
    files: dict[str, dict[str, Section]] = {}
    agreed: _Agreed = {}
    for commit in commits:
        files |= {path: _sections(next(texts)) for path in commit}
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
