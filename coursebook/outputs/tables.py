"""The supplier's tables, for readers to download."""

from collections.abc import Sequence

from coursebook.document.manuscript import Manuscript
from coursebook.outputs.site import Site


def files(manuscripts: Sequence[Manuscript], earlier: Site) -> Site:
    return {
        f"{manuscript.language}/downloads/data/{name}": path
        for manuscript in manuscripts
        for name, path in manuscript.data_files.items()
    }
