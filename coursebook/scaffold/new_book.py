"""`coursebook init`: a copy of the book that came with coursebook."""

import re
import tomllib
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from coursebook.check.drift import translation_drift
from coursebook.project.book import SETTINGS, load_book
from coursebook.project.theme import packaged_book
from coursebook.scaffold.new_chapter import TEMPLATES, create
from coursebook.scaffold.origin import TOOL, origin_files

_NOT_COPIED = re.compile(r"starter|__pycache__|\..*|.*_files|.*\.quarto_ipynb.*")


def new_book(root: Path) -> None:
    files = book_files()
    create(root, files | origin_files(files))
    # The starting point for telling which translations fall behind, until there is a history.
    translation_drift(load_book(root))


def book_files() -> dict[str, bytes]:
    source = packaged_book()
    # What the wheel carries is the one list of what a book is made of.
    project = tomllib.loads((source / "pyproject.toml").read_text(encoding="utf-8"))
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    files = {"README.md": (TEMPLATES / "README.md").read_bytes()}
    for name in (*wheel["sources"], *wheel["force-include"]):
        files |= _files(source / name, name)
    for package in set(wheel["only-include"]) - set(wheel["sources"]):
        found = find_spec(package)
        assert found and found.origin
        files |= _files(Path(found.origin).parent, f"{TOOL}/{package}")

    del files["pyproject.toml"]
    requirements = ["-c constraints.txt", *project["project"]["dependencies"], ""]
    files[f"{TOOL}/requirements.txt"] = "\n".join(requirements).encode()
    files[f"{TOOL}/constraints.txt"] = files.pop("constraints.txt")
    # The copy will be published somewhere else.
    files[SETTINGS] = re.sub(rb"(?m)^( +(?:site|repo)-url: +)\S+", rb'\1""', files[SETTINGS])
    return files


def _files(path: Path, name: str) -> Iterator[tuple[str, bytes]]:
    if path.is_file():
        yield name, path.read_bytes()
        return
    for child in sorted(path.iterdir()):
        if not _NOT_COPIED.fullmatch(child.name):
            yield from _files(child, f"{name}/{child.name}")
