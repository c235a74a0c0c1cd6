"""One label, given to more than one version of a figure."""

from collections import defaultdict

from coursebook.markup.conditions import FORMATS, LIKE_PRINT, formats_showing, is_conditional, shows
from coursebook.markup.diagrams import is_diagram
from coursebook.markup.labels import kind_of
from coursebook.markup.nodes import Node, Tree
from coursebook.problems.messages import LANGUAGES


def yield_labels(root: Node) -> None:
    """Code that is not run draws nothing, so a picture of its result may have its label."""
    cells = (node for node in root.walk() if node.kind == "Cell" and kind_of(node.id))
    if not (unrun := {each for each in cells if not (each.detail.runs or is_diagram(each.detail))}):
        return
    shown = formats_showing(Tree(root), LANGUAGES[0])
    drawn = {(n.id, format) for n in shown if n.id and n not in unrun for format in shown[n]}
    for node in unrun:
        if any((node.id, format) in drawn for format in shown[node]):
            node.id = ""


def share_variants(root: Node) -> None:
    """Of a figure that is given once for the page and once for print, a notebook takes print's."""
    wrappers = [node for node in root.walk() if is_conditional(node)]
    shown = {
        node: {f for f in FORMATS for x in LANGUAGES if shows(node, f, x)} for node in wrappers
    }
    labels = {node: {n.id for n in (node, *node.walk()) if kind_of(n.id)} for node in wrappers}
    formats: dict[str, set[str]] = defaultdict(set)
    for node in wrappers:
        for label in labels[node]:
            formats[label] |= shown[node]
    for node in wrappers:
        is_twin = any(formats[each] == set(FORMATS) - {"ipynb"} for each in labels[node])
        if is_twin and shown[node] == {"pdf"}:
            node.attributes[LIKE_PRINT] = "ipynb"
