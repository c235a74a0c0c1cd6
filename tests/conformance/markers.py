"""Words, numbers and colours that occur once in a book, and where each of them belongs."""

import io
import re
import unicodedata
from dataclasses import dataclass, replace
from itertools import product

from PIL import Image, UnidentifiedImageError

LANGUAGES = ("es", "en")
FORMATS = ("html", "pdf", "ipynb")
# A word with digits in it is never hyphenated.
WORD, NUMBER = "zq{:05}k", "86753{:05}"
MARKER = re.compile(r"zq\d{5}k|86753\d{5}")
# Far enough apart to survive JPEG, and never grey.
_LEVELS, _DRIFT = range(10, 250, 20), 4
COLOURS = [colour for colour in product(_LEVELS, repeat=3) if len(set(colour)) > 1]


@dataclass(frozen=True)
class Spot:
    """A position in a chapter, and who is meant to see what is written there."""

    stem: str
    within: tuple[str, ...] = ()
    is_answer: bool = False
    languages: tuple[str, ...] = LANGUAGES
    formats: tuple[str, ...] = FORMATS
    tab: str = ""
    """`python` or `r`, inside a pair of those tabs."""
    student_runs_it: bool = False

    def inside(self, construct, **changes):
        return replace(self, within=(*self.within, construct), **changes)

    def hidden(self, construct):
        return self.inside(construct, formats=())

    @property
    def is_hidden(self):
        return not (self.languages and self.formats)

    def shows_in(self, language, output):
        return language in self.languages and output in self.formats


@dataclass(frozen=True)
class Marker:
    value: str
    spot: Spot
    before: str = ""
    """What is typed just before it, and could be taken for markup."""

    def __str__(self):
        return f"{' > '.join(self.spot.within)}: {self.before}{self.value} ({self.spot.stem})"


def squeezed(text):
    return re.sub(r"[\s\u200b\u2060\xad]", "", unicodedata.normalize("NFKC", text)).lower()


def markers_in_text(text):
    return set(MARKER.findall(squeezed(text)))


def colour_name(colour):
    return "#{:02x}{:02x}{:02x}".format(*colour)


def markers_in_picture(content):
    """A picture of one colour is known by it, whatever its format and size have become."""
    if b"<svg" in content[:500]:
        return set(re.findall("#[0-9a-f]{6}", content.decode()))
    try:
        bands = Image.open(io.BytesIO(content)).convert("RGB")
    except UnidentifiedImageError:
        return set()
    width, height = bands.size
    middle = bands.crop((width // 4, height // 4, width - width // 4, height - height // 4))
    levels = [
        next((level for level in _LEVELS if level - _DRIFT <= low <= high <= level + _DRIFT), None)
        for low, high in middle.getextrema()
    ]
    return set() if None in levels else {colour_name(levels)}
