"""What can be known of other systems and Pythons from here: what the registries hold for them."""

import asyncio
import re
import subprocess
import sys
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from coursebook.runtime.tools import pins

ROOT = Path(__file__).parents[2]
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
# By conda's name: uv's, and what the solver is told of the system.
PLATFORMS = {
    "linux-64": ("x86_64-manylinux_2_31", {"__unix": "0", "__linux": "5.4", "__glibc": "2.31"}),
    "linux-aarch64": (
        "aarch64-manylinux_2_31",
        {"__unix": "0", "__linux": "5.4", "__glibc": "2.31"},
    ),
    "osx-64": ("x86_64-apple-darwin", {"__unix": "0", "__osx": "14.0"}),
    "osx-arm64": ("aarch64-apple-darwin", {"__unix": "0", "__osx": "14.0"}),
    "win-64": ("x86_64-pc-windows-msvc", {"__win": "10"}),
}


def pinned(text):
    found = (Requirement(line) for line in text.splitlines())
    return {(each.name, Version(next(iter(each.specifier)).version)) for each in found}


PINS = pinned((ROOT / "constraints.txt").read_text(encoding="utf-8"))


def test_no_pin_is_a_pre_release():
    assert len(PINS) > 100
    assert [pin for pin in PINS if pin[1].is_prerelease] == []


@pytest.mark.parametrize(
    ("system", "machine", "name"),
    [
        ("Linux", "x86_64", "linux-64"),
        ("Linux", "aarch64", "linux-aarch64"),
        ("Darwin", "x86_64", "osx-64"),
        ("Darwin", "arm64", "osx-arm64"),
        ("Windows", "AMD64", "win-64"),
        ("Windows", "ARM64", "win-64"),
    ],
)
def test_each_computer_gets_its_platforms_tools(monkeypatch, system, machine, name):
    monkeypatch.setattr("platform.system", lambda: system)
    monkeypatch.setattr("platform.machine", lambda: machine)
    assert pins.current_platform() == name


@pytest.mark.slow
@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_pin_has_a_wheel(platform, python):
    target = ["--python-platform", PLATFORMS[platform][0], "--python-version", python]
    options = ["--only-binary=:all:", "--no-header", "--no-annotate", "--no-python-downloads"]
    wanted = ["pyproject.toml", "--extra=dev", "--constraint=constraints.txt"]
    command = [sys.executable, "-m", "uv", "pip", "compile", *wanted, *target, *options]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    chosen = pinned(done.stdout)
    assert chosen <= PINS
    lacks_umap = platform == "osx-64" and Version(python) >= Version("3.14")
    assert ("umap-learn" not in dict(chosen)) == lacks_umap


def solve(platform, specs):
    import rattler

    system = [
        rattler.GenericVirtualPackage(
            rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0")
        )
        for name, version in PLATFORMS[platform][1].items()
    ]
    places = [rattler.Subdir(platform), "noarch"]
    solving = rattler.solve([pins.channel()], specs, platforms=places, virtual_packages=system)
    return {record.name.normalized for record in asyncio.run(solving)}


def releases(platform, spec):
    import rattler

    places = [rattler.Subdir(platform), rattler.Subdir("noarch")]
    asking = rattler.Gateway().query([pins.channel()], places, [spec], recursive=False)
    return {str(record.version) for records in asyncio.run(asking) for record in records}


@pytest.mark.slow
@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_tools_solve_as_far_as_the_registry_lists_them(platform):
    from rattler.exceptions import SolverError

    # A mirror may hold only a few of another platform's packages; conda-forge has many Nodes.
    is_whole = len(releases(platform, "nodejs")) > 20
    specs = pins.conda_specs(platform)
    try:
        listed = [spec for spec in specs if is_whole or releases(platform, spec)]
        assert {spec.partition("=")[0].rstrip(">") for spec in listed} <= solve(platform, listed)
    except SolverError as error:
        lacking = re.findall(
            r"(\S+) [^\n]*for which no candidates", re.sub("[└├│─]", "", str(error))
        )
        # A name such as __unix is the system's own, and no fuller registry would have it.
        assert lacking and not is_whole and not any(name[:2] == "__" for name in lacking), error
    assert not (pins.lacks(platform, "quarto") and releases(platform, "quarto"))
