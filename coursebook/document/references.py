"""Ties a page to the rest of the book: its references, links and pictures."""

import re
from collections.abc import Collection, Mapping

from coursebook.check.names import label_name
from coursebook.document.numbers import Target
from coursebook.markup.nodes import Node, text
from coursebook.runtime.pictures import Picture

Targets = Mapping[str, tuple[str, Target]]
"""By label, its address and what it is."""

_PAGE = re.compile(r"(?:[^:#]*/)??(?:(?P<folder>[^:/#]+)/)?(?P<stem>[^:/#]+)\.qmd(?P<anchor>#.*)?")


def resolve(
    root: Node,
    targets: Targets,
    pictures: Mapping[str, Picture],
    words: Mapping[str, str],
    other_languages: Collection[str],
) -> None:
    """What is left as a `Cite` cites works."""

    def resolved(node: Node) -> list[Node] | None:
        if node.kind == "Cite":
            return _cite(node, targets, words)
        if node.kind == "Link" and (page := _PAGE.fullmatch(node.text)):
            elsewhere = f"../{page['folder']}/" if page["folder"] in other_languages else ""
            node.text = f"{elsewhere}{page['stem']}.html{page['anchor'] or ''}"
        elif node.kind == "Image":
            picture = pictures[node.text]
            # A width that the author asked for is kept apart from the picture's own size.
            if "width" in node.attributes:
                node.attributes["shown-width"] = node.attributes["width"]
            node.text = picture.address
            node.attributes |= {"width": str(picture.width), "height": str(picture.height)}
        return None

    root.rewrite(resolved)


def _cite(cite: Node, targets: Targets, words: Mapping[str, str]) -> list[Node]:
    shown: list[Node] = []
    for citation in cite.children:
        if found := targets.get(label_name(citation.text)):
            shown += [text(", ")] * bool(shown) + _reference(citation, *found, words)
    cite.children = [each for each in cite.children if label_name(each.text) not in targets]
    return [*shown, *[text(" ")] * bool(shown), cite] if cite.children else shown


def _reference(
    citation: Node, address: str, target: Target, words: Mapping[str, str]
) -> list[Node]:
    prefix, suffix = (each.children for each in citation.children)
    if not prefix and target.number and citation.detail["mode"] != "SuppressAuthor":
        prefix = [text(words[f"labels.{target.kind}"])]
    name = [*prefix, text("\u00a0" * bool(prefix) + (target.number or target.title))]
    return [Node("Link", name, address, classes=["xref"]), *suffix]
