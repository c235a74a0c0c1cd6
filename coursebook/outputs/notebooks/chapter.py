"""One chapter's code and exercises, as a notebook that runs alone."""

from dataclasses import replace
from pathlib import Path

from coursebook.document.manuscript import Manuscript
from coursebook.document.page import Page
from coursebook.outputs.notebooks.cells import CodeLanguage, NotebookCell, notebook_bytes
from coursebook.outputs.notebooks.opening import opening_cells
from coursebook.outputs.notebooks.page_cells import Rendition, page_cells, page_key


def chapter_notebook(manuscript: Manuscript, page: Page, kernel: CodeLanguage) -> Path:
    def write(folder: Path) -> None:
        title, *body = page_cells(manuscript, page)[Rendition(kernel, False)]
        _, *opening = opening_cells(_with_tables_of(manuscript, body), kernel, body, [page])
        (folder / "out.ipynb").write_bytes(notebook_bytes([title, *opening, *body], kernel))

    key = page_key(manuscript, page), kernel, manuscript.notice, sorted(manuscript.data_files)
    return manuscript.book.store.folder("notebooks", key, write) / "out.ipynb"


def _with_tables_of(manuscript: Manuscript, body: list[NotebookCell]) -> Manuscript:
    """So that a student is asked for no table but those that the code reads."""
    code = "\n".join(cell.source for cell in body if cell.role != "text")
    named = {name: path for name, path in manuscript.data_files.items() if name in code}
    is_computed = "DATA" in code and not named
    return manuscript if is_computed else replace(manuscript, data_files=named)
