"""The book's data, from the module that its `coursebook: supplier:` setting names.

That module's `supplies()` returns the first five fields of `Supplies` as a dict.
"""

import json
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

from coursebook.problems import BookError, Place, Problem
from coursebook.project.book import SETTINGS, Book
from coursebook.project.files import signature
from coursebook.runtime.store import digest, tree_digest

_ASK = """
import importlib, json, sys
try:
    print(json.dumps(importlib.import_module(sys.argv[1]).supplies()))
except (ValueError, OSError) as error:
    sys.exit(str(error))
except Exception as error:
    import traceback
    frame = traceback.extract_tb(error.__traceback__)[-1]
    where = "" if isinstance(error, SyntaxError) else f"{frame.filename}:{frame.lineno}"
    sys.exit(f"{type(error).__name__}: {error} {where}")
"""


@dataclass(frozen=True)
class Supplies:
    environment: Mapping[str, str] = field(default_factory=dict)
    """Variables for the kernels."""
    data: str = ""
    """A folder of tables to publish, whose name changes when they do."""
    notice: Mapping[str, str] | None = None
    """By language, what every page and download must say about the data."""
    warm_up: Sequence[str] = ()
    """Python statements that compute slow results ahead of the pages."""
    preload: Sequence[str] = ()
    """Modules that are imported once, ahead of all the pages."""
    code: str = ""
    """The digest of the supplier's package."""

    @property
    def key(self) -> str:
        return digest(self.code, Path(self.data).name)

    @property
    def data_files(self) -> dict[str, Path]:
        return {path.name: path for path in sorted(Path(self.data).glob("*.csv")) if self.data}


_known: dict[Path, tuple[object, Supplies]] = {}


def supplies_for(book: Book) -> Supplies:
    if not book.supplier:
        return Supplies()
    code = code_digest(book)
    state, known = _known.get(book.root, (None, Supplies()))
    if state != _state(book, code, known):
        if (answer := _ask(book, code)) is None:
            return supplies_for(book)
        known = Supplies(**json.loads(answer), code=code)
        _known[book.root] = _state(book, code, known), known
    return known


def _ask(book: Book, code: str) -> str | None:
    """Nothing if the supplier is saved before it answers: it may have been stuck."""
    with subprocess.Popen(
        [sys.executable, "-P", "-B", "-c", _ASK, book.supplier],
        env=python_environment(book, Supplies()),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            while code_digest(book) == code:
                with suppress(subprocess.TimeoutExpired):
                    printed, cause = process.communicate(timeout=1)
                    if process.returncode:
                        values = {"cause": cause.strip()}
                        raise BookError([Problem(Place(SETTINGS), "build.supplier", values)])
                    return printed.splitlines()[-1]
        finally:
            process.kill()
    return None


def supplier_package(book: Book) -> Path | None:
    """A copy in the book's folder comes before an installed one, as it does in the kernels."""
    name = book.supplier.partition(".")[0]
    if not name.isidentifier():
        return None
    if (book.root / name / "__init__.py").is_file():
        return book.root / name
    spec = find_spec(name)
    return (
        Path(spec.submodule_search_locations[0])
        if spec and spec.submodule_search_locations
        else None
    )


def code_digest(book: Book) -> str:
    package = supplier_package(book)
    return tree_digest(package) if package else ""


def python_environment(book: Book, supplies: Supplies) -> dict[str, str]:
    package = supplier_package(book)
    own = [str(book.root)] if package and package.parent == book.root else []
    inherited = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    return {
        **os.environ,
        **supplies.environment,
        "PYTHONPATH": os.pathsep.join([*own, *(str(Path(path).resolve()) for path in inherited)]),
        "PYTHONUTF8": "1",
        # The same digits and order on every run; between them, processes fill the cores.
        "PYTHONHASHSEED": "0",
        "OMP_NUM_THREADS": "1",
        "OPENBLAS_NUM_THREADS": "1",
    }


def watched_files(supplies: Supplies) -> list[Path]:
    return [Path(value) for value in (*supplies.environment.values(), supplies.data) if value]


def _state(book: Book, code: str, supplies: Supplies) -> object:
    return book.supplier, code, [signature(path) for path in watched_files(supplies)]
