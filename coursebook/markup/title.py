"""Leaves a page with one title, and the front matter's texts under it."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from coursebook.markup.conditions import is_conditional
from coursebook.markup.draft import Draft
from coursebook.markup.front_matter import FIELD_CLASS
from coursebook.markup.nodes import Node, placed, text
from coursebook.markup.source import Source
from coursebook.problems import Problem


def settle_title(root: Node, source: Source, draft: Draft) -> Iterator[Problem]:
    headings = [node for node in root.children if node.kind == "Header"]
    titles = [node for node in headings if node.detail == 1]
    if titles and titles[0].place == source.front.title:
        if not re.search(r"\{[^{}]*#", draft.line(titles[0].start)):
            titles[0].id = ""
        # A heading that only repeats it may bring its label.
        if headings[1:] and headings[1].detail == 1 and headings[1].words() == titles[0].words():
            root.children.remove(titles.pop(0))
    in_variants = [n for each in root.children if is_conditional(each) for n in each.children]
    if not titles and not any(n.kind == "Header" and n.detail == 1 for n in in_variants):
        if (headings and root.children[0] is headings[0]) or not root.children:
            titles = headings[:1]
        else:
            name = Node("Header", [text(PurePosixPath(source.path).stem)])
            root.children.insert(0, placed(name, root.place, 0))
            titles = [name]
        for title in titles:
            title.detail = 1
            yield title.notice("heading_as_title", title=title.words())
    if not titles:
        return
    fields = [n for n in root.children if any(c.startswith(FIELD_CLASS) for c in n.classes[:1])]
    root.children = [node for node in root.children if node not in fields]
    after = root.children.index(titles[0]) + 1
    root.children[after:after] = fields
    for node in fields:
        node.role = "front"
    if titles[1:]:
        yield titles[1].notice("second_title")
        later = root.children[root.children.index(titles[1]) :]
        for node in (each for block in later for each in (block, *block.walk())):
            if node.kind == "Header":
                node.detail += 1
