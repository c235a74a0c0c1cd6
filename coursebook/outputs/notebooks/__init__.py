"""The book as Jupyter notebooks that run without it, and its hand-written notebooks."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from threading import Lock

from coursebook.document.manuscript import Manuscript
from coursebook.outputs.notebooks.cells import KERNELS, notebook_bytes
from coursebook.outputs.notebooks.chapter import chapter_notebook
from coursebook.outputs.notebooks.lesson import lesson_folder
from coursebook.outputs.notebooks.opening import notice_cells
from coursebook.outputs.notebooks.page_cells import kernels_of
from coursebook.outputs.notebooks.written import written_cells, written_notebooks
from coursebook.outputs.site import Content, Site


def files(manuscripts: Sequence[Manuscript], earlier: Site) -> Site:
    return {path: content for each in manuscripts for path, content in _files(each).items()}


def _files(manuscript: Manuscript) -> Site:
    both = Lock()  # the lessons are made together, by whichever is asked for first

    def lesson(name: str) -> Path:
        with both:
            return lesson_folder(manuscript) / name

    def written(path: str) -> bytes:
        first, *rest = written_cells(manuscript.book, path, "python")
        return notebook_bytes([first, *notice_cells(manuscript), *rest], KERNELS[0])

    makers: dict[str, Content] = {
        f"{name}.ipynb": partial(written, path)
        for name, path in written_notebooks(manuscript.book, manuscript.language).items()
    }
    makers |= {kernel.file: partial(lesson, kernel.file) for kernel in KERNELS}
    # A chapter's notebook gives way to any other of its name, such as that of a chapter STEM-r.
    taken = set(map(str.lower, makers))
    named = {f"{chapter.stem}.ipynb".lower() for chapter in manuscript.edition.listed}
    for page in manuscript.pages:
        for kernel in kernels_of(manuscript, page):
            name = kernel.file_of(page.stem)
            if name.lower() not in taken and not (kernel.suffix and name.lower() in named):
                makers[name] = partial(chapter_notebook, manuscript, page, kernel)
    return {f"{manuscript.language}/downloads/{name}": maker for name, maker in makers.items()}
