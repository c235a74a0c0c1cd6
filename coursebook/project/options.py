"""Which of Quarto's options are obeyed, and what is said of the others."""

import tomllib
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any

from coursebook.problems import Place, Problem, misspelt
from coursebook.project.settings import Setting

SWITCHES: dict[str, tuple[object, ...]] = {
    **dict.fromkeys(("eval", "include", "warning", "error"), (True, False)),
    "echo": (True, False, "fenced"),
    "output": (True, False, "asis"),
    "code-fold": (True, False, "show"),
}
SIZES = ("fig-width", "fig-height")
INHERITED = (*SWITCHES, *SIZES, "code-summary", "fig-align")
"""The cells' options that a chapter or the book may set for all of them."""
# Meant for an editor or for another engine, or already how every page is.
SILENT = ("editor", "editor_options", "jupyter", "engine", "daemon", "vscode", "toc", "fig-format")
HOLDING = ("draft", "answers")
# Ignoring one of these would publish what was meant to be held back.
_TRANSLATIONS = {
    "answers": ("respuestas", "soluciones", "solutions"),
    "draft": ("borrador",),
    "answer": ("respuesta", "respuestas", "resp", "rta", "ans"),
    "solution": ("solucion", "solución", "soluciones", "resolucion", "resolución", "sol", "soln"),
    "hint": ("pista",),
}


@cache
def quarto_names(kind: str) -> frozenset[str]:
    """Those of a `cell`, a `document` or a `book`."""
    text = Path(__file__).with_name("quarto_names.toml").read_text(encoding="utf-8")
    names = tomllib.loads(text)
    # A document may also give its cells' defaults.
    return frozenset([*names[kind].split(), *names["cell"].split() * (kind == "document")])


def meant(name: str, valid: Collection[str]) -> str | None:
    """The valid name that this is a slip or a translation for."""
    known = (each for each, others in _TRANSLATIONS.items() if name.lower() in others)
    return next((each for each in known if each in valid), None) or misspelt(name, valid)


def unobeyed(name: str, place: Place, obeyed: Collection[str], kind: str) -> Problem:
    """An error for a misspelling, and a notice for anything else."""
    if name not in quarto_names(kind) and (close := meant(name, {*obeyed, *quarto_names(kind)})):
        return Problem(place, "settings.unknown", {"name": name, "nearest": close})
    return Problem(place, "settings.ignored", {"name": name}, notice=True)


def tell_unobeyed(group: Setting, obeyed: Collection[str], kind: str = "document") -> Setting:
    if group and not group.is_group:
        group.complain("not_a_group")
    for name, entry in group.entries().items():
        if name in HOLDING and name not in obeyed:
            entry.complain("holds_elsewhere")
        elif name not in obeyed and name not in SILENT:
            entry.add(unobeyed(name, entry.place, obeyed, kind))
    return group


def value_problem(name: str, value: object, place: Place) -> Problem | None:
    if name in SWITCHES and not (isinstance(value, bool | str) and value in SWITCHES[name]):
        return Problem(place, "check.not_a_switch", {"name": name, "value": value})
    if name in SIZES and not (isinstance(value, int | float) and 0 < value <= 100):
        return Problem(place, "check.not_inches", {"name": name, "value": value})
    return None


def cell_defaults(document: Setting) -> dict[str, Any]:
    """Quarto takes them from the top, from `execute:` and from `format: html:`."""
    execute = tell_unobeyed(document["execute"], (*INHERITED, "enabled"))
    found = {"eval": False} if execute["enabled"].plain() is False else {}
    for group in (document, execute, document["format"]["html"]):
        for name, entry in group.entries().items():
            if name in HOLDING and group is not document:
                entry.complain("holds_elsewhere")
            elif name in INHERITED:
                if problem := value_problem(name, entry.plain(), entry.place):
                    entry.add(problem)
                else:
                    found[name] = entry.plain()
    return found
