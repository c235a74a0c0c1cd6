"""Slow results are computed once, for both languages, and kept on disk."""

import inspect
import logging
import pickle
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial, wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

from platformdirs import user_cache_path

from pyfigs.fingerprint import Fingerprint
from pyfigs.footprint import Footprint, content
from pyfigs.libraries import UnknowableError, installed
from pyfigs.libraries import library_versions as library_versions

P = ParamSpec("P")
R = TypeVar("R")

_log = logging.getLogger(__name__)


def results_folder() -> Path:
    return user_cache_path("pyfigs") / "results"


def remembered(function: Callable[P, R]) -> Callable[P, R]:
    """Keep a function's results under its arguments, all that its code reaches, and its files.

    When those cannot be known, the function is simply called.
    """

    @wraps(function)
    def recall(*args: P.args, **kwargs: P.kwargs) -> R:
        call = inspect.signature(function, follow_wrapped=False).bind(*args, **kwargs)
        call.apply_defaults()
        identify = partial(Fingerprint, function, call.arguments, library_versions())
        return _recalled(partial(function, *args, **kwargs), identify)

    return recall


def _recalled(compute: partial[R], identify: Callable[[], Fingerprint]) -> R:
    with ExitStack() as stack:
        try:
            fingerprint = identify()
            entries = _entries(fingerprint)
            if not (found := _load(entries)):
                _lock(stack, entries[0])
                found = _load(entries)
        except (UnknowableError, OSError) as error:
            _log.info("%r is not remembered: %s", compute.func, error)
            fingerprint = None
        if fingerprint is None:
            return compute()
        if found:
            return cast(R, found[0])
        # A helper that answered from memory would hide the files that it had read.
        for helper in fingerprint.cached_helpers:
            helper.cache_clear()
        with Footprint(ignored=results_folder()) as footprint:
            result = compute()
        try:
            if identify().digest != fingerprint.digest:
                raise UnknowableError("it changes its arguments or globals")
            _save(entries, footprint, result)
        except Exception as error:  # Pickling may raise anything.
            _log.info("%r is not remembered: %s", compute.func, error)
        return result


def _entries(fingerprint: Fingerprint) -> tuple[Path, Path]:
    """For a result that used no file, and for one that did: names are relative to a folder."""
    here = Fingerprint(fingerprint.digest, str(Path.cwd()))
    return results_folder() / fingerprint.digest, results_folder() / here.digest


def _lock(stack: ExitStack, entry: Path) -> None:
    """The second process to ask waits for the first instead of repeating its work."""
    from filelock import FileLock

    entry.parent.mkdir(parents=True, exist_ok=True)
    stack.enter_context(FileLock(entry.with_suffix(".lock")))


def _load(entries: tuple[Path, Path]) -> tuple[Any] | None:
    for entry in entries:
        # A damaged entry may raise anything, and is as good as none.
        with suppress(Exception), entry.open("rb") as file:
            libraries, files = pickle.load(file)
            if libraries <= installed() and all(content(name) == files[name] for name in files):
                return (pickle.load(file),)
    return None


def _save(entries: tuple[Path, Path], footprint: Footprint, result: object) -> None:
    files = footprint.files()
    if files is None:
        raise UnknowableError("it used a changing file, a connection or the global random state")
    entry = entries[bool(files)]
    draft = entry.with_suffix(".draft")
    draft.write_bytes(pickle.dumps((installed(), files)) + pickle.dumps(result))
    draft.replace(entry)
