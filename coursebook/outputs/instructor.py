"""The instructor's folder: the site with nothing held back, and what is not for students."""

from collections.abc import Sequence

from coursebook.document.manuscript import Manuscript
from coursebook.outputs import moodle
from coursebook.outputs.site import Site


def instructor_files(manuscripts: Sequence[Manuscript], site: Site, downloads: bool) -> Site:
    banks = moodle.files(manuscripts, site) if downloads else {}
    # Out of git, whatever the repository's own rules.
    return {**site, **banks, ".gitignore": b"*\n"}
