"""`python conda.py FOLDER PACKAGE…` installs from conda-forge, with no conda needed."""

import argparse
import os
import sys

UNSOLVABLE = 3


async def install(folder: str, packages: list[str], channel: str, platform: str | None) -> None:
    import rattler

    subdir = rattler.Subdir(platform) if platform else rattler.Subdir.current()
    records = await rattler.solve(
        [channel],
        packages,
        platforms=[subdir, "noarch"],
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, folder, platform=subdir, show_progress=False)


def main() -> int:
    import asyncio

    from rattler.exceptions import ParseSubdirError, SolverError

    parser = argparse.ArgumentParser()
    parser.add_argument("folder")
    parser.add_argument("packages", nargs="+")
    parser.add_argument("--channel", default="conda-forge")
    parser.add_argument("--platform")
    try:
        asyncio.run(install(**vars(parser.parse_args())))
    except Exception as error:
        print(error, file=sys.stderr, flush=True)
        return UNSOLVABLE if isinstance(error, SolverError | ParseSubdirError) else 1
    return 0


if __name__ == "__main__":
    # The installer's native threads can crash an interpreter that is shutting down.
    os._exit(main())
