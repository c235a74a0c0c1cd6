"""TeX's spaces between the terms of a formula. Typst's own differ, and give way to these."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from coursebook.outputs.print.formulas.notation import classed, plain, space

# A bar opens or closes, and MathML does not tell which. Glue is a space that the author wrote.
Role = Literal["ord", "op", "bin", "rel", "open", "close", "bar", "punct", "inner", "glue"]
_AWAITS_OPERAND = (None, "op", "bin", "rel", "open", "punct")
_THIN, _MEDIUM, _THICK = 3 / 18, 4 / 18, 5 / 18


class Term(NamedTuple):
    role: Role
    code: str
    in_script: bool = False


def spaced(terms: Sequence[Term]) -> str:
    codes = [term.code for term in terms]
    roles = _roles(terms)
    for (at, left), (following, right) in pairwise(roles):
        if gap := _gap(left, right, terms[following].in_script):
            if left in ("bin", "rel"):
                # Typst breaks a line after this class. The empty space keeps its own away.
                codes[at] = space(0) + classed("binary", plain(codes[at]))
            codes[at] += space(gap)
    return "".join(codes)


def _roles(terms: Sequence[Term]) -> list[tuple[int, Role]]:
    """By position. A sign is binary only between two operands."""
    roles: list[tuple[int, Role]] = []
    for at, (role, _, _) in enumerate(terms):
        before = roles[-1][1] if roles else None
        if role == "bar":
            role = "open" if before in _AWAITS_OPERAND else "close"
        elif role == "bin" and before in _AWAITS_OPERAND:
            role = "ord"
        elif role in ("rel", "close", "punct") and before == "bin":
            roles[-1] = (roles[-1][0], "ord")
        if role != "glue":
            roles.append((at, role))
    if roles and roles[-1][1] == "bin":
        roles[-1] = (roles[-1][0], "ord")
    return roles


def _gap(left: Role, right: Role, in_script: bool) -> float:
    pair = (left, right)
    if pair == ("op", "ord") or (right == "op" and left in ("ord", "op", "close", "inner")):
        return _THIN
    if in_script or left == "open":
        return 0
    if "bin" in pair:
        return _MEDIUM
    if "rel" in pair:
        return 0 if left == right or right in ("close", "punct") else _THICK
    if left == "inner":
        return 0 if right == "close" else _THIN
    return _THIN if left == "punct" or right == "inner" else 0
