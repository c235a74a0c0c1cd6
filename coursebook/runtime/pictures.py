"""Pictures: a cell's, saved under the name of their content, and the size of any."""

import base64
import re
from pathlib import Path

from coursebook.execute.results import Output
from coursebook.runtime.store import digest

_SUFFIXES = {"image/svg+xml": ".svg", "image/png": ".png", "image/jpeg": ".jpg"}
_PIXELS_PER_UNIT = {"pt": 4 / 3, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "px": 1, "": 1}
_SVG_ID = re.compile(r'(?<= id=")(?:[a-z]|image|Im_image)[0-9a-f]{10}(?=")')


def save_picture(output: Output, folder: Path) -> Output:
    """The output with its picture, if it has one, moved to a file."""
    kind = next((kind for kind in _SUFFIXES if kind in output), None)
    if kind is None:
        return output
    is_svg = kind == "image/svg+xml"
    content = _repeatable(output[kind]).encode() if is_svg else base64.b64decode(output[kind])
    name = digest(content)[:16] + _SUFFIXES[kind]
    (folder / name).write_bytes(content)
    return {"picture": name}


def picture_size(path: Path) -> tuple[int, int] | None:
    """In CSS pixels."""
    if path.suffix.lower() != ".svg":
        from PIL import Image

        try:
            with Image.open(path) as image:
                return image.size
        except (OSError, Image.DecompressionBombError):
            return None
    from lxml import etree

    try:
        with path.open("rb") as file:
            _, svg = next(etree.iterparse(file, events=("start",), resolve_entities=False))
    except etree.XMLSyntaxError:
        return None
    sides = [_pixels(svg.get(side, "")) for side in ("width", "height")]
    if not all(sides):
        sides = [_pixels(side) for side in svg.get("viewBox", "").replace(",", " ").split()[2:]]
    return (sides[0], sides[1]) if len(sides) == 2 and all(sides) else (300, 150)


def _pixels(length: str) -> int:
    found = re.fullmatch(r"(\d+\.?\d*)(pt|in|cm|mm|px|)", length.strip())
    return round(float(found[1]) * _PIXELS_PER_UNIT[found[2]]) if found else 0


def _repeatable(svg: str) -> str:
    """Without matplotlib's date and random ids, which would make each build differ."""
    svg = re.sub(r"<metadata>.*?</metadata>", "", svg, count=1, flags=re.DOTALL)
    ids = {old: f"i{number}" for number, old in enumerate(dict.fromkeys(_SVG_ID.findall(svg)))}
    return re.sub(r'(?:(?<=#)|(?<= id="))\w+', lambda found: ids.get(found[0], found[0]), svg)
