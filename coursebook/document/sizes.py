"""The width at which an author asks for a picture, in a form that CSS and Typst both read."""

import re
from collections.abc import Mapping

from coursebook.runtime.pictures import Picture

_LENGTH = re.compile(r"\s*(\d*\.?\d+)?\s*(%|px|pt|in|cm|mm|r?em|\\(?:text|line|column)width|)\s*")


def shown_width(attributes: Mapping[str, str], picture: Picture) -> str:
    """Nothing, for the picture's own. A height alone gives the width that keeps its shape."""
    styled = dict(
        re.findall(r"(?<![\w-])(width|height)\s*:\s*([^;]+)", attributes.get("style", ""))
    )
    for side, factor in (("width", 1), ("height", picture.width / max(picture.height, 1))):
        found = _LENGTH.fullmatch(styled.get(side) or attributes.get(side, ""))
        if not (found and found[0].strip()):
            continue
        amount, unit = float(found[1] or 1), found[2].replace("rem", "em") or "px"
        amount, unit = (amount * 100, "%") if unit.startswith("\\") else (amount, unit)
        if amount and (side == "width" or unit != "%"):
            return f"{round(amount * factor, 2):g}{unit}"
    return ""
