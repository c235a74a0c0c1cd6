"""A chapter's tree with its cells' results and its computed values in their places."""

import json
from collections.abc import Iterator, Mapping, Sequence

from coursebook.document.cell_outputs import Snippets, shown_outputs
from coursebook.document.cells import cell_nodes, named_reads
from coursebook.execute.results import Executed, Value
from coursebook.markup.conditions import page_break
from coursebook.markup.draft import VALUE, Draft, value_index
from coursebook.markup.nodes import Node, placed
from coursebook.markup.reader import ONLY_TEXT, as_inlines, inlines_of, read, reading_of
from coursebook.markup.shortcodes import PAGE_BREAK
from coursebook.markup.source import Inline
from coursebook.problems import BookError, Place, Problem, errors
from coursebook.project.book import Book, Chapter


def weave(
    book: Book, chapter: Chapter, executed: Executed, shortcodes: Sequence[str]
) -> tuple[Node, list[Problem]]:
    """With the notices about its results."""
    reading, results = read(executed.source), executed.results
    stored = json.loads((results / "results.json").read_bytes()) if results else {}
    ran = [id(cell) for cell in executed.source.cells if cell.runs]
    outputs = dict(zip(ran, stored.get("outputs", ()), strict=True))
    opened = dict(zip(ran, stored.get("opened", ()), strict=True))
    folder = results.relative_to(book.store.root).as_posix() if results else ""
    working = book.working_folder(chapter).relative_to(book.root).as_posix()
    values = list(_values(reading.draft, stored.get("values", ()), shortcodes))

    root, snippets = reading.tree.root.copy(), Snippets()
    cells = {
        node: shown_outputs(node.detail, outputs.get(id(node.detail), []), folder, snippets)
        for node in root.walk()
        if node.kind == "Cell"
    }
    problems = [each for shown in cells.values() for each in shown if isinstance(each, Problem)]
    if errors(problems):
        raise BookError(errors(problems))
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
        reads = [*opened.get(id(node.detail), ()), *named_reads(node.detail, working)]
        return cell_nodes(node, shown, reads, book.theme.words[chapter.language])

    root.rewrite(filled).rewrite(lambda node: node.children if node.role == "snippet" else None)
    return root, problems


def _values(draft: Draft, computed: Sequence[Value], shortcodes: Sequence[str]) -> Iterator[Value]:
    inlines, texts = iter(computed), iter(shortcodes)
    for part in draft.values:
        yield Value(*next(inlines)) if isinstance(part, Inline) else Value(next(texts), False)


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
            yield page_break()
        else:
            yield Node("Text", text=" ".join(values[index].text.splitlines()), place=place)
    yield Node("Text", text=node.text[done:], place=place)
