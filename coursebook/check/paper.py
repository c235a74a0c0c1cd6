"""What the page could show and the PDF could not."""

import re
import unicodedata
from collections.abc import Iterator

from coursebook.markup.conditions import formats_showing
from coursebook.markup.nodes import Tree
from coursebook.problems import Problem
from coursebook.runtime.typst import unprintable

# All but Latin, Greek, common punctuation, and the draft's own private marks.
_UNUSUAL = re.compile("[^\t\n -~\xa0-ſΑ-ΡΣ-ω‐-…\ue000-\ue003\U000f0000-\U0010ffff]")


def paper_problems(tree: Tree, language: str) -> Iterator[Problem]:
    shown = formats_showing(tree, language)
    for node in tree.of("RawBlock"):
        # A lab's still figure stands in for it.
        is_lab = node.role == "mount" and any("lab" in each.classes for each in node.ancestors())
        if node.role and not is_lab and set(shown[node]) - {"html"}:
            yield node.problem("only_online")
    nodes = [node for node in tree.of("Text", "Code", "CodeBlock", "Math") if "pdf" in shown[node]]
    unusual = [(node, found) for node in nodes for found in _UNUSUAL.finditer(node.text)]
    lacking = unprintable({found[0] for _, found in unusual if _is_visible(found[0])})
    told = set()
    for node, found in unusual:
        if found[0] in lacking and node not in told:
            told.add(node)
            signs = " ".join(dict.fromkeys(each for each in node.text if each in lacking))
            yield Problem(node.place_of(found.start()), "check.unprintable", {"signs": signs[:40]})


def _is_visible(character: str) -> bool:
    return unicodedata.category(character)[0] not in "CZM"
