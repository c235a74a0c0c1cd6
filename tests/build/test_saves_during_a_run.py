"""As in the preview: the executor is started again while its pages still run."""

import time

import psutil
import pytest
from executing_book import ES, HOME_ES

from coursebook.execute import Executor
from coursebook.execute.supplies import supplies_for
from coursebook.pipeline import sources_of
from coursebook.project.book import load_book

ENDLESS = """\
import os, subprocess, sys
child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'])
with open('../pids', 'a') as file: print(os.getpid(), child.pid, file=file)
child.wait()"""


@pytest.fixture
def stuck(pages):
    """An executor whose second page never ends, a way to tell it of a save, and the processes."""
    pages.ran, noted = [], pages.root / "chapters/pids"
    pages.write(ES, ENDLESS)
    with Executor(pages) as executor:

        def saved():
            book = load_book(pages.root)
            executor.start(book, supplies_for(book), sources_of(book))

        saved()
        while not (noted.exists() and noted.read_text()):
            assert not executor.wait(0.02)
        yield executor, saved, [psutil.Process(int(pid)) for pid in noted.read_text().split()]


def test_a_save_of_its_code_ends_the_run_and_all_that_it_started(pages, stuck):
    executor, saved, processes = stuck
    pages.write(ES, "print(1)")
    saved()
    assert executor.wait(120)
    assert len(executor.results()) == 4
    assert all(not each.is_running() or each.status() == psutil.STATUS_ZOMBIE for each in processes)


def test_other_saves_leave_it_running_and_it_is_named_at_its_new_line(pages, stuck):
    executor, saved, processes = stuck
    pages.write(ES, ENDLESS, prose="Uno.\n\nDos.")
    pages.write(HOME_ES, "print(1)")
    saved()
    while pages.ran != [HOME_ES]:
        time.sleep(0.02)
        assert not executor.wait(0)
    assert [str(notice.place) for notice in executor.slow_cells(0)] == [f"{ES}:7"]
    assert all(each.is_running() for each in processes)
    assert executor.wrote(pages.root / "chapters/pids")
    assert not executor.wrote(pages.root / ES)
