"""A three-way merge of lines, whose common ancestor is known only by its lines' hashes."""

import hashlib
from base64 import b64encode
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

_HASH_LENGTH = 4


class _Change(NamedTuple):
    start: int
    end: int
    lines: tuple[bytes, ...]


def lines_of(content: bytes) -> list[bytes]:
    """The same whatever the byte-order mark and the line ends."""
    return content.removeprefix(b"\xef\xbb\xbf").splitlines()


def short_hash(content: bytes, length: int = _HASH_LENGTH) -> str:
    return b64encode(hashlib.sha256(content).digest()).decode()[:length]


def merge(ancestor: str, mine: bytes, theirs: bytes) -> bytes | None:
    """Both sides' changes, or nothing if they clash. `ancestor` joins its lines' hashes."""
    hashes = [ancestor[at : at + _HASH_LENGTH] for at in range(0, len(ancestor), _HASH_LENGTH)]
    my_lines, their_lines = lines_of(mine), lines_of(theirs)
    # Where both add lines at one place mine come last, which in a style sheet prevails.
    changes = dict.fromkeys(_changes(hashes, their_lines) + _changes(hashes, my_lines))
    known = {short_hash(line): line for line in their_lines + my_lines}
    merged: list[bytes] = []
    done = 0
    for start, end, lines in sorted(changes, key=lambda change: (change.start, change.end)):
        if start < done:
            return None
        merged += [*(known[kept] for kept in hashes[done:start]), *lines]
        done = end
    merged += [known[kept] for kept in hashes[done:]]
    return b"".join(line + b"\n" for line in merged)


def _changes(hashes: Sequence[str], lines: Sequence[bytes]) -> list[_Change]:
    matcher = SequenceMatcher(None, hashes, list(map(short_hash, lines)), autojunk=False)
    return [
        _Change(start, end, tuple(lines[first:last]))
        for kind, start, end, first, last in matcher.get_opcodes()
        if kind != "equal"
    ]
