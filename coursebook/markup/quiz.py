"""A quiz is a question, then a list of options: one or more right, each with its feedback."""

import re
from typing import NamedTuple

from coursebook.markup.draft import VALUE
from coursebook.markup.nodes import Node

_BOXES = {"☒": True, "☐": False}
_THOUSANDS = {"es": ".", "en": ","}
# Not the 2 of "PC2", "λ_2" or "R^2".
_NUMBER = re.compile(r"(?<![\w^.,])-?[.,]?\d(?:[\d.,]*\d)?")
_NOT_DECIMAL = re.compile(r"\d\s*/\s*\d|\\[dt]?frac|\\sqrt|√|\d[eE][-+]?\d|\d\^(?!\\circ)")


class Option(NamedTuple):
    item: Node
    right: bool | None
    """None if it has no box."""
    label: list[Node]
    feedback: list[Node]


class Number(NamedTuple):
    value: float
    half_unit: float
    """Of its last digit."""


def options(quiz: Node) -> list[Option]:
    last = quiz.children[-1:]
    return list(map(_option, last[0].children)) if last and last[0].kind == "BulletList" else []


def has_boxes(node: Node) -> bool:
    return node.kind == "BulletList" and _option(node.children[0]).right is not None


def number(label: list[Node], language: str) -> Number | None:
    """The label's one number, as that language writes numbers."""
    words = VALUE.sub("0", Node("Plain", label).words()).replace("−", "-")
    words = re.sub(r"[{}]|(?<=\d)(?:\\,|\s)(?=\d{3}\b)", "", words)
    words = re.sub(r"(?<![\w)])- (?=\d)", "-", words)
    found = _NUMBER.findall(words)
    if len(found) != 1 or _NOT_DECIMAL.search(words):
        return None
    digits, mark = found[0], _THOUSANDS[language]
    if re.match(rf"-?[1-9]\d?\d?{re.escape(mark)}\d{{3}}(?!\d)", digits):
        digits = digits.replace(mark, "")
    whole, _, decimals = digits.replace(",", ".").partition(".")
    if "." in decimals:
        return None
    return Number(float(f"{whole}.{decimals}"), 5 / 10 ** (len(decimals) + 1))


def tolerance(quiz: Node) -> float | None:
    stated = VALUE.sub("0", quiz.attributes.get("tolerance", ""))
    return float(stated.replace(",", ".")) if re.fullmatch(r"\d*[.,]?\d+", stated) else None


def _option(item: Node) -> Option:
    first, *feedback = item.children or [item]
    opening, *rest = first.children or [first]
    right = _BOXES.get(opening.text[:1]) if opening.kind == "Text" else None
    return Option(item, right, [Node("Text", text=opening.text[1:].lstrip()), *rest], feedback)
