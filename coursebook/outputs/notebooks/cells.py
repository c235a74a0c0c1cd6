"""Cells, and the .ipynb file that holds them. The same cells always give the same bytes."""

import json
from collections.abc import Iterable
from typing import Literal, NamedTuple


class NotebookCell(NamedTuple):
    role: Literal["text", "code", "attempt", "solution", "setup"]
    """An attempt is left empty for the student; a solution is code that starts folded; a set-up is
    code that the page runs out of sight.
    """
    source: str


class CodeLanguage(NamedTuple):
    language: str
    title: str
    name: str
    suffix: str
    """Of its notebooks' names."""

    @property
    def lesson(self) -> str:
        return f"lesson{self.suffix}"

    @property
    def file(self) -> str:
        return self.file_of("lesson")

    def file_of(self, stem: str) -> str:
        return f"{stem}{self.suffix}.ipynb"


KERNELS = (
    CodeLanguage("python", "Python", "python3", ""),
    CodeLanguage("r", "R", "ir", "-r"),
)

# Jupyter reads the first of these, and Colab the second.
_FOLDED = {"jupyter": {"source_hidden": True}, "cellView": "form"}


def notebook_bytes(cells: Iterable[NotebookCell], kernel: CodeLanguage) -> bytes:
    language = "R" if kernel.language == "r" else kernel.language
    notebook = {
        "cells": [_cell(cell, number) for number, cell in enumerate(cells, 1)],
        "metadata": {
            "kernelspec": {"display_name": kernel.title, "language": language, "name": kernel.name},
            "language_info": {"name": language},
            "colab": {"toc_visible": True},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return (json.dumps(notebook, ensure_ascii=False, indent=1) + "\n").encode()


def _cell(cell: NotebookCell, number: int) -> dict[str, object]:
    fields: dict[str, object] = {
        "cell_type": "markdown" if cell.role == "text" else "code",
        "id": f"cell-{number}",
        "metadata": _FOLDED if cell.role == "solution" else {},
        "source": cell.source.splitlines(keepends=True),
    }
    return fields if cell.role == "text" else fields | {"execution_count": None, "outputs": []}
