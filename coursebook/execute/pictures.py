"""A cell's pictures, saved under the name of their content."""

import base64
import re
from pathlib import Path

from coursebook.execute.results import Output
from coursebook.runtime.store import digest

_KINDS = ("image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp")
_SVG_ID = re.compile(r'(?<= id=")(?:[a-z]|image|Im_image)[0-9a-f]{10}(?=")')


def save_picture(output: Output, folder: Path) -> Output:
    """The output with its picture, if it has one, moved to a file."""
    kind = next((kind for kind in _KINDS if kind in output), None)
    if kind is None:
        return output
    is_svg = kind == "image/svg+xml"
    content = _repeatable(output[kind]).encode() if is_svg else base64.b64decode(output[kind])
    name = f"{digest(content)[:16]}.{'svg' if is_svg else kind.removeprefix('image/')}"
    (folder / name).write_bytes(content)
    return {"picture": name}


def _repeatable(svg: str) -> str:
    """Without matplotlib's date and random ids, which would make each build differ."""
    svg = re.sub(r"<metadata>.*?</metadata>", "", svg, count=1, flags=re.DOTALL)
    ids = {old: f"i{number}" for number, old in enumerate(dict.fromkeys(_SVG_ID.findall(svg)))}
    return re.sub(r'(?:(?<=#)|(?<= id="))\w+', lambda found: ids.get(found[0], found[0]), svg)
