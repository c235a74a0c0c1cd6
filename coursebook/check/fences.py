"""The ::: lines that Pandoc did not take for a block's start or end, and blocks left open."""

import re
from collections.abc import Iterator

from coursebook.check.cells import CURLY_QUOTES
from coursebook.markup.reader import Reading
from coursebook.problems import Problem

_LEFT_AS_TEXT = re.compile(r":{3,}|^ *::(?= *(?:\{|$))", re.MULTILINE)
_WELL_FORMED = re.compile(
    r""" *:{3,} *(?:\{(?: *(?:[#.][\w-]+|[\w-]+=(?:"[^"]*"|\w+)))+ *\}|[\w-]+) *"""
)


def fence_problems(reading: Reading) -> Iterator[Problem]:
    lines = reading.draft.lines
    rows = {reading.draft.row(found.start()) for found in _LEFT_AS_TEXT.finditer(reading.plain)}
    failed_openings = 0
    for row in sorted(rows):
        text, place = lines[row]
        values = {"written": text.strip()}
        if not text.strip(" >:"):
            # The end of a block that failed to open is no second mistake.
            if failed_openings:
                failed_openings -= 1
            else:
                yield Problem(place, "check.extra_fence", values)
        elif not text.lstrip(" >").startswith("::"):
            failed_openings += "{" in text.partition(":::")[2]
            yield Problem(place, "check.fence_in_text")
        else:
            failed_openings += 1
            if _WELL_FORMED.fullmatch(text) and lines[row - 1].text.strip():
                yield Problem(place, "check.needs_blank_line", values)
            elif CURLY_QUOTES.search(re.sub(r'"[^"]*"', "", text)):
                yield Problem(place, "check.curly_quotes")
            else:
                yield Problem(place, "check.bad_fence", values)
    for entry in reading.log:
        if entry["type"] == "UnclosedDiv":
            text, place = lines[min(entry["openpos"]["line"], len(lines)) - 1]
            yield Problem(place, "check.open_fence", {"written": text.strip()})
