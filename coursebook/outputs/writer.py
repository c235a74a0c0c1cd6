"""Hands a finished tree to one of the theme's writers, in `filters/`."""

import json
from collections.abc import Iterable

from coursebook.document.manuscript import Manuscript
from coursebook.document.page import Page
from coursebook.markup.encode import document
from coursebook.markup.nodes import Node
from coursebook.problems import Place
from coursebook.runtime.toolchain import ToolError, run

_HTML = ["--to=html", "--syntax-highlighting=none"]
_OPTIONS = {"print": ["--to=typst"], "notebook": ["--to=plain"]}


def write(
    manuscript: Manuscript, page: Page, writer: str, blocks: Iterable[Node], **more: object
) -> str:
    """The writer finds the words, the language, the stem and `more` in `shared/context.lua`."""
    context = {
        "words": manuscript.words,
        "language": manuscript.language,
        "stem": page.stem,
        **more,
    }
    filters = manuscript.book.theme.folder / "filters"
    options = "--from=json", "--wrap=none", f"--lua-filter={filters / writer / 'init.lua'}"
    tree = document(blocks, {"context": json.dumps(context)})
    try:
        return run(
            "pandoc",
            *options,
            *_OPTIONS.get(writer, _HTML),
            stdin=tree,
            environment={"LUA_PATH": f"{filters / '?.lua'};;"},
        )
    except ToolError as error:
        raise error.at(Place(page.chapter.path)) from None
