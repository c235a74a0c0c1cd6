"""Decides what each block of the theme's table is, so that the writers only draw."""

from coursebook.document.quizzes import quiz_parts
from coursebook.markup.labels import kind_of
from coursebook.markup.nodes import Node, div, line, text
from coursebook.markup.private import KEYLESS, NUMBERS
from coursebook.markup.roles import class_role, label_role
from coursebook.project.theme import Theme

SECRET = ("answer", "feedback")
"""The roles whose content a student gets only on asking."""
_TITLED = ("callout", "theorem", "exercise", "task", "answer", "hint")
"""The roles whose title may be a heading at their start."""


def shape_blocks(root: Node, theme: Theme, language: str) -> None:
    """A block gets its `role`, its name for readers as `label`, and its title as a first child."""
    words = theme.words[language]
    root.rewrite(lambda node: node.children if NUMBERS in node.attributes else None)
    pending = [*root.walk()][::-1]
    while pending:
        if (node := pending.pop()).kind != "Div" or node.role:
            continue
        if class_role(node, theme) == "tabs" and node.children[0].kind != "Header":
            pending.append(_past_opening(node))
            continue
        if role := label_role(node):
            pending += _without_other_kind(node, role, theme)
            name, label = "solution" * (role == "answer"), words[f"labels.{kind_of(node.id)}"]
        elif found := theme.block(node.classes):
            name, role = found[0], found[1].role
            label = words.get(f"blocks.{name.removeprefix('callout-')}", name)
        elif "fold" in node.classes:
            name, role, label = "", "fold", words["blocks.details"]
        else:
            continue
        _shape(node, role, label, language)
        if role in ("answer", "hint"):
            opener = words.get(f"blocks.show-{name}") or words[f"blocks.show-{role}"]
            node.attributes["opener"] = opener
        elif role in ("theorem", "exercise") and role not in node.classes:
            node.classes.append(role)


def _past_opening(node: Node) -> Node:
    """What comes before the first tab stands above the tabs."""
    first = next(at for at, each in enumerate(node.children) if each.kind == "Header")
    tabs = Node("Div", node.children[first:], classes=node.classes, attributes=node.attributes)
    node.children, node.classes, node.attributes = [*node.children[:first], tabs], [], {}
    return tabs


def _without_other_kind(node: Node, role: str, theme: Theme) -> list[Node]:
    """A numbered solution that is also a callout holds that callout."""
    if class_role(node, theme) in ("", role):
        return []
    inner = Node("Div", node.children, classes=node.classes, attributes=node.attributes)
    node.children, node.classes, node.attributes = [inner], [], {}
    return [inner]


def _shape(node: Node, role: str, label: str, language: str) -> None:
    node.role, node.attributes["label"] = role, label
    for name in ("title", "name"):
        node.attributes.pop(name, None)
    first = node.children[0] if node.children else node
    is_title = first.kind == "Title" or (first.kind == "Header" and role in _TITLED)
    if role == "fold" and "summary" in first.classes:
        is_title, first.children = True, [n for block in first.children for n in block.children]
    title = first.children if is_title else [text(label)] * (role in ("callout", "fold"))
    node.children = node.children[is_title:]
    if role == "tabs":
        node.children = _tabs(node.children)
    elif role == "quiz":
        node.children = quiz_parts(node, language)
        if node.attributes.pop(KEYLESS, "") == "several":
            node.attributes["choose"] = "several"
    if title and role in ("answer", "hint"):
        node.children.insert(0, Node("Para", [Node("Strong", title)]))
    elif title:
        node.children.insert(0, div("title", line(title)))


def _tabs(blocks: list[Node]) -> list[Node]:
    tabs: list[Node] = []
    for block in blocks:
        if block.kind == "Header" and block.detail == blocks[0].detail:
            tabs.append(div("tab", [], name=block.words()))
        else:
            tabs[-1].children.append(block)
    return tabs
