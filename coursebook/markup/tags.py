"""The HTML tags that may be typed in a sentence, since every output has their like."""

import re

from coursebook.markup.nodes import Node

TAG = re.compile(r"<(?P<closing>/?)(?P<name>[\w-]+)[^>]*>")
TEXT_TAGS = {
    **dict.fromkeys(("b", "strong"), "Strong"),
    **dict.fromkeys(("i", "em"), "Emph"),
    **dict.fromkeys(("s", "del"), "Strikeout"),
    **dict.fromkeys(("u", "ins"), "Underline"),
    **{"sub": "Subscript", "sup": "Superscript", "br": "LineBreak"},
    # Only the page shows these apart from the text around them.
    **dict.fromkeys(("abbr", "code", "kbd", "mark", "small", "wbr"), ""),
}


def without_tags(inlines: list[Node]) -> list[Node]:
    """What stands between a pair of them becomes a node."""
    done: list[Node] = []
    opened: dict[str, int] = {}
    for node in inlines:
        tag = TAG.fullmatch(node.text) if node.kind == "RawInline" else None
        kind = TEXT_TAGS.get(tag["name"].lower()) if tag else None
        if kind == "LineBreak":
            done.append(Node(kind))
        elif tag and kind and tag["closing"] and kind in opened:
            start = opened.pop(kind)
            done[start:] = [Node(kind, done[start + 1 :])]
            opened = {other: at for other, at in opened.items() if at < start}
        else:
            opened |= {kind: len(done)} if tag and kind and not tag["closing"] else {}
            done.append(node)
    return done
