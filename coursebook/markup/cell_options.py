"""A cell's options, from its `#|` lines and from its fence, under Quarto's names."""

import re
from collections.abc import Sequence
from typing import Any

from coursebook.problems import BookError, Place, Problem
from coursebook.project.settings import load_yaml

MARK = re.compile(r"\s*(?:#|//|%%|--)\s?\| ?")
OPTION = re.compile(rf"{MARK.pattern}\s*(?P<name>[\w.-]*):?\s*(?P<value>.*)")
_QUOTED = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
_ARGUMENT = re.compile(
    rf"(?:(?P<name>[\w.-]+)\s*=\s*)?(?P<value>{_QUOTED}|[\w.:]*\((?:{_QUOTED}|[^()]|\([^()]*\))*\)"
    r"|[^\s,]+)"
)
_WORDS = {"true": True, "t": True, "false": False, "f": False}
# Knitr's and Jupyter's ways of saying the same.
_SAME = {
    ("results", "hide"): ("output", False),
    ("results", False): ("output", False),
    ("results", "asis"): ("output", "asis"),
    ("fig-show", "hide"): ("output", False),
    ("tags", "remove-cell"): ("include", False),
    ("tags", "remove-input"): ("echo", False),
    ("tags", "remove-output"): ("output", False),
}


def read_options(
    on_fence: str, lines: Sequence[str], start: Place, problems: list[Problem]
) -> dict[str, Any]:
    """`lines` are those with the mark, and begin at that place."""
    written = "\n".join(MARK.sub("", line, count=1) for line in lines)
    options: Any = {}
    try:
        if re.match(r"\s*[\w.-]+ *=", written):
            options = _arguments(written)
        elif written.strip():
            options = load_yaml(written, start) or {}
    except BookError as error:
        problems += error.problems
    if not isinstance(options, dict):
        problems.append(Problem(start, "source.bad_options"))
        options = {}
    named = {option_name(name): each for name, each in (_arguments(on_fence) | options).items()}
    for (name, value), (same, meaning) in _SAME.items():
        given = named.get(name)
        if given == value or (isinstance(given, list) and value in given):
            named[same] = meaning
    return named


def option_name(written: object) -> str:
    return str(written).replace(".", "-")


def _arguments(text: str) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for name, value in _ARGUMENT.findall(text):
        if name:
            options[name] = _value(value)
        elif value.startswith("."):
            options["classes"] = f"{options.get('classes', '')} {value[1:]}".strip()
        else:
            options.setdefault("label", value.lstrip("#").strip("\"'"))
    return options


def _value(written: str) -> Any:
    if re.fullmatch(_QUOTED, written):
        text = re.sub(r"""\\([\\"'])""", r"\1", written[1:-1])
        return _WORDS[text] if text in ("true", "false") else text
    if written.startswith("c(") and (texts := re.findall(_QUOTED, written)):
        return list(map(_value, texts))
    if re.fullmatch(r"\d*\.?\d+", written):
        return float(written) if "." in written else int(written)
    return _WORDS.get(written.lower(), written)
