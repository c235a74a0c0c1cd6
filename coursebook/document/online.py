"""What only a browser can show, and what stands for it in print and in a notebook."""

from collections.abc import Iterable, Mapping
from urllib.parse import unquote

from coursebook.markup.conditions import only_for
from coursebook.markup.html import TAG
from coursebook.markup.media import embed_kind, is_remote, player
from coursebook.markup.nodes import Node, text

_SEEN = (
    "svg",
    "canvas",
    "form",
    "object",
    "iframe",
    "video",
    "audio",
    "div",
    "table",
    "p",
    "button",
    "select",
)


def pointer(before: Iterable[Node] = ()) -> Node:
    """For outside the browser. `references.resolve` fills it in."""
    return only_for("html", [Node("Para", [*before, Node("Span", role="online")])], "unless")


def settle_embeds(root: Node, words: Mapping[str, str]) -> None:
    """Each becomes a link, which the page's script replaces by the thing itself on a click."""

    def settled(node: Node) -> list[Node] | None:
        if node.kind == "Link":
            # A badge: another site's picture that is only a link's face.
            for inner in [each for each in node.children if "live" in each.classes]:
                face = inner.attributes["data-name"] or node.text
                node.children[node.children.index(inner)] = text(face)
        elif node.role == "wrapper" and any(map(_is_seen, node.children)):
            return [node, pointer()]
        if (kind := embed_kind(node)) == "latex":
            return [Node("Span", role="online")]
        return [_link(node, kind, words)] if kind else None

    root.rewrite(settled)


def _is_seen(raw: Node) -> bool:
    opened = (tag["name"].lower() for tag in TAG.finditer(raw.text) if not tag["closing"])
    return raw.kind == "RawBlock" and raw.role == "html" and any(each in _SEEN for each in opened)


def _link(image: Node, kind: str, words: Mapping[str, str]) -> Node:
    address = "https:" * image.text.startswith("//") + image.text
    name = image.words()
    shown = address if is_remote(address) else unquote(address.rpartition("/")[2])
    frame = player(address, image.attributes.get("start", ""))
    children = [
        Node("Strong", [text(f"{words[f'blocks.embed-{kind}']}:")]),
        text(f" {name} " if name else " "),
        Node("Span", [text(shown)], classes=["address"]),
    ]
    attributes = {"data-embed": "frame" if frame else kind, "data-name": name}
    attributes |= {"data-player": frame} if frame else {}
    return Node("Link", children, address, classes=["live"], attributes=attributes)
