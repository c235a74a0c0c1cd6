"""A chapter's tree with its cells' results and its computed values in their places."""

import json
from collections.abc import Iterator, Mapping, Sequence

from coursebook.document.cell_outputs import Snippets, shown_outputs
from coursebook.execute.results import Executed, Output, Value, option
from coursebook.markup.draft import VALUE, Draft, value_index
from coursebook.markup.nodes import Node, placed
from coursebook.markup.reader import ONLY_TEXT, as_inlines, inlines_of, read, reading_of
from coursebook.markup.shortcodes import PAGE_BREAK
from coursebook.markup.source import Cell, Inline
from coursebook.problems import BookError, Place, Problem
from coursebook.project.book import Book


def weave(book: Book, executed: Executed, shortcodes: Sequence[str]) -> Node:
    reading, results = read(executed.source), executed.results
    stored = json.loads((results / "results.json").read_bytes()) if results else {}
    ran = (cell for cell in executed.source.cells if option(cell, "eval", book.cell_defaults))
    outputs = dict(zip(map(id, ran), stored.get("outputs", ()), strict=True))
    folder = results.relative_to(book.store.root).as_posix() if results else ""
    values = list(_values(reading.draft, stored.get("values", ()), shortcodes))

    root, snippets = reading.tree.root.copy(), Snippets()
    cells = {
        node: shown_outputs(node.detail, _outputs(node.detail, outputs, book), folder, snippets)
        for node in root.walk()
        if node.kind == "Cell"
    }
    problems = [each for shown in cells.values() for each in shown if isinstance(each, Problem)]
    problems += (
        Problem(node.place, "build.no_output", {"label": node.id})
        for node, shown in cells.items()
        if not shown and _is_float(node) and node.detail.options.get("include", True)
    )
    if problems:
        raise BookError(problems)
    phrases = {
        index: snippets.ask(as_inlines(text))
        for index, (text, is_markdown) in enumerate(values)
        if is_markdown and not ONLY_TEXT.fullmatch(text)
    }
    with reading_of(executed.source.path):
        snippets.fill(book.store)

    def filled(node: Node) -> list[Node] | None:
        if node.kind == "Text":
            return list(_with_values(node, values, phrases)) if VALUE.search(node.text) else None
        node.text = _as_written(node.text, values)
        node.attributes = {
            name: _as_written(text, values) for name, text in node.attributes.items()
        }
        if node.kind != "Cell":
            return None
        shown = [placed(each, node.place) for each in cells[node] if isinstance(each, Node)]
        return _cell(node, shown, book.cell_defaults)

    root.attributes["description"] = _as_written(reading.draft.description, values)
    return root.rewrite(filled).rewrite(
        lambda node: node.children if node.role == "snippet" else None
    )


def _values(draft: Draft, computed: Sequence[Value], shortcodes: Sequence[str]) -> Iterator[Value]:
    inlines, texts = iter(computed), iter(shortcodes)
    for part in draft.values:
        yield Value(*next(inlines)) if isinstance(part, Inline) else Value(next(texts), False)


def _outputs(cell: Cell, outputs: Mapping[int, list[Output]], book: Book) -> list[Output]:
    is_shown = all(option(cell, name, book.cell_defaults) for name in ("include", "output"))
    return outputs.get(id(cell), []) if is_shown else []


def _as_written(text: str, values: Sequence[Value]) -> str:
    """In a formula, an address or an attribute, where Markdown means nothing."""
    return VALUE.sub(lambda found: values[value_index(found)].text, text)


def _with_values(
    node: Node, values: Sequence[Value], phrases: Mapping[int, Node]
) -> Iterator[Node]:
    done = 0
    place: Place = node.place
    for found in VALUE.finditer(node.text):
        yield Node("Text", text=node.text[done : found.start()], place=place)
        place = Place(place.path, place.line + node.text.count("\n", done, found.start()))
        index, done = value_index(found), found.end()
        if index in phrases:
            yield from (placed(each, place) for each in inlines_of(phrases[index]))
        elif values[index].text == PAGE_BREAK:
            yield Node(
                "Span",
                classes=["content-visible"],
                attributes={"when-format": "pdf"},
                children=[Node("Span", role="pagebreak")],
            )
        else:
            yield Node("Text", text=" ".join(values[index].text.splitlines()), place=place)
    yield Node("Text", text=node.text[done:], place=place)


def _is_float(node: Node) -> bool:
    return node.id.startswith(("fig-", "tbl-"))


def _cell(node: Node, shown: list[Node], defaults: Mapping[str, bool]) -> list[Node]:
    cell: Cell = node.detail
    if not option(cell, "include", defaults):
        return []
    echoes = option(cell, "echo", defaults)
    if shown and node.children:
        kind = "tbl" if cell.text_option("tbl-cap") else "fig"
        shown = [
            Node(
                "Div",
                shown + node.children,
                id=node.id,
                attributes={"kind": kind},
                role="float",
                place=node.place,
            )
        ]
    elif echoes:
        for result in shown:
            if result.role == "result" and all(each.kind != "Image" for each in result.walk()):
                result.attributes["rerun"] = "python"
    if echoes:
        code = Node("CodeBlock", text=cell.code, classes=["python", "cell-code"])
        code.more_lines = cell.code.count("\n")
        code.place = cell.code_lines[0].place if cell.code_lines else cell.place
        shown.insert(0, code)
    anchor = "" if _is_float(node) else node.id
    return (
        [Node("Div", shown, id=anchor, classes=["cell"], role="cell", place=node.place)]
        if shown
        else []
    )
