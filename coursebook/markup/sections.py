"""A file's labelled sections, cheaply enough to do it for each version in its history."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from coursebook.markup.cell_options import OPTION
from coursebook.markup.source import CAPTIONS, Cell, Prose, split
from coursebook.runtime.store import digest

_HEADING = re.compile(r"#{1,6} +(?P<title>.*?) *\{[^{}\n]*#(?P<id>[^\s}]+)")
# Fences, attributes, bullets and tables' rules, which editors write each in its own way.
_LAYOUT = re.compile(
    r"^ *:{3,} *[\w-]* *$|\{[^{}\n]*\}$|^ *(?:[-*+]|\d+[.)]) |\[\^\w+\]", re.MULTILINE
)
_QUOTED = re.compile(r'="([^"]*)"')
_WORD = re.compile(r"[^\W_]+|[−+<>%]|-(?=\d)")


class Version(NamedTuple):
    """Of a section."""

    prose: str
    everything: str
    """Digests. A comment changes only the second, so it can say "this is fine as it is"."""
    title: str
    line: int


@lru_cache(maxsize=1024)
def sections(text: str) -> dict[str, Version]:
    found: list[tuple[re.Match[str], int, list[str], list[str]]] = []
    for number, written, prose in _lines(text):
        if heading := _HEADING.match(prose):
            found.append((heading, number, [], []))
        if found:
            found[-1][2].extend(_words(prose))
            found[-1][3].extend(written.split())
    return {
        heading["id"]: Version(digest(words), digest(everything), heading["title"], number)
        for heading, number, words, everything in found
    }


def _lines(text: str) -> Iterator[tuple[int, str, str]]:
    """Each line but code: its number, its text, and that without comments or computed values."""
    for segment in split("", text):
        if isinstance(segment, Cell):
            for written, place in segment.lines:
                if (option := OPTION.match(written)) and option["name"] in (*CAPTIONS, "fig-alt"):
                    yield place.line, written, option["value"]
        elif segment.is_comment or not segment.verbatim:
            for (written, place), prose in zip(segment.lines, _prose(segment), strict=False):
                yield place.line, written, prose


def _prose(segment: Prose) -> list[str]:
    if segment.is_comment:
        return [""] * len(segment.lines)
    parts = (p if isinstance(p, str) else "\n" * p.written.count("\n") for p in segment.parts)
    return "".join(parts).split("\n")


def _words(line: str) -> list[str]:
    return _WORD.findall(_LAYOUT.sub(lambda found: " ".join(_QUOTED.findall(found[0])), line))
