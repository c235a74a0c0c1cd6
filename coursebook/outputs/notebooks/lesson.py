"""The chapters, one after another, as a notebook in each language of code."""

import json
from pathlib import Path

from coursebook.document.manuscript import Manuscript
from coursebook.document.page import Page
from coursebook.document.views import View
from coursebook.markup.nodes import div
from coursebook.outputs.notebooks.cells import KERNELS, CodeLanguage, NotebookCell, notebook_bytes
from coursebook.outputs.notebooks.opening import home_address, opening_cells
from coursebook.outputs.notebooks.pictures import embedded_pictures
from coursebook.outputs.notebooks.written import closing_path, written_cells
from coursebook.outputs.writer import write
from coursebook.runtime.parallel import in_parallel


def lesson_folder(manuscript: Manuscript) -> Path:
    """A folder of the store with each kernel's notebook."""
    book, edition = manuscript.book, manuscript.edition
    closings = {kernel: _closing(manuscript, kernel) for kernel in KERNELS}

    def write_both(folder: Path) -> None:
        pages = in_parallel(lambda page: _page_cells(manuscript, page), manuscript.pages)
        for kernel in KERNELS:
            body = [cell for page in pages for cell in page[kernel]] + closings[kernel]
            cells = opening_cells(manuscript, kernel, body, manuscript.pages) + body
            (folder / kernel.file).write_bytes(notebook_bytes(cells, kernel))

    key = (
        [manuscript.key(page, "ipynb") for page in manuscript.pages],
        list(closings.values()),
        (book.course, edition.title, edition.subtitle),
        (manuscript.language, manuscript.notice, sorted(manuscript.data_files)),
    )
    return book.store.folder("notebooks", key, write_both)


def _page_cells(manuscript: Manuscript, page: Page) -> dict[CodeLanguage, list[NotebookCell]]:
    def both() -> str:
        views = (View("ipynb", code=kernel.language) for kernel in KERNELS)
        trees = [
            div("version", manuscript.tree(page, view).children, code=view.code) for view in views
        ]
        return write(manuscript, page, "notebook", trees, home=home)

    home = home_address(manuscript)
    converted = manuscript.book.store.text("cells", (manuscript.key(page, "ipynb"), home), both)
    pictures = embedded_pictures(manuscript.book, page)
    # Colab shows a folded cell's title in place of its code.
    title = f"# @title {manuscript.words['notebook.solution']}\n"

    def finished(cell: NotebookCell) -> NotebookCell:
        if cell.role == "solution":
            return cell._replace(source=title + cell.source)
        for address, data in pictures.items() if cell.role == "text" else ():
            cell = cell._replace(source=cell.source.replace(address, data))
        return cell

    cells = json.loads(converted)
    return {k: [finished(NotebookCell(**cell)) for cell in cells[k.language]] for k in KERNELS}


def _closing(manuscript: Manuscript, kernel: CodeLanguage) -> list[NotebookCell]:
    path = closing_path(manuscript.book, manuscript.language, kernel)
    return written_cells(manuscript.book, path, kernel.language) if path else []
