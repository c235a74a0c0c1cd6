"""Pandoc, with coursebook's filters and the theme's."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from coursebook.problems import Place
from coursebook.project.book import Book, Chapter
from coursebook.runtime.toolchain import ToolError, run

FILTERS = Path(__file__).parents[1] / "filters"


def pandoc(
    book: Book, chapter: Chapter, text: str, filters: Sequence[Path], options: Sequence[str]
) -> str:
    arguments = [*options, "--wrap=none", *(f"--lua-filter={path}" for path in filters)]
    modules = {"LUA_PATH": f"{book.theme / 'filters' / '?.lua'};;"}
    try:
        return run("pandoc", *arguments, stdin=text, cwd=book.root, environment=modules)
    except ToolError as error:
        raise error.at(Place(chapter.path)) from None


def with_metadata(tree: str, metadata: Mapping[str, object]) -> str:
    """Pandoc's JSON with more fields, whose text is never read as Markdown."""
    document = json.loads(tree)
    document["meta"] |= {key: _meta_value(value) for key, value in metadata.items()}
    return json.dumps(document)


def _meta_value(value: object) -> dict[str, object]:
    if isinstance(value, bool):
        return {"t": "MetaBool", "c": value}
    if isinstance(value, Mapping):
        return {"t": "MetaMap", "c": {key: _meta_value(item) for key, item in value.items()}}
    if isinstance(value, list | tuple):
        return {"t": "MetaList", "c": [_meta_value(item) for item in value]}
    return {"t": "MetaString", "c": str(value)}
