"""Citations and references, set by Pandoc. A work cited only in answers is listed there."""

import json
from collections.abc import Collection, Sequence
from pathlib import Path

from coursebook.document.blocks import SECRET
from coursebook.markup.decode import decoded
from coursebook.markup.encode import document
from coursebook.markup.nodes import Node, div, text
from coursebook.project.book import Book
from coursebook.project.files import read_text
from coursebook.runtime.toolchain import run


def citation_options(book: Book) -> list[str]:
    """For Pandoc, with snapshots of the files, whose paths therefore change when they do."""
    files = [*(("bibliography", path) for path in book.bibliography), ("csl", book.csl)]
    names = {
        f"{at}{Path(path).suffix}": (kind, path) for at, (kind, path) in enumerate(files) if path
    }
    folder = book.store.snapshot(
        {name: read_text(book.root, path).encode() for name, (_, path) in names.items()}
    )
    return [
        f"--{kind}={(folder / name).relative_to(book.root)}" for name, (kind, _) in names.items()
    ]


def cite(
    root: Node, book: Book, language: str, options: Sequence[str], listed: Collection[str]
) -> None:
    """`listed` are the works for the page's own list: its `#refs` block, or else one at its end."""
    cites = [node for node in root.walk() if node.kind == "Cite"]
    if not (cites or listed):
        return
    *texts, _, works = _set(book, language, options, [*cites, _citing(listed)])
    entries = {entry.id.removeprefix("ref-"): entry for entry in works.children}
    for entry in entries.values():
        entry.role = "work"
    for secret in [node for node in root.walk() if node.role in SECRET]:
        own = {node.text for node in secret.walk() if node.kind == "Citation"}.difference(listed)
        if own:
            secret.children.append(
                div("works", (e.copy() for key, e in entries.items() if key in own))
            )
        for key in own:
            entries[key].id = ""
    for node, paragraph in zip(cites, texts, strict=True):
        node.kind, node.classes = "Span", ["citation"]
        node.attributes = {"data-cites": " ".join(each.text for each in node.children)}
        node.children = paragraph.rewrite(_uncited).children

    works.role, works.children = "works", [entry for key, entry in entries.items() if key in listed]
    if home := next((node for node in root.walk() if node.id == "refs"), None):
        home.role, home.classes = works.role, home.classes + works.classes
        home.children += works.children
    elif listed:
        title = [text(book.theme.words[language]["labels.references"])]
        root.children += (
            Node("Header", title, id="page-references", classes=["unnumbered"], detail=2),
            works,
        )


def _set(book: Book, language: str, options: Sequence[str], cites: list[Node]) -> list[Node]:
    """A paragraph for each, then the list. An edit to the prose around them sets none again."""
    asked = document((Node("Para", [each]) for each in cites), {"lang": language})
    command = "--from=json", "--to=json", "--citeproc", "--metadata=link-citations", *options
    done = book.store.text(
        "citations", (asked, command), lambda: run("pandoc", *command, stdin=asked, cwd=book.root)
    )
    return decoded(json.loads(done)["blocks"])


def _citing(keys: Collection[str]) -> Node:
    detail = {"mode": "NormalCitation", "note": 0}
    works = [
        Node("Citation", [Node("Item"), Node("Item")], key, detail=detail) for key in sorted(keys)
    ]
    return Node("Cite", works, detail=[])


def _uncited(node: Node) -> list[Node] | None:
    return decoded(node.detail) if node.kind == "Cite" else None
