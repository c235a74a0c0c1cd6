"""Quarto has several spellings for a figure, a table, a quotation or a formula. One is left."""

import re
from collections.abc import Mapping
from itertools import groupby

from coursebook.markup.nodes import Node, div, line, text
from coursebook.markup.tags import without_tags
from coursebook.markup.tex import respelt

_FLOATS = ("fig-", "tbl-")
# "70 %" and "× 12" stay on one line.
_TIED = re.compile(r"(?<=\d)[ \n](?=%)|(?<=×)[ \n](?=\d)")


def unify(root: Node, words: Mapping[str, str], language: str) -> None:
    """A float is a Div of that role and a `kind`, whose last child is its caption."""

    def unified(node: Node) -> list[Node] | None:
        if len(node.children) > 1:
            node.children = _joined(without_tags(node.children))
        match node.kind:
            case "Text":
                node.text = _TIED.sub("\u00a0", node.text)
            case "Quoted":
                double = words["blocks.open-quote"], words["blocks.close-quote"]
                opening, closing = double if node.detail == "DoubleQuote" else ("‘", "’")
                return [text(opening), *node.children, text(closing)]
            case "Math":
                node.text = respelt(node.text, language)
                if node.id:
                    return [
                        Node(
                            "Span",
                            [Node("Math", text=node.text, detail=True)],
                            id=node.id,
                            role="equation",
                        )
                    ]
            case "Image":
                if alt := node.attributes.pop("fig-alt", "") or node.attributes.get("alt"):
                    node.attributes.pop("alt", None)
                    node.children = [text(alt)]
        return None

    root.rewrite(_float).rewrite(unified)


def _float(node: Node) -> list[Node] | None:
    last = node.children[-1] if node.children else node
    if node.kind == "Div" and (node.role == "float" or node.id.startswith(_FLOATS)):
        node.children[-1] = div("caption", line(last.children))
        node.role = "float"
        node.attributes.setdefault("kind", node.id[:3])
    elif node.kind == "Table" and (last.kind == "Caption" or node.id.startswith(_FLOATS)):
        caption = node.children.pop().children if last.kind == "Caption" else []
        return [_around(node, node, [each for block in caption for each in block.children], "tbl")]
    elif node.kind == "Figure":
        # Its image, alone and captioned, has become a float already if it has a description.
        if last.role != "float":
            last = _around(last, node, [each.copy() for each in last.children[0].children], "fig")
        last.id = last.id or node.id
        last.attributes["kind"] = "tbl" if last.id.startswith("tbl-") else "fig"
        return [last]
    elif node.kind in ("Para", "Plain") and len(node.children) == 1 and last.kind == "Image":
        is_captioned = last.children and last.attributes.keys() & {"fig-alt", "alt"}
        if is_captioned or last.id.startswith(_FLOATS):
            return [
                _around(Node("Plain", [last]), last, [each.copy() for each in last.children], "fig")
            ]
    return None


def _around(block: Node, labelled: Node, caption: list[Node], kind: str) -> Node:
    kind = labelled.id[:3] if labelled.id.startswith(_FLOATS) else kind
    around = div("float", [block, div("caption", line(caption))], kind=kind)
    around.id, labelled.id = labelled.id, ""
    return around


def _joined(nodes: list[Node]) -> list[Node]:
    joined: list[Node] = []
    for is_text, group in groupby(nodes, lambda node: node.kind == "Text"):
        run = list(group)
        words = "".join(each.text for each in run) if is_text else ""
        joined += [text(_TIED.sub("\u00a0", words))] if is_text else run
    return joined
