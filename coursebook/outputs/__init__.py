"""Everything under each language's `downloads/`."""

from collections.abc import Sequence
from functools import partial

from coursebook.document.manuscript import Manuscript
from coursebook.outputs import notebooks, offline
from coursebook.outputs import print as pdf
from coursebook.outputs.site import Content


def download_files(manuscripts: Sequence[Manuscript]) -> dict[str, Content]:
    """By path in the site, such as `es/downloads/data/staff.csv`."""
    files: dict[str, Content] = {}
    archives: dict[str, Content] = {}
    for manuscript in manuscripts:
        folder = manuscript.language
        own = {f"{folder}/{path}": content for path, content in _edition_files(manuscript).items()}
        files |= own
        archives[f"{folder}/downloads/offline.zip"] = partial(offline.archive, manuscript, own)
    return files | archives


def _edition_files(manuscript: Manuscript) -> dict[str, Content]:
    tables = {f"downloads/data/{name}": path for name, path in manuscript.data_files.items()}
    return {**tables, **notebooks.files(manuscript), **pdf.files(manuscript)}
