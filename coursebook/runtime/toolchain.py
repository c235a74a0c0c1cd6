"""The pinned Quarto with its Pandoc, Typst and esbuild, and KaTeX: installed on first use."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from coursebook.problems import BookError, Place, Problem
from coursebook.runtime.tools import MODULES, Installation, pins

PACKAGES = (*pins.conda_specs(pins.current_platform()), *pins.npm_packages())
# The large scripts that a lab may ask for: the Python package that ships each, and where.
LIBRARIES = {"plotly": "plotly/package_data/plotly.min.js"}
_WITH_QUARTO = ("quarto", "pandoc", "typst", "esbuild")
_PROGRAM_FOLDERS = ("bin", "Library/bin", "Scripts", ".")


class ToolError(BookError):
    """Told of the book as a whole, unless the caller knows the file and says it `at` that place."""

    def __init__(self, tool: str, output: str) -> None:
        self.output = output
        # Pandoc follows its message with a trace, and Typst with an excerpt of generated code.
        cause = re.split(r"stack traceback|\n\s*┌", output)[0]
        self._values = {"tool": tool, "cause": " ".join(cause.split())[:600]}
        super().__init__(self.at(Place("_quarto.yml")).problems)

    def at(self, place: Place) -> BookError:
        return BookError([Problem(place, "build.tool", self._values)])


def chosen_quarto() -> str:
    """The path of another Quarto to use, with the programs that came with it, or nothing."""
    return os.environ.get("COURSEBOOK_QUARTO", "")


@cache
def program(name: str) -> Path:
    """`quarto`, `pandoc`, `typst`, `esbuild`, `deno`, `sass` or `node`."""
    if found := _beside_chosen_quarto(name):
        return found
    if found := _find(name, [prefix() / folder for folder in _PROGRAM_FOLDERS]):
        return found
    raise ToolError(name, f"missing from {prefix()}; delete that folder and try again")


def run(
    name: str,
    *arguments: str | Path,
    stdin: str = "",
    cwd: Path | None = None,
    environment: Mapping[str, str] | None = None,
    seconds: float | None = None,
) -> str:
    """The program's output."""
    done = subprocess.run(
        [program(name), *arguments],
        input=stdin.encode(),
        capture_output=True,
        cwd=cwd,
        # With room to allocate, Pandoc spends a quarter less time collecting garbage.
        env={**os.environ, "GHCRTS": "-A64m", **(environment or {})},
        timeout=seconds,
        check=False,
    )
    if done.returncode:
        raise ToolError(name, done.stderr.decode(errors="replace").strip())
    return done.stdout.decode().replace("\r\n", "\n")


def katex_folder() -> Path:
    """KaTeX's `dist`: its script, style sheet and fonts."""
    return prefix() / MODULES / "katex/dist"


def npm_library(name: str) -> Path:
    """The folder of a library that only some books need."""
    return _installation().library(name)


def library_script(package: str) -> Path:
    from importlib.metadata import distribution

    return Path(str(distribution(package).locate_file(LIBRARIES[package])))


def run_quarto(arguments: Sequence[str]) -> int:
    environment = {"QUARTO_PYTHON": sys.executable, **os.environ}
    if not chosen_quarto():
        if pins.lacks(platform := pins.current_platform(), "quarto"):
            place = Place("COURSEBOOK_QUARTO")
            raise BookError([Problem(place, "tools.no_quarto", {"platform": platform})])
        # The package's own activation script names a folder of the machine that built it.
        for name in ("deno", "pandoc", "esbuild", "typst"):
            environment[f"QUARTO_{name.upper()}"] = str(program(name))
        home = program("quarto").parent.parent
        environment |= {
            "QUARTO_DART_SASS": str(program("sass")),
            "QUARTO_SHARE_PATH": str(home / "share/quarto"),
            "QUARTO_DENO_DOM": str(next(home.glob("*/*deno_dom.*"), "")),
        }
    return subprocess.call([program("quarto"), *arguments], env=environment)


def is_installed() -> bool:
    return _installation().is_complete()


@cache
def prefix() -> Path:
    return _installation().completed()


def _installation() -> Installation:
    supplied = [name for name in _WITH_QUARTO if _beside_chosen_quarto(name)]
    return Installation(pins.current_platform(), supplied)


def _beside_chosen_quarto(name: str) -> Path | None:
    if not (chosen := chosen_quarto()):
        return None
    if not (quarto := shutil.which(chosen)):
        raise BookError([Problem(Place("COURSEBOOK_QUARTO"), "build.no_quarto", {"path": chosen})])
    home = Path(quarto).resolve().parent
    # Quarto's package for Macs has a folder for each processor.
    other = "x86_64" if pins.current_platform().endswith(("arm64", "aarch64")) else "aarch64"
    folders = sorted(home.glob("tools/*"), key=lambda folder: (folder.name == other, folder))
    return _find(name, [home, home / "tools", *folders])


def _find(name: str, folders: list[Path]) -> Path | None:
    found = shutil.which(name, path=os.pathsep.join(map(str, folders)))
    return Path(found) if found else None
