"""A digest of some values and of all the code and values that they reach.

Pickle walks the values. Where it would only name a function, class or module that belongs to no
library, this describes it: as it is in memory, so that a cell's functions need no source file.
"""

import builtins
import dis
import hashlib
import pickle
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import Field
from functools import _lru_cache_wrapper, cache, cached_property
from importlib import import_module
from importlib.util import resolve_name
from itertools import takewhile
from types import BuiltinFunctionType, CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any, NamedTuple

from pyfigs import data
from pyfigs.libraries import UnknowableError, is_library, require_watchable

# Ways to learn of the surroundings, or to reach code, of which Python gives no notice.
_UNWATCHED = {
    *("eval", "exec", "globals", "__import__", "__globals__", "__subclasses__", "input"),
    *("environ", "environb", "_Environ", "getenv", "expandvars", "expanduser", "home", "getpid"),
    *("system", "popen", "fork", "cpu_count", "urandom", "SystemRandom", "cwd", "getcwd"),
    *("now", "utcnow", "today", "time", "time_ns", "localtime", "gmtime", "ctime", "asctime"),
    *("perf_counter", "perf_counter_ns", "monotonic", "monotonic_ns", "process_time"),
    *("exists", "lexists", "is_file", "isfile", "is_dir", "isdir", "is_symlink", "islink"),
    *("stat", "lstat", "fstat", "access", "getsize", "getmtime", "getctime", "samefile"),
    *("resolve", "realpath", "readlink", "glob", "iglob", "rglob", "walk"),
    *("read_parquet", "read_feather", "read_orc", "read_hdf", "read_spss", "read_clipboard"),
    *("read_sql", "read_sql_query", "read_sql_table", "read_xml", "read_html", "mmread"),
}
_NEED_A_SEED = {"default_rng", "RandomState", "Random", "SeedSequence", "PCG64", "MT19937"}
# Python's own notes on a class or a module. Some appear only once it has been used.
_BOOKKEEPING = re.compile(
    r"_abc_impl|__(dict|weakref|slotnames|firstlineno|static_attributes|annotat\w+|doc"
    r"|builtins|spec|loader|cached|warningregistry)__"
)
_HEAP_TYPE = 1 << 9
_CODE_PARTS = (
    *("co_code", "co_consts", "co_names", "co_varnames", "co_freevars", "co_exceptiontable"),
    *("co_name", "co_flags", "co_argcount", "co_posonlyargcount", "co_kwonlyargcount"),
)


class _Import(NamedTuple):
    module: str
    names: tuple[str, ...]


class Fingerprint:
    def __init__(self, *values: object) -> None:
        self.cached_helpers: list[_lru_cache_wrapper[Any]] = []
        self._seen: dict[int, tuple[int, object]] = {}
        try:
            self.digest = self._digest(values)
        except Exception as error:
            raise UnknowableError(error) from error

    def _digest(self, value: object) -> str:
        sink = _Sink()
        pickler = _Pickler(sink, self._describe)
        # Equal values count the same whether or not they are one object.
        pickler.fast = True
        pickler.dump(value)
        return sink.hash.hexdigest()[:32]

    def _describe(self, value: Any) -> object:
        """None leaves the value to pickle."""
        if isinstance(value, FunctionType | type | ModuleType):
            if id(value) in self._seen:
                return "again", self._seen[id(value)][0]
            self._seen[id(value)] = len(self._seen), value
            if isinstance(value, FunctionType):
                return _function(value)
            return _class(value) if isinstance(value, type) else _module(value)
        match value:
            case set() | frozenset() if type(value) in (set, frozenset):
                return type(value), sorted(map(self._digest, value))
            case CodeType():
                return [getattr(value, part) for part in _CODE_PARTS]
            case BuiltinFunctionType():
                _require_watched(value.__name__)
                if value.__module__ and is_library(value.__module__):
                    require_watchable(value.__module__)
            case _lru_cache_wrapper():
                self.cached_helpers.append(value)
                return "cached", value.__wrapped__
            case property():
                return "property", value.fget, value.fset, value.fdel
            case cached_property():
                return "cached property", value.func
            case staticmethod() | classmethod():
                return type(value), value.__func__
            case Field():
                return "field", value.name, value.default, value.default_factory
            case MappingProxyType():
                return "mapping", dict(value)
        return None


class _Sink:
    def __init__(self) -> None:
        self.hash = hashlib.sha256()

    def write(self, content: bytes) -> None:
        self.hash.update(pickle.PickleBuffer(content).raw())


class _Pickler(pickle.Pickler):
    def __init__(self, sink: _Sink, describe: Callable[[object], object]) -> None:
        self._describe = describe
        super().__init__(sink, protocol=5)

    def persistent_id(self, value: object) -> object:
        return None if type(value) in (str, int, float, tuple) else self._describe(value)


def _function(function: FunctionType) -> object:
    # Its answer is a digest of the tables, wherever they came from.
    if function is data.folder:
        return "tables", str(data.folder())
    home = function.__globals__.get("__name__") or ""
    if home == "pyfigs.slow" and hasattr(function, "__wrapped__"):
        return "remembered", function.__wrapped__
    # IPython gives cells an `open` of its own.
    if home.startswith("IPython.") and getattr(function, "__wrapped__", None) is open:
        return "open"
    reached: list[object] = []
    if home in sys.modules and is_library(home):
        _require_watched(function.__name__)
        require_watchable(home)
        # Only what a library makes on request, a decorator's wrapper say, can hold other code.
        if "<locals>" not in function.__code__.co_qualname or _is_published(function):
            return home, function.__module__, function.__qualname__
    else:
        reached = [_resolve(use, function) for use in _uses(function.__code__)]
    closure = [cell.cell_contents for cell in function.__closure__ or ()]
    defaults = function.__defaults__, function.__kwdefaults__
    return function.__code__, defaults, closure, vars(function), reached


def _class(kind: type) -> object:
    # One that is made as the program runs may claim a library as its home.
    if _is_published(kind) or not kind.__flags__ & _HEAP_TYPE:
        _require_watched(kind.__name__)
        require_watchable(kind.__module__)
        return kind.__module__, kind.__qualname__
    return kind.__qualname__, type(kind), kind.__bases__, _members(kind)


def _is_published(value: FunctionType | type) -> bool:
    """Whether a library has it under its name."""
    found: object = sys.modules.get(value.__module__)
    for name in value.__qualname__.split("."):
        found = getattr(found, name, None)
    return found is value and is_library(value.__module__)


def _module(module: ModuleType) -> object:
    if sys.modules.get(module.__name__) is module and is_library(module.__name__):
        require_watchable(module.__name__)
        return "library", module.__name__
    if "__getattr__" in vars(module):
        raise UnknowableError(module.__name__)
    return "module", _members(module)


def _members(owner: object) -> list[tuple[str, object]]:
    return [item for item in vars(owner).items() if not _BOOKKEEPING.fullmatch(item[0])]


def _resolve(use: _Import | list[str], function: FunctionType) -> object:
    if isinstance(use, _Import):
        return _imported(use, function.__globals__.get("__package__"))
    name, *attributes = use
    scope = function.__globals__ if name in function.__globals__ else vars(builtins)
    if name not in scope:
        return ()
    value = scope[name]
    # Of a module, only the part that is named.
    while attributes and isinstance(value, ModuleType) and hasattr(value, attributes[0]):
        if is_library(value.__name__) and value.__name__ != "sys":
            require_watchable(value.__name__)
        value = getattr(value, attributes.pop(0))
    return (value,)


def _imported(use: _Import, package: str | None) -> object:
    name = resolve_name(use.module, package)
    if is_library(name):
        require_watchable(name)
        return "library"
    try:
        module = __import__(name, fromlist=use.names)
    except ModuleNotFoundError:
        return "absent"
    return [getattr(module, each) for each in use.names] or [module, import_module(name)]


@cache
def _uses(code: CodeType) -> list[_Import | list[str]]:
    """What the code imports, and each global that it loads with the attributes that follow."""
    return list(_find_uses(code))


def _find_uses(code: CodeType) -> Iterator[_Import | list[str]]:
    padding = {"EXTENDED_ARG", "PUSH_NULL", "PRECALL"}
    steps = [step for step in dis.get_instructions(code) if step.opname not in padding]
    attribute = {"LOAD_ATTR", "LOAD_METHOD"}
    for at, step in enumerate(steps):
        if step.opname in {"LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS"}:
            chain = takewhile(lambda later: later.opname in attribute, steps[at + 1 :])
            yield [step.argval, *(later.argval for later in chain)]
        elif step.opname == "IMPORT_NAME":
            level, names = steps[at - 2].argval, steps[at - 1].argval
            yield _Import("." * level + step.argval, names or ())
        elif step.opname in {*attribute, "IMPORT_FROM"}:
            _require_watched(step.argval)
        elif step.opname == "CALL" and not step.arg and str(steps[at - 1].argval) in _NEED_A_SEED:
            raise UnknowableError(steps[at - 1].argval)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _uses(constant)
        # A query of pandas and a model's formula look their names up in the caller.
        elif isinstance(constant, str) and re.search("[@~]", constant):
            yield from (name.split(".") for name in re.findall(r"\w[\w.]*", constant))


def _require_watched(name: str) -> None:
    if name in _UNWATCHED:
        raise UnknowableError(name)
