"""Lints the Lua and the JavaScript that tsconfig.json lists, and checks that JavaScript's types."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

from coursebook.runtime import toolchain
from coursebook.runtime.tools import conda, npm

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
MODULES = ROOT / "node_modules"
SELENE = "0.29.0"
LUA_FOLDERS = ("_extensions/course/filters", "coursebook")
LUA_LINE_LENGTH = 120


def passes(*command: str | Path, cwd: Path = ROOT) -> bool:
    return subprocess.call(command, cwd=cwd) == 0


def javascript_passes() -> bool:
    lock, installed = ROOT / "package-lock.json", MODULES / "installed-lock.json"
    if not installed.exists() or installed.read_bytes() != lock.read_bytes():
        options = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier"]
        subprocess.run([*npm.command(toolchain.prefix()), "ci", *options], cwd=ROOT, check=True)
        shutil.copy(lock, installed)
    node = toolchain.program("node")
    files = json.loads((ROOT / "tsconfig.json").read_bytes())["files"]
    linted = passes(
        node, MODULES / "@biomejs/biome/bin/biome", "lint", "--error-on-warnings", *files
    )
    return passes(node, MODULES / "typescript/bin/tsc") and linted


def lua_passes() -> bool:
    files = sorted(path for folder in LUA_FOLDERS for path in (ROOT / folder).rglob("*.lua"))
    too_long = [
        f"{path.relative_to(ROOT)}:{number}: longer than {LUA_LINE_LENGTH} characters\n"
        for path in files
        for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1)
        if len(line) > LUA_LINE_LENGTH
    ]
    sys.stderr.writelines(too_long)
    return passes(selene(), "--quiet", *files, cwd=HERE) and not too_long


def selene() -> str:
    folder = user_cache_path("coursebook") / f"selene-{SELENE}"
    places = os.pathsep.join(str(folder / name) for name in ("bin", "Library/bin"))
    if not shutil.which("selene", path=places):
        install = [sys.executable, "-P", conda.__file__, str(folder), f"selene=={SELENE}"]
        subprocess.run(install, check=True)
    return shutil.which("selene", path=places) or sys.exit(f"selene is missing from {folder}")


if __name__ == "__main__":
    sys.exit(not all([javascript_passes(), lua_passes()]))
