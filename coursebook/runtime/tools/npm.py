"""One package from npm, checked against its pin: no dependency comes, and no script runs."""

import base64
import hashlib
import json
import subprocess
import tarfile
import tempfile
from collections.abc import Sequence
from pathlib import Path

from coursebook.runtime.tools.failures import InstallError, failure
from coursebook.runtime.tools.pins import NpmPackage

# By default npm waits over a minute before it admits that there is no connection.
_OPTIONS = ("--json", "--ignore-scripts", "--no-update-notifier", "--fetch-retry-maxtimeout=10000")


def command(prefix: Path) -> list[Path]:
    """The npm of conda-forge's Node, called through Node since on Windows it is a batch file."""
    script = "node_modules/npm/bin/npm-cli.js"
    if (prefix / "node.exe").exists():
        return [prefix / "node.exe", prefix / script]
    return [prefix / "bin/node", prefix / "lib" / script]


def install(package: NpmPackage, npm: Sequence[Path], folder: Path) -> None:
    wanted = f"{package.name}@{package.version}"
    with tempfile.TemporaryDirectory() as scratch:
        done = subprocess.run(
            [*npm, "pack", wanted, *_OPTIONS], cwd=scratch, capture_output=True, check=False
        )
        if done.returncode:
            raise failure("npm", _cause(done))
        [archive] = Path(scratch).glob("*.tgz")
        checksum = base64.b64encode(hashlib.sha512(archive.read_bytes()).digest()).decode()
        if f"sha512-{checksum}" != package.integrity:
            raise InstallError("tools.checksum", package=wanted)
        _unpack(archive, folder)


def _cause(done: "subprocess.CompletedProcess[bytes]") -> str:
    try:
        error = json.loads(done.stdout)["error"]
        return f"{error['code']}: {error['summary']}"
    except (ValueError, KeyError):
        return done.stderr.decode(errors="replace")


def _unpack(archive: Path, folder: Path) -> None:
    """Its files, without the one folder that holds them."""
    with tarfile.open(archive) as packed:
        for member in packed:
            if member.isfile() and (content := packed.extractfile(member)):
                path = folder / member.name.partition("/")[2]
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content.read())
