"""Runs a page's cells and inline expressions in turn, and tells what went wrong at its line."""

import ast
import json
import math
import re
import time
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from coursebook.execute.results import Output, Value, inline_value
from coursebook.markup.source import Cell, Prose
from coursebook.problems import Place, Problem, nearest
from coursebook.project.options import SIZES

if TYPE_CHECKING:
    from coursebook.execute.kernel import Kernel, Message

_WITNESS = "__import__('sys').modules['coursebook.in_kernel.witness'].Witness.running"
_OPENED = f"{_WITNESS}.opened_by_cell()"
_SIZE = "__import__('coursebook.in_kernel.figure_size', fromlist=['_'])"
# A path that was written from the book's folder, as it is from the cell's.
_FROM_THE_TOP = (
    "(lambda os: os.path.isfile(file := os.path.join(os.environ['QUARTO_PROJECT_DIR'], {path}))"
    " and os.path.relpath(file).replace(os.sep, '/'))(__import__('os'))"
)
_WARNING = re.compile(r"\b\w*Warning: .*")
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_OVERWRITTEN = re.compile(r".*\r(?=[^\n])")


def places(step: Cell | Prose) -> list[Place]:
    """Where a step can go wrong, its own place first. An edit to prose moves them, no more."""
    if isinstance(step, Prose):
        return [inline.place for inline in step.inlines]
    lines = step.code_lines[: step.code.count("\n") + 1]
    return [step.place, *(line.place for line in lines)]


class Run:
    def __init__(self, steps: Sequence[Cell | Prose]) -> None:
        self._steps = steps
        self.outputs: list[list[Output]] = []
        """Of each cell that ran."""
        self.opened: list[list[str]] = []
        """By each cell that ran, the book's files that it opened."""
        self.values: list[Value] = []
        self.problems: list[Problem] = []
        self.place, self._since = places(steps[0])[0], math.inf

    def seconds(self) -> float:
        """Spent so far on the step at `place`."""
        return time.monotonic() - self._since

    def through(self, kernel: "Kernel") -> None:
        """Up to the first cell that fails: what follows it would only repeat the complaint."""
        shown: list[tuple[Cell, list[Message]]] = []
        for step in self._steps:
            self._begin(step)
            if isinstance(step, Prose):
                self._compute_values(kernel, step)
                continue
            shown.append((step, self._execute(kernel, step)))
            errors = [output for output in shown[-1][1] if output["kind"] == "error"]
            if errors and not step.option("error"):
                line = step.code_lines[_failing_line(errors[0], len(step.code_lines)) - 1]
                self.problems.append(Problem(line.place, "build.cell", _cause(kernel, errors[0])))
                break
        kernel.evaluate([f"{_WITNESS}.finish()"])
        # Only now, since a cell may update what an earlier one displayed.
        self.outputs = [_kept(outputs) for _, outputs in shown]

    def _begin(self, step: Cell | Prose) -> None:
        self.place, self._since = places(step)[0], time.monotonic()

    def _execute(self, kernel: "Kernel", cell: Cell) -> list["Message"]:
        if any(size := [cell.option(name) for name in SIZES]):
            kernel.evaluate([f"{_SIZE}.set_for_one_cell(*{size})"])
        outputs, opened = kernel.execute(cell.code, _OPENED)
        if not opened:
            [reply] = kernel.evaluate([_OPENED])
            opened = reply["data"]["text/plain"]
        self.opened.append(json.loads(ast.literal_eval(opened)))
        return outputs

    def _compute_values(self, kernel: "Kernel", prose: Prose) -> None:
        # What they read is not the next cell's reading.
        asked = [*(inline.code for inline in prose.inlines), _OPENED]
        *replies, _ = kernel.evaluate(asked)
        for inline, reply in zip(prose.inlines, replies, strict=True):
            value: Value | Problem
            if reply["status"] == "ok":
                value = inline_value(inline, reply["data"])
            else:
                cause = {"code": inline.code, **_cause(kernel, reply)}
                value = Problem(inline.place, "build.inline", cause)
            if isinstance(value, Problem):
                self.problems.append(value)
            else:
                self.values.append(value)


def _kept(outputs: list["Message"]) -> list[Output]:
    kept: list[Output] = []
    for output in _with_streams_joined(outputs):
        if output["kind"] == "error":
            kept.append({"text/plain": f"{output['ename']}: {output['evalue']}"})
        elif output["kind"] != "stream":
            kept.append(output["data"])
        elif output["name"] == "stdout":
            kept.append({"stdout": _OVERWRITTEN.sub("", output["text"])})
        elif warning := _WARNING.search(output["text"]):
            kept.append({"warning": warning[0]})
    return kept


def _with_streams_joined(outputs: list["Message"]) -> list["Message"]:
    """Where a stream is cut into messages depends on timing, and a page must not."""
    joined: list[Message] = []
    streams: dict[str, Message] = {}
    for output in outputs:
        if output["kind"] != "stream":
            joined.append(output)
            streams = {}
        elif output["name"] in streams:
            streams[output["name"]]["text"] += output["text"]
        else:
            joined.append(streams.setdefault(output["name"], dict(output)))
    return joined


def _cause(kernel: "Kernel", error: Mapping[str, Any]) -> dict[str, object]:
    cause: dict[str, object] = {"error": f"{error['ename']}: {error['evalue']}".rstrip(".") + "."}
    if unknown := re.fullmatch(r"name '(\w+)' is not defined", error["evalue"]):
        [names] = kernel.evaluate(["' '.join(__import__('sys').modules['__main__'].__dict__)"])
        cause["nearest"] = nearest(
            unknown[1], ast.literal_eval(names["data"]["text/plain"]).split()
        )
    elif error["ename"] == "FileNotFoundError" and (path := re.search("'.+'$", error["evalue"])):
        [found] = kernel.evaluate([_FROM_THE_TOP.format(path=path[0])])
        cause["nearest"] = ast.literal_eval(found.get("data", {}).get("text/plain", "''"))
    return cause


def _failing_line(error: Mapping[str, Any], lines: int) -> int:
    found = re.search(
        r"Cell In\[\d+\], line (\d+)", _COLOURS.sub("", "\n".join(error["traceback"]))
    )
    return min(int(found[1]), lines) if found else 1
