"""Quarto has several spellings for a figure, a table, a quotation or a formula. One is left."""

import re
from collections.abc import Mapping
from itertools import groupby

from coursebook.document.html_output import meaningful_style
from coursebook.markup.labels import is_float, kind_of
from coursebook.markup.nodes import Node, div, line, text
from coursebook.markup.tex import respelt

_DATE = re.compile(r"^(?P<year>\d{4})-(?P<month>0[1-9]|1[0-2])-(?P<day>\d\d)$")
# "70 %" and "× 12" stay on one line.
_TIED = re.compile(r"(?<=\d)[ \n](?=%)|(?<=×)[ \n](?=\d)")


def unify(root: Node, words: Mapping[str, str], language: str) -> None:
    """A float is a Div of that role and a `kind`, whose last child is its caption."""

    def unified(node: Node) -> list[Node] | None:
        if len(node.children) > 1:
            node.children = _joined(node.children)
        if node.kind == "Div" and not node.role:
            # Or print would run a one-line <div> into the next paragraph.
            for block in (each for each in node.children if each.kind == "Plain"):
                block.kind = "Para"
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
            case "Div" if node.role == "front":
                for each in node.walk():
                    each.text = _DATE.sub(lambda date: _long_date(date, words), each.text)
            case "Div" | "Span" if "style" in node.attributes:
                style = meaningful_style(node.attributes["style"])
                if colour := re.search(r"(?<![\w-])color: (#\w{6})", style):
                    node.attributes["ink"] = colour[1]
                    # The dark theme lightens it, unless it lies on a ground of its own.
                    node.attributes["style"] += f"; --own-ink: {colour[1]}" * (
                        "background" not in style
                    )
            case "Div" if node.role == "result":
                for image in (each for each in node.walk() if each.kind == "Image"):
                    image.children = image.children or [text(words["blocks.undescribed"])]
        return None

    root.rewrite(_float).rewrite(unified)


def _long_date(date: re.Match[str], words: Mapping[str, str]) -> str:
    month = words["labels.months"].split()[int(date["month"]) - 1]
    return words["labels.date"].format(day=int(date["day"]), month=month, year=date["year"])


def _float(node: Node) -> list[Node] | None:
    last = node.children[-1] if node.children else node
    if node.kind == "Div" and (node.role == "float" or is_float(node.id)):
        return [_as_float(node)]
    if node.kind == "CodeBlock":
        return _listing(node)
    if node.kind == "Table" and (last.kind == "Caption" or is_float(node.id)):
        caption = node.children.pop().children if last.kind == "Caption" else []
        return [_around(node, node, [each for block in caption for each in block.children], "tbl")]
    if node.kind == "Figure":
        # Its image, alone and captioned, has become a float already if it has a description.
        if last.role != "float":
            image = next(each for each in last.walk() if each.kind == "Image")
            last = _around(last, node, [each.copy() for each in image.children], "fig")
        last.id = last.id or node.id
        last.attributes["kind"] = kind_of(last.id) if is_float(last.id) else "fig"
        return [last]
    if node.kind in ("Para", "Plain") and len(node.children) == 1:
        image = last.children[0] if last.kind == "Link" and len(last.children) == 1 else last
        is_described = image.children and image.attributes.keys() & {"fig-alt", "alt"}
        if image.kind == "Image" and (is_float(image.id) or (is_described and image is last)):
            caption = [each.copy() for each in image.children]
            return [_around(Node("Plain", [last]), image, caption, "fig")]
    return None


def _as_float(node: Node) -> Node:
    """Its last paragraph is its caption, unless that is the picture itself."""
    last = node.children[-1] if node.children else node
    is_picture = [each.kind for each in last.children] == ["Image"]
    has_caption = last.kind in ("Para", "Plain") and not is_picture
    caption = node.children.pop().children if has_caption else []
    described = node.attributes.pop("fig-alt", "")
    for image in (each for each in node.walk() if each.kind == "Image"):
        image.attributes["fig-alt"] = image.attributes.get("fig-alt") or described
        image.children = image.children or [text(Node("Plain", caption).words())] * bool(caption)
        if "fig-align" in node.attributes:
            image.attributes.setdefault("fig-align", node.attributes["fig-align"])
    node.role = "float"
    node.children.append(div("caption", line(caption)))
    node.attributes.setdefault("kind", kind_of(node.id))
    return node


def _listing(code: Node) -> list[Node]:
    name = code.attributes.pop("filename", "")
    above = [Node("Para", [Node("Strong", [Node("Code", text=name)])])] * bool(name)
    if not is_float(code.id):
        return [*above, code]
    return [*above, _around(code, code, [text(code.attributes.pop("lst-cap", ""))], "lst")]


def _around(block: Node, labelled: Node, caption: list[Node], kind: str) -> Node:
    kind = kind_of(labelled.id) if is_float(labelled.id) else kind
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
