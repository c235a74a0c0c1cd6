"""Differences of structure between a chapter and its translation."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from weakref import WeakKeyDictionary

from coursebook.check.outline import IN_TEXT, Piece
from coursebook.check.proof import Proof
from coursebook.problems import Place, Problem, errors

_Pair = tuple[Piece | None, Piece | None]
_compared: WeakKeyDictionary[Proof, tuple[object, list[Problem]]] = WeakKeyDictionary()


def differences(
    pages: tuple[Proof, Proof], paths: tuple[str, str], faulty: set[Place]
) -> list[Problem]:
    """Those that are not a mere consequence of a mistake at one of the `faulty` places."""
    first, second = pages
    if not (first.comparable and second.comparable):
        return []
    inputs = (second, faulty)
    if first not in _compared or _compared[first][0] != inputs:
        found = [*_in_order(pages, paths, faulty), *_in_text(pages, paths, faulty)]
        _compared[first] = inputs, found
    return _compared[first][1]


def _in_order(
    pages: tuple[Proof, Proof], paths: tuple[str, str], faulty: set[Place]
) -> Iterator[Problem]:
    one, two = ([piece for piece in page.outline if piece.depth >= 0] for page in pages)
    keys = [[(p.kind, p.signature, p.depth) for p in pieces] for pieces in (one, two)]
    for change, i, i_end, j, j_end in _changes(keys[0], keys[1]):
        if change != "equal":
            near = _last_place(one[:i], paths[0]), _last_place(two[:j], paths[1])
            pairs = _paired(_outermost(one[i:i_end]), _outermost(two[j:j_end]))
            for pair in pairs:
                if not _explained(pair, near, faulty, (one[i:], two[j:]), paths):
                    yield _problem(pair, near)


def _changes(
    one: Sequence[Hashable], two: Sequence[Hashable]
) -> Sequence[tuple[str, int, int, int, int]]:
    """As difflib's opcodes. Its time is quadratic in a long page of like pieces."""
    if one == two:
        return [("equal", 0, len(one), 0, len(two))]
    return SequenceMatcher(None, one, two, autojunk=len(one) > 1000).get_opcodes()


def _explained(
    pair: _Pair,
    near: tuple[Place, Place],
    faulty: set[Place],
    following: tuple[list[Piece], list[Piece]],
    paths: tuple[str, str],
) -> bool:
    """Whether the piece is mistyped, or a mistake lies just where its twin should be."""
    if any(piece and piece.place in faulty for piece in pair):
        return True
    if all(pair):
        return False
    side = pair.index(None)
    lines = (piece.place.line for piece in following[side] if piece.place.path == paths[side])
    end = next(lines, float("inf"))
    return any(at.path == paths[side] and near[side].line < at.line < end for at in faulty)


def _in_text(
    pages: tuple[Proof, Proof], paths: tuple[str, str], faulty: set[Place]
) -> Iterator[Problem]:
    headings = [[p.signature for p in page.outline if p.kind == "heading"] for page in pages]
    shared = [spans for change, *spans in _changes(headings[0], headings[1]) if change == "equal"]
    starts = [{n for spans in shared for n in range(*spans[at : at + 2])} for at in (0, 2)]
    one, two = (_sections(*each) for each in zip(pages, paths, starts, strict=True))
    mistakes = {problem.place for page in pages for problem in errors(page.problems)}
    for (span, pieces), (other_span, others) in zip(one, two, strict=True):
        near = span[0], other_span[0]
        for pair in _paired(_unmatched(pieces, others), _unmatched(others, pieces)):
            # A mistyped formula or expression is missing from the outline, and already reported.
            unsure = any(start <= at < end for start, end in (span, other_span) for at in mistakes)
            if not (unsure or any(piece and piece.place in faulty for piece in pair)):
                yield _problem(pair, near)


def _sections(
    page: Proof, path: str, starts: set[int]
) -> list[tuple[tuple[Place, Place], list[Piece]]]:
    """From where to where each goes, and its movable pieces. `starts` counts headings."""
    places, pieces = [Place(path)], list[list[Piece]]([[]])
    headings = 0
    for piece in page.outline:
        if piece.kind == "heading":
            if headings in starts:
                places.append(piece.place if piece.place.path == path else places[-1])
                pieces.append([])
            headings += 1
        elif piece.depth < 0:
            pieces[-1].append(piece)
    spans = zip(places, [*places[1:], Place(path, 10**9)], strict=True)
    return list(zip(spans, pieces, strict=True))


def _unmatched(pieces: list[Piece], others: list[Piece]) -> list[Piece]:
    available: dict[tuple[str, str], int] = defaultdict(int)
    for other in others:
        available[other.kind, other.signature] += 1 if other.depth == IN_TEXT else len(pieces)
    left = []
    for piece in pieces:
        available[piece.kind, piece.signature] -= 1
        if available[piece.kind, piece.signature] < 0:
            left.append(piece)
    return left


def _outermost(pieces: list[Piece]) -> list[Piece]:
    """What is inside a missing block is missing with it."""
    kept: list[Piece] = []
    for piece in pieces:
        if not (kept and kept[-1].kind in ("block", "quiz") and piece.depth > kept[-1].depth):
            kept.append(piece)
    return kept


def _paired(one: list[Piece], two: list[Piece]) -> Iterator[_Pair]:
    for kind in dict.fromkeys(piece.kind for piece in one + two):
        yield from zip_longest(*([p for p in side if p.kind == kind] for side in (one, two)))


def _last_place(pieces: list[Piece], path: str) -> Place:
    return next((p.place for p in reversed(pieces) if p.place.path == path), Place(path))


def _problem(pair: _Pair, near: tuple[Place, Place]) -> Problem:
    one, two = pair
    if one and two:
        values = {"written": one.shown, "twin": two.shown, "other": str(two.place)}
        return Problem(one.place, f"parity.{one.kind}_differs", values)
    piece = one or two
    assert piece
    values = {"written": piece.shown, "other": str(near[1] if one else near[0])}
    return Problem(piece.place, f"parity.{piece.kind}_alone", values)
