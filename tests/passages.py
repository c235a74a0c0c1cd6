"""Finds a passage of a chapter, for tests of what the text says."""

from typed_tables import CHAPTERS


def passage(language, stem, cue):
    """The one line of the chapter that holds the cue. Chapters have a sentence to a line."""
    lines = (CHAPTERS / language / f"{stem}.qmd").read_text(encoding="utf-8").splitlines()
    [found] = [line for line in lines if cue in line]
    return found
