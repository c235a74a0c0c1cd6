"""One language's site as a zip, for reading from disk."""

import zipfile
from collections.abc import Mapping
from pathlib import Path

from coursebook.document.manuscript import Manuscript
from coursebook.outputs import web
from coursebook.outputs.site import Content, content_bytes
from coursebook.runtime.store import digest

# A fixed date keeps two builds identical.
_DATE = (2000, 1, 1, 0, 0, 0)


def archive(manuscript: Manuscript, downloads: Mapping[str, Content]) -> Path:
    """The pages are made anew, so that none links to the other language or to this zip."""
    files = {**web.files([manuscript], frozenset(downloads)), **downloads}
    del files["404.html"]

    def write(folder: Path) -> None:
        with zipfile.ZipFile(folder / "offline.zip", "w") as bundle:
            for path in sorted(files):
                entry = zipfile.ZipInfo(path, _DATE)
                entry.external_attr = 0o644 << 16
                bundle.writestr(entry, content_bytes(files[path]), zipfile.ZIP_DEFLATED)

    key = [(path, digest(content_bytes(files[path]))) for path in sorted(files)]
    return manuscript.book.store.folder("zips", key, write) / "offline.zip"
