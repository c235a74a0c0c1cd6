"""A lesson notebook's first cells: its title, and the code that finds the data."""

import json
import re

from coursebook.document.manuscript import Manuscript
from coursebook.outputs.notebooks.cells import CodeLanguage, NotebookCell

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
    manuscript: Manuscript, kernel: CodeLanguage, body: list[NotebookCell]
) -> list[NotebookCell]:
    setup = [_find_data(manuscript, kernel)]
    code = "\n".join(cell.source for cell in body if cell.role != "text")
    packages = sorted({attached or named for attached, named in _R_PACKAGE.findall(code)})
    if kernel.language == "r" and packages:
        setup.append(_INSTALL_IN_R.format(packages=_literals(*packages)))
    return [
        _title(manuscript, kernel),
        *notice_cells(manuscript),
        NotebookCell("code", "\n\n".join(setup)),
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
        otherwise = _USE_SITE[kernel.language].format(_literals(f"{home}downloads/data/"))
    else:
        advice = manuscript.words["notebook.no-data"].format(tables=", ".join(tables))
        otherwise = _GIVE_UP[kernel.language].format(_literals(advice))
    return _FIND_DATA[kernel.language].format(tables=_literals(*tables), otherwise=otherwise)


def _literals(*texts: str) -> str:
    """A JSON string is a string in Python and in R too."""
    return ", ".join(json.dumps(text, ensure_ascii=False) for text in texts)


def _escape(text: str) -> str:
    """As Markdown that says just that."""
    return re.sub(r"([\\`*_{}\[\]<>#$@|~^&])", r"\\\1", " ".join(text.splitlines()))
