"""Notebooks written by hand in notebooks/LANGUAGE/: plain Markdown and code, never executed."""

import re
from collections.abc import Iterator

from coursebook.markup.source import Comment, Prose, read_source
from coursebook.outputs.notebooks.cells import KERNELS, CodeLanguage, NotebookCell
from coursebook.problems import BookError, Place, Problem
from coursebook.project.book import STEM, Book

FOLDER = "notebooks"
_R_FENCE = re.compile(r"\s*(`{3,}|~{3,})\s*(r|\{\.?r\})\s*")


def written_problems(book: Book) -> Iterator[Problem]:
    for language in book.editions:
        try:
            paths = [(path, "python") for path in written_notebooks(book, language).values()]
        except BookError as error:
            yield from error.problems
            continue
        paths += [(closing_path(book, language, kernel), kernel.language) for kernel in KERNELS]
        for path, code in paths:
            try:
                if path:
                    written_cells(book, path, code)
            except BookError as error:
                yield from error.problems


def closing_path(book: Book, language: str, kernel: CodeLanguage) -> str:
    """Of what the book adds at that lesson's end, if anything."""
    path = f"{FOLDER}/{language}/_{kernel.lesson}-closing.qmd"
    return path if (book.root / path).is_file() else ""


def written_notebooks(book: Book, language: str) -> dict[str, str]:
    """Each one's path, by its name. A file whose name starts with _ is only a part."""
    files = sorted((book.root / FOLDER / language).glob("[!_.~]*.qmd"))
    paths = {file.stem: f"{FOLDER}/{language}/{file.name}" for file in files}
    taken = {f"lesson{kernel.suffix}" for kernel in KERNELS}
    if bad := [p for name, p in paths.items() if name.lower() in taken or not STEM.fullmatch(name)]:
        raise BookError(Problem(Place(path), "notebooks.bad_name") for path in bad)
    return paths


def written_cells(book: Book, path: str, language: str) -> list[NotebookCell]:
    """A cell for each block of code in that language, and for the prose under each heading."""
    source = read_source(book.root, path)
    problems = list(source.problems)
    cells: list[NotebookCell] = []
    for segment in source.segments:
        if not isinstance(segment, Prose):
            if segment.language == language:
                cells.append(NotebookCell("code", segment.code))
            elif segment.language == "python":
                problems.append(Problem(segment.place, "notebooks.python_in_r"))
            else:
                cells.append(NotebookCell("text", f"```{segment.language}\n{segment.code}\n```"))
        elif not segment.verbatim:
            problems += _quarto_markup(segment)
            sections = re.split(
                r"(?m)^(?=#{1,6} )", "".join(p for p in segment.parts if isinstance(p, str))
            )
            cells += [NotebookCell("text", text.strip()) for text in sections if text.strip()]
        elif language == "r" and _R_FENCE.fullmatch(segment.lines[0].text):
            cells.append(NotebookCell("code", "\n".join(line.text for line in segment.lines[1:-1])))
        elif not segment.is_comment:
            cells.append(NotebookCell("text", segment.text.rstrip()))
    if problems:
        raise BookError(problems)
    return cells or [NotebookCell("text", "")]


def _quarto_markup(prose: Prose) -> list[Problem]:
    found = [
        (part.place, part.written) for part in prose.parts if not isinstance(part, str | Comment)
    ]
    found += [(line.place, line.text) for line in prose.lines if line.text.startswith(":::")]
    return [Problem(place, "notebooks.markup", {"written": text}) for place, text in found]
