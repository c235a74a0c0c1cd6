"""Notebooks written by hand in notebooks/LANGUAGE/: plain Markdown and code, never executed."""

import re

from coursebook.markup.source import Prose, read_source
from coursebook.outputs.notebooks.cells import KERNELS, Cell
from coursebook.problems import BookError, Place, Problem
from coursebook.project.book import STEM, Book

FOLDER = "notebooks"
_R_FENCE = re.compile(r"\s*(`{3,}|~{3,})\s*(r|\{\.?r\})\s*")


def written_notebooks(book: Book, language: str) -> dict[str, str]:
    """Each one's path, by its name. A file whose name starts with _ is only a part."""
    files = sorted((book.root / FOLDER / language).glob("[!_.~]*.qmd"))
    paths = {file.stem: f"{FOLDER}/{language}/{file.name}" for file in files}
    taken = [kernel.lesson for kernel in KERNELS]
    if bad := [p for name, p in paths.items() if name.lower() in taken or not STEM.fullmatch(name)]:
        raise BookError(Problem(Place(path), "notebooks.bad_name") for path in bad)
    return paths


def written_cells(book: Book, path: str, language: str) -> list[Cell]:
    """A cell for each block of code in that language, and for the prose under each heading."""
    source = read_source(book.root, path)
    problems = list(source.problems)
    cells: list[Cell] = []
    for segment in source.segments:
        if not isinstance(segment, Prose):
            if language != "python":
                problems.append(Problem(segment.place, "notebooks.python_in_r"))
            cells.append(Cell("code", segment.code))
        elif not segment.verbatim:
            problems += _quarto_markup(segment)
            sections = re.split(r"(?m)^(?=#{1,6} )", segment.text)
            cells += [Cell("text", text.strip()) for text in sections if text.strip()]
        elif language == "r" and _R_FENCE.fullmatch(segment.lines[0].text):
            cells.append(Cell("code", "\n".join(line.text for line in segment.lines[1:-1])))
        elif not segment.text.lstrip().startswith("<!--"):
            cells.append(Cell("text", segment.text.rstrip()))
    if problems:
        raise BookError(problems)
    return cells or [Cell("text", "")]


def _quarto_markup(prose: Prose) -> list[Problem]:
    found = [(part.place, part.written) for part in prose.parts if not isinstance(part, str)]
    found += [(line.place, line.text) for line in prose.lines if line.text.startswith(":::")]
    return [Problem(place, "notebooks.markup", {"written": text}) for place, text in found]
