"""Gives the slides the page's numbers, which what only one of the two shows would shift."""

from collections.abc import Mapping

from coursebook.document.manuscript import Manuscript
from coursebook.document.page import Page
from coursebook.markup.nodes import Node

Changes = Mapping[str, tuple[str, str]]
"""By address, the slides' number and the page's, which is empty for what the page lacks."""


def changed_numbers(manuscript: Manuscript, page: Page, format: str) -> Changes:
    changes = {}
    for home in manuscript.pages:
        on_page = home.contents["html"].targets
        for label, target in home.contents[format].targets.items():
            wanted = on_page[label].number if label in on_page else ""
            if wanted != target.number:
                address = f"#{label}" if home is page else f"{home.stem}.html#{label}"
                changes[address] = target.number, wanted
    return changes


def renumber(root: Node, changes: Changes) -> None:
    for node in list(root.walk()):
        if "xref" in node.classes and node.text in changes:
            _respell(node, *changes[node.text])
        elif "number" in node.attributes and (change := changes.get(f"#{node.id}")):
            node.attributes["number"] = change[1]
            if node.role == "float":
                _respell(node.children[-1].children[0].children[0], *change)
            elif node.role == "callout":
                _respell(node.children[0], *change)
            if "label" in node.attributes:
                node.attributes["label"] = _respelt(node.attributes["label"], *change)


def _respell(node: Node, old: str, new: str) -> None:
    for each in node.walk():
        each.text = _respelt(each.text, old, new)


def _respelt(text: str, old: str, new: str) -> str:
    return text.replace(f"\u00a0{old}", f"\u00a0{new}" * bool(new)) if text != old else new
