"""Fixtures that the whole suite shares. No test reaches an outside host."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from filelock import FileLock

from pyfigs import data
from pyfigs.data.download import cached_table

ROOT = Path(__file__).parent.parent
PYTHON_CELL = re.compile(r"^```\{python\}\n(.*?)^```", re.DOTALL | re.MULTILINE)
# Started first, so that no process is left working alone at the end.
LONGEST = (
    "test_lesson",
    "test_never_stale",
    "test_every_page",
    "test_preview",
    "test_lab_behaviour",
)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")


def pytest_configure():
    # Left unset, the variable would let pyfigs, here or in a subprocess, try UCI.
    if not os.environ.get("PYFIGS_STUDENTS"):
        os.environ["PYFIGS_STUDENTS"] = str(cached_table() or "simulated")
    # The processes fill the cores between them.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: (*LONGEST, item.path.stem).index(item.path.stem))


def fail_if_skipped(report, config):
    if report.skipped and not hasattr(report, "wasxfail") and config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"{report.longrepr[2]} (--no-skips makes this a failure)"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return fail_if_skipped((yield), collector.config)


@pytest.fixture(scope="session")
def real_students():
    if data.is_simulated():
        pytest.skip("needs the real students table: set PYFIGS_STUDENTS to its path")
    return data.students()


@pytest.fixture(scope="session")
def simulated_students():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYFIGS_STUDENTS", "simulated")
        return data.students()


@pytest.fixture(scope="session", params=["real", "simulated"])
def students(request):
    return request.getfixturevalue(f"{request.param}_students")


@pytest.fixture(scope="session")
def reference():
    """What `r-values.R` prints for the book's tables."""
    return json.loads((ROOT / "tests/reference/r-values.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="session")
def rscript():
    return shutil.which("Rscript") or pytest.skip("needs R: Rscript is not on the PATH")


@pytest.fixture(scope="session")
def need_r_packages(rscript):
    def need(*packages):
        for package in packages:
            probe = [rscript, "-e", f"quit(status = system.file(package = '{package}') == '')"]
            if subprocess.run(probe, check=False).returncode:
                pytest.skip(f"needs the R package {package}")

    return need


@pytest.fixture(scope="session")
def run_cells():
    """Runs the Python of some files of chapters/_cells in turn, and gives their namespace."""

    def run(*names):
        import matplotlib

        matplotlib.use("agg")
        namespace = {"DATA": data.folder().as_posix() + "/"}
        for name in names:
            path = ROOT / "chapters/_cells" / f"{name}.qmd"
            for code in PYTHON_CELL.findall(path.read_text(encoding="utf-8")):
                exec(compile(code, path.name, "exec"), namespace)
        return namespace

    return run


@pytest.fixture(scope="session")
def made_once(tmp_path_factory):
    """`made_once(name, make)` is a folder that `make` fills, once for all the run's processes."""
    own = tmp_path_factory.getbasetemp()
    common = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own

    def made(name, make):
        folder, done = common / name, common / f"{name}.done"
        with FileLock(common / f"{name}.lock"):
            if not done.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                make(folder)
                done.touch()
        return folder

    return made


@pytest.fixture(scope="session")
def specimen_site(made_once):
    """The pages of the small book in specimen.py."""
    from specimen import build_specimen

    return made_once("specimen", build_specimen) / "_site"


@pytest.fixture(scope="session")
def site(made_once):
    """The whole real book. It is built in a copy, so that the checkout's `_site` is left alone."""
    if built := os.environ.get("COURSEBOOK_TEST_SITE"):
        return Path(built).resolve()
    from real_book import build_copy

    return made_once("real-book", build_copy) / "_site"


@pytest.fixture(scope="session")
def ordinary_site(made_once):
    from ordinary_book import build_ordinary_book

    return made_once("ordinary", build_ordinary_book) / "_site"
