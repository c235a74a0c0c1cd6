"""One language's site as a zip, for reading from disk."""

import zipfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from coursebook.document.manuscript import Manuscript
from coursebook.outputs import web
from coursebook.outputs.site import Site, content_bytes
from coursebook.runtime.store import digest

# A fixed date keeps two builds identical.
_DATE = (2000, 1, 1, 0, 0, 0)


def files(manuscripts: Sequence[Manuscript], earlier: Site) -> Site:
    return {
        f"{each.language}/downloads/offline.zip": partial(
            _archive, _packed_with(each, manuscripts), earlier
        )
        for each in manuscripts
    }


def _packed_with(manuscript: Manuscript, others: Sequence[Manuscript]) -> Sequence[Manuscript]:
    """An edition that leads to untranslated chapters needs the one that has them."""
    return others if manuscript.listed != manuscript.pages else [manuscript]


def _archive(manuscripts: Sequence[Manuscript], earlier: Site) -> Path:
    """The pages are made anew, so that none links to a language left out or to this zip."""
    folders = tuple(f"{each.language}/" for each in manuscripts)
    own = {path: each for path, each in earlier.items() if path.startswith(folders)}
    files = {**web.files(manuscripts, own), **own}
    del files["404.html"]

    def write(folder: Path) -> None:
        with zipfile.ZipFile(folder / "offline.zip", "w") as bundle:
            for path in sorted(files):
                entry = zipfile.ZipInfo(path, _DATE)
                entry.external_attr = 0o644 << 16
                bundle.writestr(entry, content_bytes(files[path]), zipfile.ZIP_DEFLATED)

    key = [(path, digest(content_bytes(files[path]))) for path in sorted(files)]
    return manuscripts[0].book.store.folder("zips", key, write) / "offline.zip"
