"""`coursebook init`: a copy of the book that came with coursebook, or a blank one."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path

from coursebook.check.drift import translation_drift
from coursebook.problems.messages import LANGUAGES
from coursebook.project.book import SETTINGS, load_book
from coursebook.project.theme import packaged_book
from coursebook.scaffold.new_chapter import TEMPLATES, create
from coursebook.scaffold.origin import TOOL, machinery, origin_files

_ABOUT_PCA = re.compile(r"docs/(?:data|pyfigs|plan.*)\.md")
_PCA_PASSAGE = re.compile(
    rb"(?s)<!-- this book -->.*?<!-- any book -->\s*|# Rows of the students.*?csv\s*"
)
_NOT_COPIED = re.compile(r"starter|__pycache__|\..*|.*_files|.*\.quarto_ipynb.*")


def new_book(root: Path, blank_in: Sequence[str] = ()) -> None:
    """With any languages, a blank book in those."""
    files = book_files()
    if blank_in:
        files = for_a_blank_book(machinery(files)) | {"README.md": files["README.md"]}
        files |= _blank_files(blank_in)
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


def for_a_blank_book(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {
        path: _PCA_PASSAGE.sub(b"", content) if path.endswith((".md", ".gitignore")) else content
        for path, content in files.items()
        if not _ABOUT_PCA.fullmatch(path)
    }


def _blank_files(languages: Sequence[str]) -> dict[str, bytes]:
    others = "|".join(set(LANGUAGES).difference(languages))
    files = {
        path.removeprefix("/"): content
        for path, content in _files(TEMPLATES / "blank", "")
        if not (others and re.search(rf"[-/](?:{others})[./]", path))
    }
    settings = files[SETTINGS].decode().replace("DEFAULT", languages[0])
    return files | {SETTINGS: settings.replace("LANGUAGES", ", ".join(languages)).encode()}


def _files(path: Path, name: str) -> Iterator[tuple[str, bytes]]:
    if path.is_file():
        yield name, path.read_bytes()
        return
    for child in sorted(path.iterdir()):
        if not _NOT_COPIED.fullmatch(child.name):
            yield from _files(child, f"{name}/{child.name}")
