"""Copies of the book to measure on."""

import re
import shutil
from pathlib import Path

import yaml

from coursebook.project.book import load_book, profile_path
from coursebook.project.theme import packaged_book

_LABEL = re.compile(r"\b(?:sec|fig|tbl|eq)-(?!cap\b|alt\b)[a-z0-9-]*[a-z0-9]")


def fresh_copy(folder: Path) -> Path:
    """The sources alone, so with an empty page cache."""
    shutil.rmtree(folder, ignore_errors=True)
    source = packaged_book()
    for name in ("chapters", "notebooks", "_extensions"):
        shutil.copytree(source / name, folder / name)
    for pattern in ("*.yml", "*.qmd", "*.bib"):
        for path in source.glob(pattern):
            shutil.copy(path, folder)
    return folder


def multiplied(folder: Path, times: int) -> Path:
    """The book with each chapter repeated under labels of its own. Every copy is executed."""
    book = load_book(fresh_copy(folder))
    for language, edition in book.editions.items():
        chapters = [c for c in edition.chapters if not c.appendix and c.stem != "index"]
        texts = {c.stem: (folder / c.path).read_text(encoding="utf-8") for c in chapters}
        own = {name for text in texts.values() for name in _defined_labels(text)}
        profile = folder / profile_path(language)
        settings = yaml.safe_load(profile.read_text(encoding="utf-8"))
        for copy in range(2, times + 1):
            for stem, text in texts.items():
                path = f"chapters/{language}/{stem}-{copy}.qmd"
                (folder / path).write_text(_relabelled(text, own, copy), encoding="utf-8")
                settings["book"]["chapters"].append(path)
        profile.write_text(yaml.safe_dump(settings), encoding="utf-8")
    return folder


def _defined_labels(text: str) -> list[str]:
    return re.findall(rf"(?:\{{#|label: )({_LABEL.pattern})", text)


def _relabelled(text: str, labels: set[str], copy: int) -> str:
    return _LABEL.sub(lambda found: found[0] + f"-copy{copy}" * (found[0] in labels), text)
