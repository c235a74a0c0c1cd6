"""Mermaid diagrams, drawn at build time so that print and notebooks have them too."""

import re
from functools import lru_cache

from coursebook.markup.source import Cell
from coursebook.problems import Problem

_LOOK = '%%{init: {"theme": "neutral", "look": "classic", "layout": "dagre"}}%%'
# Its boxes are measured for a face as wide as Arial, which print's is not wider than.
_FONT = "font-family:Arial,Helvetica,Source Sans Pro,sans-serif"


def is_diagram(cell: Cell) -> bool:
    return cell.language == "mermaid"


def diagram(cell: Cell) -> str | Problem:
    """Its SVG."""
    svg, cause = _drawn(cell.code)
    return svg or Problem(cell.place, "check.bad_diagram", {"cause": cause})


@lru_cache(maxsize=256)
def _drawn(code: str) -> tuple[str, str]:
    import mmdr

    has_own_look = code.lstrip().startswith("---") or "%%{" in code
    try:
        svg = mmdr.render(code if has_own_look else f"{_LOOK}\n{code}", backend="merman").svg()
    except (ValueError, RuntimeError) as error:
        return "", " ".join(str(error).split())[:200]
    # An edge would show through its label.
    svg = re.sub(r"(\.edgeLabel rect\{opacity:)[\d.]+", r"\g<1>1", svg)
    return re.sub(r'font-family:(?:&quot;|"[\w ]+"|[\w ,-])*', _FONT, svg), ""
