"""The chapters, one after another, as a notebook in each language of code."""

from pathlib import Path

from coursebook.document.manuscript import Manuscript
from coursebook.outputs.notebooks.cells import KERNELS, CodeLanguage, NotebookCell, notebook_bytes
from coursebook.outputs.notebooks.opening import opening_cells
from coursebook.outputs.notebooks.page_cells import Rendition, page_cells, page_key
from coursebook.outputs.notebooks.written import closing_path, written_cells
from coursebook.runtime.parallel import in_parallel


def lesson_folder(manuscript: Manuscript) -> Path:
    """A folder of the store with each kernel's notebook."""
    book, edition = manuscript.book, manuscript.edition
    closings = {kernel: _closing(manuscript, kernel) for kernel in KERNELS}

    def write_both(folder: Path) -> None:
        pages = in_parallel(lambda page: page_cells(manuscript, page), manuscript.pages)
        for kernel in KERNELS:
            body = [cell for page in pages for cell in page[Rendition(kernel, True)]]
            body += closings[kernel]
            cells = opening_cells(manuscript, kernel, body, manuscript.pages) + body
            (folder / kernel.file).write_bytes(notebook_bytes(cells, kernel))

    key = (
        [page_key(manuscript, page) for page in manuscript.pages],
        list(closings.values()),
        (book.course, edition.title, edition.subtitle),
        (manuscript.language, manuscript.notice, sorted(manuscript.data_files)),
    )
    return book.store.folder("notebooks", key, write_both)


def _closing(manuscript: Manuscript, kernel: CodeLanguage) -> list[NotebookCell]:
    path = closing_path(manuscript.book, manuscript.language, kernel)
    return written_cells(manuscript.book, path, kernel.language) if path else []
