"""Installs the pinned tools into the user's cache: programs from conda-forge, KaTeX from npm."""

import hashlib
import shutil
import subprocess
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from coursebook.problems import BookError, Place, Problem
from coursebook.runtime.tools import conda, npm, pins
from coursebook.runtime.tools.failures import InstallError, failure

MODULES = "lib/node_modules"


@dataclass(frozen=True)
class Installation:
    platform: str
    supplied: Collection[str] = ()
    """The conda packages that are not needed, since their programs come from elsewhere."""

    @property
    def specs(self) -> list[str]:
        return pins.conda_specs(self.platform, self.supplied)

    @property
    def folder(self) -> Path:
        version = hashlib.sha256(repr([self.specs, pins.npm_packages()]).encode()).hexdigest()
        return user_cache_path("coursebook") / f"tools-{version[:8]}"

    def is_complete(self) -> bool:
        return (self.folder / "complete").exists()

    def completed(self) -> Path:
        """The folder, filled first if need be."""
        if not self.is_complete():
            from filelock import FileLock

            self.folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder.with_suffix(".lock")):
                if not self.is_complete():
                    self._install()
        return self.folder

    def library(self, name: str) -> Path:
        """The folder of one of the lock's `on-demand` packages, fetched first if need be."""
        package = next(each for each in pins.npm_packages("on-demand") if each.name == name)
        folder = user_cache_path("coursebook") / "libraries" / f"{name}-{package.version}"
        if not folder.exists():
            command = npm.command(self.completed())
            folder.parent.mkdir(exist_ok=True)
            with self._told(), TemporaryDirectory(dir=folder.parent) as scratch:
                npm.install(package, command, Path(scratch, name))
                # Another build may have got there first.
                with suppress(OSError):
                    Path(scratch, name).rename(folder)
        return folder

    def _install(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        with self._told():
            self._install_programs()
            for package in pins.npm_packages():
                npm.install(package, npm.command(self.folder), self.folder / MODULES / package.name)
        (self.folder / "complete").touch()

    @contextmanager
    def _told(self) -> Iterator[None]:
        try:
            yield
        except InstallError as error:
            values = {"platform": self.platform, **error.values}
            raise BookError([Problem(Place(str(self.folder)), error.key, values)]) from None

    def _install_programs(self) -> None:
        # In a process of its own: the installer's threads and memory end with it.
        command = [sys.executable, "-P", "-X", "utf8", conda.__file__]
        options = ["--channel", pins.channel(), "--platform", self.platform]
        done = subprocess.run(
            [*command, *options, self.folder, *self.specs], capture_output=True, check=False
        )
        said = done.stderr.decode(errors="replace")
        if done.returncode == conda.UNSOLVABLE:
            only_node = "pandoc" in self.supplied
            raise InstallError("tools.no_node" if only_node else "tools.unsolvable", said)
        if done.returncode:
            raise failure("conda-forge", said or f"exit status {done.returncode}")
