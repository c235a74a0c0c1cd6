"""The part of a chapter that its own notebook holds: code, exercises and the prose beside them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from coursebook.markup.nodes import LISTS, Node, text


def runs(node: Node, language: str) -> bool:
    return node.kind == "CodeBlock" and "cell-code" in node.classes and node.classes[0] == language


def excerpt(
    root: Node, language: str, about: str, words: Mapping[str, str], is_published: bool
) -> list[Node]:
    """It opens with a block apart: the title, and `about`."""
    blocks = root.children
    titles = [block for block in blocks if block.kind == "Header" and block.detail == 1][:1]
    kept = _practice(blocks, language)
    opening = [*titles, Node("Para", [text(about)])]
    opening += _link(words["notebook.read-chapter"], titles) * is_published
    shown = [Node("Div", opening, classes=["apart"])]
    headings: list[Node] = []
    for position, block in enumerate(blocks):
        if block.kind == "Header" and block not in titles:
            headings = [*(each for each in headings if each.detail < block.detail), block]
        elif position in kept:
            shown += headings + _link(words["notebook.read-section"], headings) * is_published
            shown.append(block)
            headings = []
    return shown


def _practice(blocks: Sequence[Node], language: str) -> set[int]:
    kept: set[int] = set()
    comments: list[range] = []
    for position, block in enumerate(blocks):
        nodes = [block, *block.walk()]
        is_exercise = any(node.role == "exercise" for node in nodes)
        if is_exercise or any(runs(node, language) for node in nodes):
            kept.update(_lead_in(blocks, position), [position])
            comments += [] if is_exercise else [_comment(blocks, position)]
        elif block.role in ("hint", "answer") and position - 1 in kept:
            kept.add(position)
    homes = {label: at for at, block in enumerate(blocks) for label in _labels(block)}
    for at in _exhibits(blocks, kept, homes):
        # A formula has no caption to say what its symbols are.
        kept.update([at], _lead_in(blocks, at) if _is_in_a_sentence(blocks[at]) else ())
    # A paragraph about some other figure has moved on from the code.
    return kept.union(*(each for each in comments if _exhibits(blocks, each, homes) <= kept))


def _lead_in(blocks: Sequence[Node], position: int) -> range:
    """The paragraph before it, and any formula, list or table that is part of the same thought."""
    start = position
    while start and (_is_set_off(blocks[start - 1]) or _is_prose(blocks[start - 1])):
        start -= 1
        if _is_prose(blocks[start]) and not (start and _is_in_a_sentence(blocks[start - 1])):
            break
    return range(start, position)


def _comment(blocks: Sequence[Node], position: int) -> range:
    """The paragraph after it, and the formula or list that it leads to."""
    start = end = position + 1
    if end < len(blocks) and _is_prose(blocks[end]):
        end += 1
        while end < len(blocks) and _is_in_a_sentence(blocks[end]):
            end += 1
    return range(start, end)


def _exhibits(blocks: Sequence[Node], among: Iterable[int], homes: Mapping[str, int]) -> set[int]:
    """Where the figures, tables and formulas are that those blocks refer to."""
    links = (node.text for at in among for node in blocks[at].walk() if node.kind == "Link")
    return {homes[link] for link in links if link in homes}


def _labels(block: Node) -> Iterator[str]:
    if _is_set_off(block) or _is_prose(block):
        nodes = (block, *block.children)
        yield from (f"#{node.id}" for node in nodes if node.role in ("float", "equation"))


def _is_prose(block: Node) -> bool:
    return block.kind == "Para" and not _is_in_a_sentence(block)


def _is_in_a_sentence(block: Node) -> bool:
    """A list, or a formula alone in its paragraph."""
    inlines = [each for each in block.children if each.kind != "Text" or each.text.strip()]
    return block.kind in LISTS or (
        block.kind == "Para"
        and all(
            each.role == "equation" or (each.kind == "Math" and each.detail) for each in inlines
        )
    )


def _is_set_off(block: Node) -> bool:
    is_result = block.role == "cell" and all(each.kind != "CodeBlock" for each in block.children)
    return _is_in_a_sentence(block) or is_result or block.role == "float" or block.kind == "Table"


def _link(words: str, headings: Sequence[Node]) -> list[Node]:
    """To the last of them, on the page."""
    return [
        Node("Para", [Node("Emph", [Node("Link", [text(words)], f"#{heading.id}")])])
        for heading in headings[-1:]
    ]
