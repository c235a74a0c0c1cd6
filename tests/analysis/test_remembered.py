"""`remembered` gives what the function would give now, and computes only when it must."""

import importlib
import os
import pkgutil
import random
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from pyfigs import analysis, libraries, slow
from pyfigs.fingerprint import Fingerprint

OPENING = """\
import contextlib, dataclasses, enum, functools, os, pathlib, random, sqlite3, time
import numpy as np, pandas as pd
from pyfigs import data
from pyfigs.slow import remembered

def ran():
    with open("runs.log", "a") as log:
        log.write("x")
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr("pyfigs.slow.user_cache_path", lambda _: tmp_path / "cache")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path
    forget_helpers()


def forget_helpers():
    for name in ("helper", "deeper"):
        sys.modules.pop(name, None)
    importlib.invalidate_caches()


def source(body, before=""):
    return f"{OPENING}{before}\n@remembered\ndef f(x=None):\n    ran()\n    {body}\n"


def in_a_cell(body, before=""):
    """The function, defined anew and with no file, as on a page's next run."""
    forget_helpers()
    namespace = {"__name__": "__main__"}
    exec(source(body, before), namespace)
    return namespace["f"]


def runs():
    return len(Path("runs.log").read_text())


REACHED = {
    "its own text": ("return VALUE", ""),
    "a global": ("return n", "n = VALUE"),
    "a nested function": ("return [(lambda: n)() for _ in 'a'][0]", "n = VALUE"),
    "a helper's helper": ("return g()", "g = lambda: h()\nh = lambda: VALUE"),
    "recursion": ("return g(2)", "g = lambda n: g(n - 1) if n else VALUE"),
    "a default": ("return g()", "def g(*, n=VALUE): return n"),
    "a closure": ("return g()", "g = (lambda n: lambda: n)(VALUE)"),
    "a partial": ("return g()", "g = functools.partial(lambda n: n, VALUE)"),
    "a table of functions": ("return d['a']()", "d = {'a': lambda: VALUE}"),
    "a set": ("return max(s)", "s = {0, VALUE}"),
    "an array": ("return a[2500]", "a = np.zeros(5000); a[2500] = VALUE"),
    "a query": ("return len(t.query('a < @n'))", "t = pd.DataFrame({'a': range(5)}); n = VALUE"),
    "a base class": ("return B().m()", "class A:\n def m(s): return VALUE\nclass B(A): pass"),
    "a property": ("return a.p", "class A:\n p = property(lambda s: VALUE)\na = A()"),
    "a dataclass": ("return A().n", "@dataclasses.dataclass\nclass A:\n n: int = VALUE"),
    "an enum": ("return E.a.value", "class E(enum.Enum):\n a = VALUE"),
    "a cached helper": ("return g()", "g = functools.cache(lambda: VALUE)"),
    "a remembered helper": ("return g()", "g = remembered(lambda: VALUE)"),
    "a decorated helper": (
        "with g() as n: return n",
        "@contextlib.contextmanager\ndef g(): yield VALUE",
    ),
    "a module": ("return helper.g()", "import helper"),
    "a module's function": ("return g()", "from helper import g"),
    "a module as a value": ("return getattr(helper, 'g')()", "import helper"),
    "an import inside": ("import helper; return helper.g()", ""),
    "a name imported inside": ("from helper import g; return g()", ""),
    "a table": ("return pd.read_csv('n.csv').n[0]", ""),
    "a table in NumPy": ("return np.loadtxt('n.csv', skiprows=1)", ""),
    "a file read on import": ("from deeper import READ; return READ", ""),
}


@pytest.mark.parametrize("case", REACHED)
def test_an_edit_to_what_it_reaches_gives_the_new_result_and_no_other_edit_runs_it(case):
    body, before = REACHED[case]
    for value in (1, 2):
        Path("n.csv").write_text(f"n\n{value}\n")
        Path("deeper.py").write_text(f"N = {value}\nREAD = int(open('n.csv').read()[2:])")
        Path("helper.py").write_text("import deeper\ndef g(): return deeper.N")
        for unrelated in ("", "# Prose.\n\nother = lambda: 3\n"):
            texts = (text.replace("VALUE", str(value)) for text in (body, unrelated + before))
            assert in_a_cell(*texts)() == value
            assert runs() == value


@pytest.mark.parametrize("helper", ["", "functools.cache", "remembered"])
def test_a_file_counts_even_if_a_helper_had_read_it_before(helper):
    f = in_a_cell("return g(x)", f"g = {helper}(lambda p: pathlib.Path(p).read_text())")
    for text in ("a", "b"):
        Path("file").write_text(text)
        os.utime("file", (0, 0))
        f.__wrapped__.__globals__["g"]("file")
        assert f("file") == f(x="file") == text
    assert runs() == 2


def test_a_name_means_the_file_of_the_present_folder(folder, monkeypatch):
    f = in_a_cell("return pathlib.Path('file').read_text()")
    for name in ("es", "en"):
        (folder / name).mkdir()
        monkeypatch.chdir(folder / name)
        Path("file").write_text(name)
        assert f() == name


def test_a_file_that_appears_or_that_it_wrote_is_noticed():
    f = in_a_cell("with contextlib.suppress(OSError): return pathlib.Path('file').read_text()")
    assert f() is None
    write = in_a_cell("pathlib.Path('file').write_text('a')")
    for _ in range(2):
        write()
        assert f() == "a"
        Path("file").unlink()


def test_a_file_saved_during_the_run_is_read_again():
    Path("file").write_text("1")
    f = in_a_cell("p = pathlib.Path('file'); n = int(p.read_text()); p.write_text('2'); return n")
    assert [f(), f()] == [1, 2]


def test_the_books_tables_may_be_read_inside(monkeypatch, tmp_path):
    f = in_a_cell("return data.students().age.sum()")
    for setting in (os.environ["PYFIGS_STUDENTS"], "simulated"):
        monkeypatch.setenv("PYFIGS_STUDENTS", setting)
        expected, first, before = f.__wrapped__(), f(), runs()
        assert f() == first == expected
        assert runs() == before


@pytest.mark.parametrize(
    "body",
    [
        "return os.environ.get('A')",
        "from os import getenv; return getenv('A')",
        "return pathlib.Path('a').exists()",
        "return list(pathlib.Path().glob('*.csv'))",
        "return time.time()",
        "return np.random.rand()",
        "return pd.Series(range(9)).sample(1)",
        "return np.random.default_rng().random()",
        "return x.random()",
        "return eval('1')",
        "import subprocess",
        "import lxml.etree",
        "sqlite3.connect('db').close()",
        "return lambda: 1",
    ],
)
def test_what_cannot_be_checked_later_is_computed_each_time(body):
    for _ in range(2):
        in_a_cell(body)(np.random.default_rng(0))
    assert runs() == 2


def test_an_argument_that_cannot_be_pickled_is_no_obstacle():
    with closing(sqlite3.connect(":memory:")) as database:
        assert in_a_cell("return x.execute('select 7').fetchone()")(database) == (7,)


def test_a_librarys_new_version_counts_and_a_new_library_does_not(monkeypatch):
    f = in_a_cell("return 1")
    for names, expected in (({"a-1"}, 1), ({"a-1", "b-1"}, 1), ({"a-2", "b-1"}, 2)):
        monkeypatch.setattr(slow, "installed", lambda names=names: names)
        assert (f(), runs()) == (1, expected)
    assert f"numpy-{np.__version__}" in libraries.library_versions()


def test_a_damaged_or_unwritable_cache_costs_only_time(folder):
    f = in_a_cell("return 7")
    f()
    for entry in slow.results_folder().iterdir():
        entry.write_bytes(entry.read_bytes()[:-3])
    assert (f(), f(), runs()) == (7, 7, 2)
    slow.results_folder().rename(folder / "moved")
    slow.results_folder().touch()
    assert f() == 7


def test_two_notebooks_at_once_compute_it_once(folder):
    before = "import pyfigs.slow\npyfigs.slow.user_cache_path = lambda _: pathlib.Path.cwd() / 'c'"
    script = source("time.sleep(0.2); return 'a' in {'a', 'b', 'c', 'd'}", before) + "assert f()"
    command = [sys.executable, "-m", "IPython", "--HistoryManager.enabled=False", "-c", script]
    environments = ({"PYTHONHASHSEED": n, "IPYTHONDIR": str(folder / n)} for n in "12")
    processes = [subprocess.Popen(command, env=os.environ | each) for each in environments]
    assert [process.wait() for process in processes] == [0, 0]
    assert runs() == 1


def test_each_slow_function_of_the_book_can_be_remembered():
    names = (f"{analysis.__name__}.{m.name}" for m in pkgutil.iter_modules(analysis.__path__))
    values = (value for name in names for value in vars(importlib.import_module(name)).values())
    wrappers = {v for v in values if getattr(v, "__globals__", None) is vars(slow)}
    wrappers.remove(slow.remembered)
    assert len({Fingerprint(wrapper).digest for wrapper in wrappers}) == len(wrappers) >= 9


@pytest.mark.parametrize("seed", range(5))
def test_over_any_edits_it_runs_once_for_each_state_of_what_it_reaches(seed):
    draw, state, met = random.Random(seed), dict.fromkeys("abcxu", 0), set()
    for _ in range(20):
        state[draw.choice("abcxu")] = draw.randrange(2)
        a, b, c, x, unrelated = state.values()
        Path("helper.py").write_text(f"def u(): return {unrelated}\ndef g(n={a}): return n, {b}")
        assert in_a_cell("return *helper.g(), c, x", f"import helper\nc = {c}")(x) == (a, b, c, x)
        met.add((a, b, c, x))
        assert runs() == len(met)


def test_scratch_files_tie_a_result_to_no_folder(folder, monkeypatch):
    body = "TemporaryFile(dir=scratch).close(); NamedTemporaryFile(dir=scratch).close(); return 1"
    (scratch := folder / "scratch").mkdir()
    before = f"from tempfile import *\nscratch = {str(scratch)!r}"
    assert in_a_cell(body, before)() == 1
    (scratch / "other").touch()
    (folder / "elsewhere").mkdir()
    monkeypatch.chdir(folder / "elsewhere")
    assert in_a_cell(body, before)() == 1
    assert not Path("runs.log").exists()
