"""Finds a passage of a chapter, for tests of what the text says."""

from typed_tables import CHAPTERS


def passages(language, stem, cue):
    """The lines of the chapter that hold the cue. Chapters have a sentence to a line."""
    lines = (CHAPTERS / language / f"{stem}.qmd").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if cue in line]


def passage(language, stem, cue):
    [found] = passages(language, stem, cue)
    return found
