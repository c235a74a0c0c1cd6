"""A lesson notebook's first cells: its title, and the code that finds the data."""

import re
from collections.abc import Iterator, Sequence

from coursebook.document.manuscript import Manuscript
from coursebook.document.page import Page
from coursebook.outputs.notebooks.cells import CodeLanguage, NotebookCell
from coursebook.outputs.notebooks.own_tables import GO_BACK, literals, prepare_tables

# Colab puts uploaded files beside the notebook, not in a folder.
_FIND_DATA = {
    "python": """\
from pathlib import Path

TABLES = [{tables}]
for DATA in ("data/", "./"):
    if all(Path(DATA, name).is_file() for name in TABLES):
        break
else:
    {otherwise}""",
    "r": """\
TABLES <- c({tables})
DATA <- Find(function(folder) all(file.exists(paste0(folder, TABLES))), c("data/", "./"))
if (is.null(DATA)) {otherwise}""",
}
# Before the notebook changes its folder.
_ANCHOR_DATA = {
    "python": 'DATA = DATA if "://" in DATA else Path(DATA).resolve().as_posix() + "/"',
    "r": 'if (!grepl("://", DATA)) DATA <- paste0(normalizePath(DATA, "/"), "/")',
}
_USE_SITE = {"python": "DATA = {}", "r": "DATA <- {}"}
_GIVE_UP = {"python": "raise FileNotFoundError({})", "r": "stop({}, call. = FALSE)"}

_INSTALL_IN_R = """\
absent <- Filter(function(name) system.file(package = name) == "", c({packages}))
if (length(absent) > 0) {{
  if ("@CRAN@" %in% getOption("repos")) chooseCRANmirror(ind = 1)
  install.packages(absent)
}}"""
_R_PACKAGE = re.compile(r"""\blibrary\(["']?([A-Za-z][\w.]*)|\b([A-Za-z][\w.]*)::""")


def home_address(manuscript: Manuscript) -> str:
    """Where this language's pages are published; empty if that is not known."""
    site = manuscript.book.course.site_url
    return site and f"{site}{manuscript.language}/"


def notice_cells(manuscript: Manuscript) -> list[NotebookCell]:
    return (
        [NotebookCell("text", f"> **{_escape(manuscript.notice)}**")] if manuscript.notice else []
    )


def opening_cells(
    manuscript: Manuscript, kernel: CodeLanguage, body: list[NotebookCell], pages: Sequence[Page]
) -> list[NotebookCell]:
    setup = [_find_data(manuscript, kernel)] if manuscript.data_files else []
    if own := list(_own_tables(manuscript, kernel, pages)):
        setup = [GO_BACK[kernel.language], *setup, *own]
    code = "\n".join(cell.source for cell in body if cell.role != "text")
    packages = sorted({attached or named for attached, named in _R_PACKAGE.findall(code)})
    if kernel.language == "r" and packages:
        setup.append(_INSTALL_IN_R.format(packages=literals(*packages)))
    return [
        _title(manuscript, kernel),
        *notice_cells(manuscript),
        *[NotebookCell("code", "\n\n".join(setup))] * bool(setup),
    ]


def _title(manuscript: Manuscript, kernel: CodeLanguage) -> NotebookCell:
    course, edition = manuscript.book.course, manuscript.edition
    details = (text[edition.language] for text in (course.name, course.institution, course.term))
    home = home_address(manuscript)
    paragraphs = [
        f"# {_escape(edition.title)}",
        _escape(edition.subtitle),
        _escape(" · ".join(filter(None, details))),
        manuscript.words["notebook.how"].format(code=kernel.title),
        home and f"[{manuscript.words['notebook.online']}](<{home}index.html>)",
    ]
    return NotebookCell("text", "\n\n".join(filter(None, paragraphs)))


def _find_data(manuscript: Manuscript, kernel: CodeLanguage) -> str:
    tables = sorted(manuscript.data_files)
    if home := home_address(manuscript):
        otherwise = _USE_SITE[kernel.language].format(literals(f"{home}downloads/data/"))
    else:
        advice = manuscript.words["notebook.no-data"].format(tables=", ".join(tables))
        otherwise = _GIVE_UP[kernel.language].format(literals(advice))
    return _FIND_DATA[kernel.language].format(tables=literals(*tables), otherwise=otherwise)


def _own_tables(
    manuscript: Manuscript, kernel: CodeLanguage, pages: Sequence[Page]
) -> Iterator[str]:
    if not (reading := [page for page in pages if page.tables_read("ipynb")]):
        return
    book, home = manuscript.book, home_address(manuscript)
    tables = sorted({path for page in reading for path in page.tables_read("ipynb")})
    folder = book.working_folder(reading[0].chapter).relative_to(book.root).as_posix()
    names = ", ".join(path.rpartition("/")[2] for path in tables)
    advice = manuscript.words["notebook.no-data"].format(tables=names)
    if manuscript.data_files:
        yield _ANCHOR_DATA[kernel.language]
    yield prepare_tables(kernel.language, tables, folder, home and f"{home}downloads/", advice)


def _escape(text: str) -> str:
    """As Markdown that says just that."""
    return re.sub(r"([\\`*_{}\[\]<>#$@|~^&])", r"\\\1", " ".join(text.splitlines()))
