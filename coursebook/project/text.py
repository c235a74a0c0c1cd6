"""Reading the files that people type."""

import unicodedata
from pathlib import Path

from coursebook.problems import BookError, Place, Problem

SIZE_LIMIT = 1_000_000


def read_text(root: Path, path: str) -> str:
    """The file's text, the same whatever its byte-order mark, line ends or form of accents."""
    try:
        if (root / path).stat().st_size > SIZE_LIMIT:
            raise BookError([Problem(Place(path), "source.too_large")])
        return unicodedata.normalize("NFC", (root / path).read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BookError([Problem(Place(path, line), "source.not_utf8")]) from None
    except OSError as error:
        cause = {"cause": error.strerror}
        raise BookError([Problem(Place(path), "source.unreadable", cause)]) from None
