"""A page as cells: whole for the lesson, and in excerpt for its own notebooks."""

import json
from functools import partial
from typing import NamedTuple

from coursebook.document.manuscript import Manuscript
from coursebook.document.page import Page
from coursebook.document.views import View, choose_code
from coursebook.markup.nodes import Node, div
from coursebook.outputs.notebooks.cells import KERNELS, CodeLanguage, NotebookCell
from coursebook.outputs.notebooks.excerpt import excerpt, runs
from coursebook.outputs.notebooks.hidden_code import with_hidden_code
from coursebook.outputs.notebooks.opening import home_address
from coursebook.outputs.notebooks.pictures import embedded_pictures
from coursebook.outputs.notebooks.unpublished import stop_if_unpublished
from coursebook.outputs.writer import write


class Rendition(NamedTuple):
    """One version of a page in cells."""

    kernel: CodeLanguage
    is_whole: bool

    @property
    def name(self) -> str:
        return f"{self.kernel.language}-{'whole' if self.is_whole else 'excerpt'}"


def page_key(manuscript: Manuscript, page: Page) -> object:
    """Changes whenever its cells could."""
    setting = home_address(manuscript), bool(manuscript.data_files)
    return manuscript.key(page, "ipynb"), page.source.digest, setting


def kernels_of(manuscript: Manuscript, page: Page) -> list[CodeLanguage]:
    """Those that the page has a notebook for."""

    def languages() -> str:
        found = []
        for kernel in KERNELS:
            choose_code(root := page.tree("ipynb"), kernel.language)
            found += [kernel.language] * any(runs(node, kernel.language) for node in root.walk())
        if not found and any(node.role == "exercise" for node in root.walk()):
            # Its hidden cells, or the solutions that are held back, tell the language.
            found += (cell.language for cell in page.source.cells)
        return " ".join(found)

    kept = manuscript.book.store.text("kernels", page.folder.name, languages)
    return [kernel for kernel in KERNELS if kernel.language in kept.split()]


def page_cells(manuscript: Manuscript, page: Page) -> dict[Rendition, list[NotebookCell]]:
    versions = [Rendition(kernel, True) for kernel in KERNELS]
    versions += [Rendition(kernel, False) for kernel in kernels_of(manuscript, page)]
    converted = manuscript.book.store.text(
        "cells", page_key(manuscript, page), lambda: _converted(manuscript, page, versions)
    )
    pictures = embedded_pictures(manuscript.book, page)

    def finished(cell: NotebookCell) -> NotebookCell:
        # Colab shows a folded cell's title in place of its code.
        if cell.role in ("solution", "setup"):
            mark = "# @title" if cell.role == "solution" else "#"
            title = manuscript.words[f"notebook.{cell.role}"]
            return cell._replace(source=f"{mark} {title}\n{cell.source}")
        for address, data in pictures.items() if cell.role == "text" else ():
            cell = cell._replace(source=cell.source.replace(address, data))
        return cell

    cells = json.loads(converted)
    return {each: [finished(NotebookCell(*cell)) for cell in cells[each.name]] for each in versions}


def _converted(manuscript: Manuscript, page: Page, versions: list[Rendition]) -> str:
    """All from one run of the writer."""
    book, home, words = manuscript.book, home_address(manuscript), manuscript.words
    roots = {each: manuscript.tree(page, View("ipynb", code=each.language)) for each in KERNELS}

    def tree(version: Rendition) -> Node:
        root, language = roots[version.kernel], version.kernel.language
        about = words["notebook.about-chapter"].format(code=version.kernel.title)
        shown = (
            root.children if version.is_whole else excerpt(root, language, about, words, bool(home))
        )
        return div("version", shown, code=language, name=version.name)

    written = json.loads(write(manuscript, page, "notebook", map(tree, versions), home=home))
    cells = {name: [NotebookCell(**cell) for cell in each] for name, each in written.items()}
    for version in versions:
        cells[version.name] = with_hidden_code(
            cells[version.name],
            version.kernel.language,
            page.source,
            book.theme,
            given=["DATA"] if manuscript.data_files else [],
            has_answers=page.holding.answers,
            stand_in=partial(stop_if_unpublished, manuscript, page, version.kernel.language),
        )
    return json.dumps(cells)
