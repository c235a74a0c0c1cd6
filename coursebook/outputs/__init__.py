"""What the book is published as. A new output is one module with `files`, named in `DOWNLOADS`."""

from collections.abc import Sequence
from typing import Protocol

from coursebook.document.manuscript import Manuscript
from coursebook.outputs import notebooks, offline, slides, tables, web
from coursebook.outputs import print as handouts
from coursebook.outputs.notebooks.written import written_problems as problems
from coursebook.outputs.site import Content, Site

__all__ = ["problems", "site"]


class OutputMaker(Protocol):
    def files(self, manuscripts: Sequence[Manuscript], earlier: Site) -> Site:
        """By path in the site, each made only when asked for. `earlier` has the others so far."""


DOWNLOADS: tuple[OutputMaker, ...] = (tables, notebooks, handouts, slides, offline)


def site(manuscripts: Sequence[Manuscript], downloads: bool = True) -> Site:
    found: dict[str, Content] = {}
    for output in (*DOWNLOADS * downloads, web):
        found |= output.files(manuscripts, dict(found))
    return found
