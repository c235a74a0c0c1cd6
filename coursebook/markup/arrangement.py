"""Quarto's ways of setting things side by side, or in the margin."""

import json
import math
import re
from collections.abc import Mapping

from coursebook.markup.labels import is_float
from coursebook.markup.nodes import Node

LAYOUTS = ("layout", "layout-ncol", "layout-nrow")
MARGINS = ("column-margin", "aside")
PLACINGS = re.compile(
    r"columns?|grid|g-(?:col|start)(?:-[a-z]+)?-\d+|aside|center|text-center|margin-caption"
    r"|column-(?:margin|body|page|screen)(?:-(?:outset|inset|shaded|left|right))*"
)
"""The classes. The page has one width, so those that ask for a wider one change nothing."""


def rows(attributes: Mapping[str, str], count: int) -> list[list[float]] | None:
    """Each row's relative widths, for that many things; a negative one is a gap.

    Nothing if it cannot be read. The last row is repeated for as long as is needed.
    """
    try:
        if "layout" in attributes:
            given = json.loads(attributes["layout"])
            found = given if isinstance(given[0], list) else [given]
            found = [[float(each) for each in row] for row in found]
        elif "layout-ncol" in attributes:
            found = [[1.0] * min(int(attributes["layout-ncol"]), 12)]
        else:
            found = [[1.0] * max(math.ceil(count / int(attributes["layout-nrow"])), 1)]
    except (ValueError, TypeError, LookupError, ZeroDivisionError):
        return None
    if not all(any(width > 0 for width in row) for row in found):
        return None
    while sum(width > 0 for row in found for width in row) < count:
        found.append(found[-1])
    return found


def has_layout(node: Node) -> bool:
    return not node.attributes.keys().isdisjoint(LAYOUTS)


def split_pictures(root: Node) -> None:
    """In a layout or a figure, pictures on lines that follow one another are each a figure."""
    for node in root.walk():
        if node.kind == "Div" and (has_layout(node) or is_float(node.id)):
            node.children = [each for block in node.children for each in _pictures(block)]


def _pictures(block: Node) -> list[Node]:
    inlines = [each for each in block.children if each.kind != "Text" or each.text.strip()]
    if block.kind != "Para" or len(inlines) < 2 or any(each.kind != "Image" for each in inlines):
        return [block]
    return [Node("Figure" if n.children else "Para", _alone(n), place=n.place) for n in inlines]


def _alone(image: Node) -> list[Node]:
    return [Node("Plain", [image], place=image.place)] if image.children else [image]
