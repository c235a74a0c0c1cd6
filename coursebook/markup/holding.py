"""What of each chapter students may have."""

from collections.abc import Mapping
from typing import NamedTuple

from coursebook.markup.source import Source
from coursebook.project.book import Chapter


class Holding(NamedTuple):
    draft: bool = False
    answers: bool = True


def holdings(sources: Mapping[Chapter, Source]) -> dict[str, Holding]:
    """By stem: what one language holds back, the other does too."""
    held: dict[str, Holding] = {}
    for chapter, source in sources.items():
        twin, front = held.get(chapter.stem, Holding()), source.front
        held[chapter.stem] = Holding(twin.draft or front.draft, twin.answers and front.answers)
    return held
