"""What `lock.toml` asks for, on each platform."""

import platform
import tomllib
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

LOCK = Path(__file__).with_name("lock.toml")


class NpmPackage(NamedTuple):
    name: str
    version: str
    integrity: str


def current_platform() -> str:
    """By conda's name for it."""
    system, machine = platform.system().lower(), platform.machine().lower()
    if system == "windows":
        return "win-64"  # Windows on ARM runs these too, and has few packages of its own
    processor = "64" if machine == "x86_64" else machine
    return f"{'osx' if system == 'darwin' else system}-{processor}"


def channel() -> str:
    return str(_lock()["conda"]["channel"])


def conda_specs(platform: str, supplied: Collection[str] = ()) -> list[str]:
    wanted = _lock()["conda"]["packages"].items()
    return [
        name + pin["version"]
        for name, pin in wanted
        if name not in supplied and not lacks(platform, name)
    ]


def lacks(platform: str, package: str) -> bool:
    return platform in _lock()["conda"]["packages"][package].get("lacking", ())


def npm_packages(table: str = "npm") -> list[NpmPackage]:
    return [NpmPackage(name, **pin) for name, pin in _lock()[table].items()]


@cache
def _lock() -> dict[str, Any]:
    return tomllib.loads(LOCK.read_text(encoding="utf-8"))
