"""The text faces, cut down to the letters that the book's languages and formulas use."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

import font_source_sans_pro
import font_source_serif_pro

from coursebook.runtime.store import shared_store

_FAMILIES = {
    "Serif": Path(font_source_serif_pro.font_directory),
    "Sans": Path(font_source_sans_pro.font_directory),
}
_STYLES = ("Regular", "It", "Semibold")
# Latin-1, Greek, punctuation, raised and lowered digits, arrows and signs.
# Any other letter comes from the reader's own fonts.
_LETTERS = "20-7E,A0-FF,391-3C9,2009-2027,202F,2070-2089,20AC,2190-2193,2212,221A,2248,2260-2265"
_FEATURES = ["kern", "liga", "lnum", "tnum"]
_NAME_RECORDS = (1, 3, 4, 6, 16)


def faces() -> Iterator[tuple[str, str, str]]:
    """Each face's file name in the site, family and style."""
    for family, style in product(_FAMILIES, _STYLES):
        yield f"{family}-{style}.woff2".lower(), family, style


def licence() -> bytes:
    return b"\n\n".join((folder / "LICENSE.txt").read_bytes() for folder in _FAMILIES.values())


def subset(family: str, style: str) -> bytes:
    key = family, style
    folder = shared_store().folder("font", key, lambda into: _cut(family, style, into / "face"))
    return (folder / "face").read_bytes()


def _cut(family: str, style: str, target: Path) -> None:
    from fontTools import subset as subsetting
    from fontTools.ttLib import TTFont

    options = subsetting.Options(layout_features=_FEATURES, hinting=False)
    options.drop_tables += ["BASE", "SVG "]
    cutter = subsetting.Subsetter(options)
    cutter.populate(unicodes=subsetting.parse_unicodes(_LETTERS))
    source = _FAMILIES[family] / f"Source{family}Pro-{style}.ttf"
    with TTFont(source, recalcTimestamp=False) as font:
        cutter.subset(font)
        # The licence reserves the name "Source" for unaltered fonts.
        for record in font["name"].names:
            if record.nameID in _NAME_RECORDS:
                record.string = record.toUnicode().replace("Source", "Book")
        font.flavor = "woff2"
        font.save(target)
