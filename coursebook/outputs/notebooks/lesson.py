"""The chapters, one after another, as a notebook in each language of code."""

import json
from pathlib import Path

from coursebook.document.manuscript import Manuscript
from coursebook.document.page import Page
from coursebook.outputs.notebooks.cells import KERNELS, Cell, Kernel, notebook_bytes
from coursebook.outputs.notebooks.opening import home_address, opening_cells
from coursebook.outputs.notebooks.pictures import embedded_pictures
from coursebook.outputs.notebooks.written import FOLDER, written_cells
from coursebook.runtime.parallel import in_parallel


def lesson_folder(manuscript: Manuscript) -> Path:
    """A folder of the store with each kernel's notebook."""
    book, edition = manuscript.book, manuscript.edition
    closings = {kernel: _closing(manuscript, kernel) for kernel in KERNELS}

    def write(folder: Path) -> None:
        pages = in_parallel(lambda page: _page_cells(manuscript, page), manuscript.pages)
        for kernel in KERNELS:
            body = [cell for page in pages for cell in page[kernel]] + closings[kernel]
            cells = opening_cells(manuscript, kernel, body) + body
            (folder / kernel.file).write_bytes(notebook_bytes(cells, kernel))

    key = (
        [(page.stem, manuscript.key(page)) for page in manuscript.pages],
        list(closings.values()),
        (book.course, edition.title, edition.subtitle, book.theme_digest),
        (manuscript.language, manuscript.notice, sorted(manuscript.data_files)),
    )
    return book.store.folder("notebooks", key, write)


def _page_cells(manuscript: Manuscript, page: Page) -> dict[Kernel, list[Cell]]:
    filters = [manuscript.book.theme / "filters" / "notebook.lua"]
    converted = manuscript.convert(page, "plain", filters, {"home": home_address(manuscript)})
    pictures = embedded_pictures(manuscript.book, page)
    # Colab shows a folded cell's title in place of its code.
    title = f"# @title {manuscript.word('notebook.solution')}\n"

    def finished(cell: Cell) -> Cell:
        if cell.role == "solution":
            return cell._replace(source=title + cell.source)
        for address, data in pictures.items() if cell.role == "text" else ():
            cell = cell._replace(source=cell.source.replace(address, data))
        return cell

    cells = json.loads(converted)
    return {k: [finished(Cell(**cell)) for cell in cells[k.language]] for k in KERNELS}


def _closing(manuscript: Manuscript, kernel: Kernel) -> list[Cell]:
    """What the book adds at this notebook's end, if anything."""
    path = f"{FOLDER}/{manuscript.language}/_{kernel.lesson}-closing.qmd"
    exists = (manuscript.book.root / path).is_file()
    return written_cells(manuscript.book, path, kernel.language) if exists else []
