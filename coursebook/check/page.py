"""All that can be learnt from one page alone. Only a page that changed is read again."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from weakref import WeakKeyDictionary

from coursebook.check.blocks import block_problems
from coursebook.check.cells import code_problems
from coursebook.check.fences import fence_problems
from coursebook.check.formulas import formula_problems, spans_meant_as_maths
from coursebook.check.labels import Name, names
from coursebook.check.outline import Piece, outline
from coursebook.check.prose import prose_problems
from coursebook.markup.draft import Draft
from coursebook.markup.source import Source
from coursebook.markup.tree import Tree
from coursebook.problems import Place, Problem
from coursebook.runtime.parallel import in_parallel
from coursebook.runtime.store import Store
from coursebook.runtime.toolchain import run

# Without the extensions that rewrite the text, or that refuse a page instead of reading it.
_READER = "markdown-smart-latex_macros-yaml_metadata_block-pandoc_title_block"
_UNREAD = ("not_utf8", "too_large", "unreadable", "open_code", "open_comment", "no_include")


@dataclass(frozen=True, eq=False)
class Page:
    problems: list[Problem]
    names: list[Name]
    outline: list[Piece]
    complete: bool
    """False if some of it could not be read, so that its names may be missing."""
    comparable: bool
    """Whether its structure is sound enough to be compared with its translation's."""

    @cached_property
    def labels(self) -> list[Name]:
        return [name for name in self.names if name.role in ("label", "numbered")]

    @cached_property
    def uses(self) -> list[Name]:
        used = ("citation", "link", "image", "reread")
        return [name for name in self.names if name.role in used]

    @cached_property
    def anchors(self) -> set[str]:
        return {name.text for name in self.names if name.role in ("label", "numbered", "anchor")}


_pages: WeakKeyDictionary[Source, Page] = WeakKeyDictionary()


def read_pages(store: Store, sources: Sequence[Source]) -> list[Page]:
    def read(source: Source) -> Page:
        key = (source.lines, source.problems, source.path)
        return _decode(json.loads(store.text("check", key, lambda: _examine(source))))

    if new := [source for source in sources if source not in _pages]:
        _pages.update(zip(new, in_parallel(read, new), strict=True))
    return [_pages[source] for source in sources]


def _examine(source: Source) -> str:
    draft = Draft(source)
    blocks, log = _parse(draft.text)
    tree = Tree(draft, blocks)
    problems = [*source.problems, *draft.problems, *code_problems(source)]
    complete = not any(problem.key.removeprefix("source.") in _UNREAD for problem in problems)
    fences = list(fence_problems(tree, log))
    well_nested = complete and not fences
    # The commands of a formula that was not taken for one are no second mistake.
    mistaken = {
        draft.lines[row].place
        for start, end in spans_meant_as_maths(tree)
        for row in range(draft.row(start), draft.row(end - 1) + 1)
    }
    problems += [
        *fences,
        *block_problems(source, tree, well_nested),
        *formula_problems(tree),
        *(
            p
            for p in prose_problems(tree, log)
            if p.key != "check.raw_tex" or p.place not in mistaken
        ),
    ]
    found = {
        "problems": [(problem.place, problem.key, problem.values) for problem in problems],
        "names": list(names(source, tree)),
        "outline": outline(source, tree),
        "flags": (complete, well_nested and all(p.key != "check.no_title" for p in problems)),
    }
    return json.dumps(found, default=lambda v: (v.path, v.line) if isinstance(v, Place) else str(v))


def _decode(found: dict[str, Any]) -> Page:
    return Page(
        [Problem(Place(*at), key, values) for at, key, values in found["problems"]],
        [Name(role, text, Place(*at)) for role, text, at in found["names"]],
        [Piece(kind, sign, shown, Place(*at), n) for kind, sign, shown, at, n in found["outline"]],
        *found["flags"],
    )


def _parse(text: str) -> tuple[list[Any], list[dict[str, Any]]]:
    """Pandoc's blocks and its log."""
    with TemporaryDirectory() as folder:
        log = Path(folder, "log.json")
        tree = run("pandoc", "--from", _READER, "--to", "json", "--log", log, stdin=text)
        return json.loads(tree)["blocks"], json.loads(log.read_bytes())
