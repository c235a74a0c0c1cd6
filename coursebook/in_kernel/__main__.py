"""Imports the libraries, then gives each page that is asked for a kernel that has run nothing.

The argument is the JSON of `execute.starter`'s settings. Each line of input asks for a kernel,
and is answered with its process id: a fork of this process, or else this process itself.
"""

import gc
import json
import os
import random
import signal
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from ipykernel.kernelapp import IPKernelApp

from coursebook.in_kernel.processes import kill_family
from coursebook.in_kernel.witness import Witness, native_packages

# What a kernel imports as it starts, or for its first cell.
_KERNEL_MODULES = ("ipykernel.debugger", "IPython.extensions.storemagic", "IPython.core.debugger")


def main(settings: Mapping[str, Any]) -> None:
    # A rewritten helper module may keep its size and second, which is all that a .pyc checks.
    sys.dont_write_bytecode = True
    _import(*_KERNEL_MODULES)
    witness = Witness(settings["book"], settings["package"], native_packages())
    _import(*settings["preload"])
    gc.freeze()
    if sys.platform == "linux" and settings["fork"]:
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        for line in sys.stdin:
            if os.fork() == 0:
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                _be_the_kernel(json.loads(line), witness, settings["owner"])
        # The build has ended, or was killed.
        os.killpg(0, signal.SIGKILL)
    elif line := sys.stdin.readline():
        _be_the_kernel(json.loads(line), witness, settings["owner"])


def _import(*modules: str) -> None:
    for module in modules:
        # The page that imports a broken module tells of it, at its own line.
        with suppress(Exception):
            import_module(module)


def _be_the_kernel(page: Mapping[str, str], witness: Witness, owner: int) -> None:
    try:
        print(f"\nkernel {os.getpid()}", flush=True)
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        threading.Thread(target=_end_with, args=[owner], daemon=True).start()
        os.chdir(page["folder"])
        os.environ["QUARTO_PROFILE"] = page["language"]
        app = IPKernelApp.instance()
        app.initialize(  # type: ignore[no-untyped-call]
            [
                f"--f={page['connection']}",
                # Its own, so that no start-up file of the user's runs before the page.
                f"--ipython-dir={Path(page['connection']).parent}",
                "--HistoryManager.enabled=False",
                "--InlineBackend.figure_formats=svg",
            ]
        )
        sys.path[:] = [*filter(None, sys.path), page["folder"]]
        _seed()
        witness.start(Path(page["diary"]))
        app.start()  # type: ignore[no-untyped-call]
    finally:
        os._exit(1)


def _seed() -> None:
    random.seed(0)
    np.random.seed(0)
    # Where `default_rng()` gets its seed when it is given none.
    np.random.bit_generator.randbits = random.Random(0).getrandbits  # type: ignore[attr-defined]


def _end_with(owner: int) -> None:
    with suppress(psutil.NoSuchProcess):
        psutil.Process(owner).wait()
    kill_family(os.getpid())


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
