import os
import signal
import time
import zipfile

import psutil
import pytest
from running_book import build, cell, run, site_of, start, text_of
from small_book import EN, ES, append, replace, write

WAITING = """\
import time
Path(f"../started-{language}").write_text(str(os.getpid()))
while not Path("../go").exists():
    time.sleep(0.05)"""


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def held_build(book):
    """A build stopped inside a cell of each language, until the file `go` appears."""
    append(book, cell(WAITING) + "\n\nNuevo.")
    process = start("build", "--html", book)
    marks = [book / f"chapters/started-{language}" for language in ("es", "en")]
    wait_until(lambda: all(mark.exists() and mark.read_text() for mark in marks))
    return process, [psutil.Process(int(mark.read_text())) for mark in marks]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_after_a_signal_the_site_is_whole_and_the_next_build_works(book, name):
    before = site_of(book)
    process, kernels = held_build(book)
    os.killpg(process.pid, getattr(signal, name))
    printed, _ = process.communicate(timeout=120)
    assert process.returncode != 0
    assert "Traceback" not in printed
    assert "executed" not in printed
    assert site_of(book) == before
    wait_until(lambda: all(map(has_ended, kernels)))
    write(book, "chapters/go", "")
    build(book)
    assert "Nuevo." in text_of(book)


def test_a_site_that_an_earlier_release_set_aside_when_killed_comes_back(book):
    before = site_of(book)
    (book / ".coursebook/site").mkdir(exist_ok=True)
    (book / "_site").rename(book / ".coursebook/site/previous")
    append(book, cell("1 / 0"))
    build(book, status=1)
    assert site_of(book) == before


def test_a_second_build_waits_for_the_first(book):
    first, _ = held_build(book)
    second = start("build", "--html", book)
    assert "Waiting" in second.stdout.readline()
    for path in (ES, EN):
        replace(book, path, "Nuevo.", "Más nuevo.")
    write(book, "chapters/go", "")
    for process in (first, second):
        printed, _ = process.communicate(timeout=120)
        assert process.returncode == 0, printed
    assert all("Más nuevo." in text_of(book, f"{language}/one.html") for language in ("es", "en"))


def test_a_site_folder_that_is_not_ours_is_left_alone(book):
    (book / "_site/.coursebook.json").unlink()
    before = site_of(book)
    assert "coursebook did not make it" in build(book, status=1)
    assert site_of(book) == before


def test_a_build_deletes_only_what_it_made(book):
    write(book, "_site/CNAME", "example.org")
    write(book, "_site/es/downloads/mine.txt", "Mine.")
    (book / "_site/.git/refs").mkdir(parents=True)
    for language in ("es", "en"):
        (book / f"chapters/{language}/one.qmd").rename(book / f"chapters/{language}/uno.qmd")
        replace(book, f"_quarto-{language}.yml", "one.qmd", "uno.qmd")
    run("build", book)
    assert {"CNAME", "es/uno.html"} <= set(site_of(book))
    assert "es/one.html" not in site_of(book)
    assert (book / "_site/.git/refs").is_dir()
    with zipfile.ZipFile(book / "_site/es/downloads/offline.zip") as bundle:
        zipped = set(bundle.namelist())
    assert "es/uno.html" in zipped
    assert not zipped & {"CNAME", "es/downloads/mine.txt"}
