"""Formulas typeset by KaTeX at build time, so that readers load no maths library."""

import atexit
import json
import subprocess
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from coursebook.runtime.toolchain import ToolError, katex_folder, program

_turn = threading.Lock()


@dataclass(frozen=True)
class Typeset:
    html: str = ""
    error: str = ""
    """Why KaTeX refused the formula, if it did."""


_known: dict[tuple[str, bool], Typeset] = {}


def typeset(formulas: Sequence[tuple[str, bool]]) -> list[Typeset]:
    """Each formula is its TeX and whether it is displayed."""
    new = [formula for formula in dict.fromkeys(formulas) if formula not in _known]
    _known.update(zip(new, _ask(new) if new else (), strict=True))
    return [_known[formula] for formula in formulas]


def _ask(formulas: Sequence[tuple[str, bool]]) -> list[Typeset]:
    with _turn:
        katex = _katex()
        assert katex.stdin and katex.stdout
        katex.stdin.write(json.dumps(list(formulas)).encode() + b"\n")
        katex.stdin.flush()
        answer = katex.stdout.readline()
    if not answer:
        _katex.cache_clear()
        raise ToolError("KaTeX", "stopped")
    return [Typeset(**result) for result in json.loads(answer)]


@cache
def _katex() -> "subprocess.Popen[bytes]":
    """One process for all formulas; it ends when its input closes."""
    command = [program("node"), Path(__file__).with_suffix(".cjs"), katex_folder() / "katex.min.js"]
    process = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    atexit.register(process.communicate)
    return process
