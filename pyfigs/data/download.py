"""Fetches the students table from UCI, once, into the user's cache."""

import hashlib
import tempfile
import zipfile
import zlib
from functools import cache
from pathlib import Path
from typing import Literal

from platformdirs import user_cache_path

from pyfigs.data.messages import refusal

_HOME = "https://archive.ics.uci.edu/static/public/697/"
ADDRESSES = (_HOME + "predict+students+dropout+and+academic+success.zip", _HOME + "data.csv")
# Of the CSV in the zip, and of the direct CSV. The zip's own would change if it were repacked.
CHECKSUMS = (
    "3ef126de5cefff26eb11fbb4237f1a1401cb64b488e2f1d598c23cedeb4c45ae",
    "a1b1a6531bbb93a5c7fdf0093b47172776652a4ffb12342fb79655c85b74801b",
)
TIMEOUT_SECONDS = 8

# Each is an entry of the catalogue.
Failure = Literal["unreachable", "refused", "certificate_expired", "certificate_untrusted"]


def cached_table() -> Path | None:
    """An earlier download, if there is one. Uses no network."""
    path = _destination()
    if not path.is_file():
        return None
    if not _is_the_table(path.read_bytes()):
        raise refusal(path, "bad_cache")
    return path


@cache  # so that a process without a network waits for the time-out only once
def fetch_table() -> Path | Failure:
    """The downloaded table, or why UCI did not deliver it."""
    import pooch
    import requests

    destination = _destination()
    destination.parent.mkdir(parents=True, exist_ok=True)
    downloader = pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS)
    with tempfile.TemporaryDirectory(dir=destination.parent) as scratch:
        draft = Path(scratch) / "download"
        for address in ADDRESSES:
            try:
                downloader(address, str(draft), None)
            except requests.HTTPError:
                continue
            except requests.RequestException as error:
                return _failure(error)  # both addresses are on one host
            content = _unpacked(draft)
            if not _is_the_table(content):
                raise refusal(address, "bad_download")
            draft.write_bytes(content)
            return draft.replace(destination)
    return "refused"


def _failure(error: Exception) -> Failure:
    # OpenSSL's own error comes wrapped in three others, whose texts quote it.
    if "CERTIFICATE_VERIFY_FAILED" not in str(error):
        return "unreachable"
    return "certificate_expired" if "has expired" in str(error) else "certificate_untrusted"


def _destination() -> Path:
    return user_cache_path("pyfigs") / "downloads" / "students-uci-697.csv"


def _unpacked(path: Path) -> bytes:
    """A zip's data.csv. Anything else is given as it is, for the checksum to judge."""
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.read("data.csv")
    except (zipfile.BadZipFile, KeyError, zlib.error):
        return path.read_bytes()


def _is_the_table(content: bytes) -> bool:
    return hashlib.sha256(content).hexdigest() in CHECKSUMS
