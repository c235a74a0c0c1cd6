"""Ties a page to the rest of the book: its references, links and pictures."""

from collections.abc import Mapping
from typing import NamedTuple

from coursebook.document.numbers import Target
from coursebook.document.sizes import shown_width
from coursebook.markup.labels import label_name
from coursebook.markup.nodes import Node, text
from coursebook.runtime.pictures import Picture


class Reference(NamedTuple):
    address: str
    """Empty if it is held back."""
    target: Target
    only_online: bool


class Ties(NamedTuple):
    """All that a page takes from outside itself."""

    references: Mapping[str, Reference]
    """By label."""
    links: Mapping[str, str]
    """By the address that was written, where it leads; nowhere, if that is held back."""
    online: str
    """The page's own address on the web, if it is known."""


def resolve(
    root: Node, ties: Ties, pictures: Mapping[str, Picture], words: Mapping[str, str]
) -> None:
    """What is left as a `Cite` cites works."""
    anchor = ""
    for node in root.walk():
        anchor = node.id if node.id and node.kind in ("Header", "Div") else anchor
        if node.role == "online":
            address = ties.online and f"{ties.online}#{anchor}".removesuffix("#")
            said = words["labels.online-at" if address else "labels.online"]
            node.role, node.children = "", [Node("Emph", [text(said)])]
            node.children += [text(" "), Node("Link", [text(address)], address)] * bool(address)

    def resolved(node: Node) -> list[Node] | None:
        if node.kind == "Cite":
            return _cite(node, ties.references, words)
        if node.kind == "Link" and node.text in ties.links:
            node.text = ties.links[node.text]
            return None if node.text else node.children
        if node.kind == "Image":
            picture = pictures[node.text]
            # A width that the author asked for is kept apart from the picture's own size.
            if width := shown_width(node.attributes, picture):
                node.attributes["shown-width"] = width
            node.text = picture.address
            node.attributes.pop("style", None)
            node.attributes |= {"width": str(picture.width), "height": str(picture.height)}
        return None

    root.rewrite(resolved)


def _cite(cite: Node, references: Mapping[str, Reference], words: Mapping[str, str]) -> list[Node]:
    shown: list[Node] = []
    for citation in cite.children:
        if found := references.get(label_name(citation.text)):
            shown += [text(", ")] * bool(shown) + _reference(citation, found, words)
    cite.children = [each for each in cite.children if label_name(each.text) not in references]
    return [*shown, *[text(" ")] * bool(shown), cite] if cite.children else shown


def _reference(citation: Node, reference: Reference, words: Mapping[str, str]) -> list[Node]:
    prefix, suffix = (each.children for each in citation.children)
    address, target, only_online = reference
    if not prefix and target.number and citation.detail["mode"] != "SuppressAuthor":
        prefix = [text(words[f"labels.{target.kind}"])]
    name = [*prefix, text("\u00a0" * bool(prefix) + (target.number or target.title))]
    name += [text(f" ({words['labels.in-the-web']})")] * only_online
    return [*([Node("Link", name, address, classes=["xref"])] if address else name), *suffix]
