"""The installed libraries: where they are, their versions, and which can be watched."""

import site
import sys
import sysconfig
from functools import cache
from importlib.util import find_spec
from pathlib import Path

_NUMERICAL = ("numpy", "pandas", "scipy", "scikit_learn", "umap_learn", "pynndescent", "numba")
# Their C code leaves files to Python, which tells of each one that it opens.
_WATCHABLE = {
    *("numpy", "pandas", "scipy", "sklearn", "statsmodels", "patsy", "umap", "pynndescent"),
    *("numba", "threadpoolctl", "dateutil", "yaml", "tqdm"),
    *sys.stdlib_module_names,
} - {
    *("subprocess", "multiprocessing", "concurrent", "asyncio", "ctypes", "socket", "sqlite3"),
    *("dbm", "shelve", "importlib", "runpy", "pkgutil", "inspect", "sys", "gc", "__main__"),
    *("secrets", "uuid", "platform", "locale", "getpass"),
}


class UnknowableError(Exception):
    """A result may depend on something that cannot be checked later."""


@cache
def installed() -> frozenset[str]:
    """Such as `numpy-2.4.6`. Listing them is far quicker than reading their metadata."""
    return frozenset(path.stem for folder in _folders() for path in folder.glob("*-*.*-info"))


def library_versions() -> list[str]:
    """Of Python, and of those that the analyses compute with."""
    numerical = (name for name in installed() if name.partition("-")[0].lower() in _NUMERICAL)
    return [sys.version, *sorted(numerical)]


@cache
def is_library_file(path: str) -> bool:
    within = Path(path).is_relative_to
    return any(map(within, _folders())) and not within(Path(__file__).parent)


def is_library(module: str) -> bool:
    """Whether a version stands for the module's code. It is not imported to find out."""
    package = module.partition(".")[0]
    if package in {"__main__", "pyfigs", ""}:
        return False
    loaded = sys.modules.get(package)
    spec = getattr(loaded, "__spec__", None) if loaded else find_spec(package)
    if spec is None:
        return False
    place = spec.origin or next(iter(spec.submodule_search_locations or ()), "")
    if place in {"built-in", "frozen"} or is_library_file(place):
        return True
    if spec.origin and not place.endswith(".py"):
        raise UnknowableError(module)
    return False


def require_watchable(module: str) -> None:
    if module.partition(".")[0] not in _WATCHABLE:
        raise UnknowableError(module)


@cache
def _folders() -> frozenset[Path]:
    folders = [folder for folder in site.getsitepackages() if folder.endswith("-packages")]
    folders += [sysconfig.get_path("stdlib"), site.getusersitepackages()]
    # Windows keeps the standard library's C modules apart.
    paths = [*map(Path, folders), Path(sys.base_prefix, "DLLs")]
    return frozenset({*paths, *(path.resolve() for path in paths)})
