"""However a cell comes by a file or a variable, a change to it reaches the page."""

import sqlite3
import threading
import time
from contextlib import closing

import pytest
from executing_book import ALL_PAGES, EN, ES, HOME_EN, HOME_ES
from small_book import write

from coursebook.problems import BookError

START = "import ctypes, glob, os, sqlite3, subprocess, sys, time\nfrom pathlib import Path\n"
# Put together, so that the code never spells out the name.
NAME = "'../../da' + 'ta/n' + chr(46) + 'txt'"
C_LIBRARY = f"""\
c = ctypes.cdll.msvcrt if os.name == 'nt' else ctypes.CDLL(None)
buffer = ctypes.create_string_buffer(9)
c['_read' if os.name == 'nt' else 'read'](
    c['_open' if os.name == 'nt' else 'open'](({NAME}).encode(), 0), buffer, 8)
print(buffer.value.decode())"""
CHILD = (
    "print(subprocess.run([sys.executable, '-c', 'import sys; print(open(sys.argv[1]).read())',"
    " {}], capture_output=True, text=True).stdout)"
)


def text_file(root, n):
    write(root, "data/n.txt", str(n))


def text_of_that_size(root, n):
    write(root, "data/n.txt", "x" * n)


def that_many_files(root, n):
    write(root, f"data/deep/{n}.csv", "")


def database(root, n):
    (root / "data").mkdir(exist_ok=True)
    with closing(sqlite3.connect(root / "data/n.db")) as connection:
        connection.execute(f"pragma user_version = {n}")


def helper_of_a_helper(root, n):
    write(root, "chapters/es/outer.py", "from inner import N\n")
    write(root, "chapters/es/inner.py", f"N = {n}\n")


def file_outside_the_book(root, n):
    write(root.parent, "n.txt", str(n))


READERS = {
    "open": (text_file, f"print(open({NAME}).read())"),
    "a C library": (text_file, C_LIBRARY),
    "a child process": (text_file, CHILD.format(NAME)),
    "size": (text_of_that_size, f"print(os.path.getsize({NAME}))"),
    "glob": (that_many_files, "print(len(glob.glob('../../data/**/*.csv', recursive=True)))"),
    "exists": (that_many_files, "print(1 + os.path.exists(f'../../data/deep/{1 + 1}.csv'))"),
    "is_file": (that_many_files, "print(1 + Path(f'../../data/deep/{1 + 1}.csv').is_file())"),
    "sqlite": (
        database,
        "print(*sqlite3.connect('../../data/n' + '.db').execute('pragma user_version').fetchone())",
    ),
    "import": (helper_of_a_helper, "import outer\nprint(outer.N)"),
    "outside": (
        file_outside_the_book,
        "print(Path.cwd().parents[2].joinpath('n.txt').read_text())",
    ),
}


@pytest.mark.parametrize("way", READERS)
def test_a_changed_file_gives_the_new_value_and_changed_prose_executes_nothing(pages, way):
    save, code = READERS[way]
    pages.write(ES, START + code)
    save(pages.root, 1)
    assert pages.execute()[ES] == "1"
    for path in ALL_PAGES:
        pages.write(path, *[START + code] * (path == ES), prose="Otro texto.")
    pages.execute()
    assert pages.ran == []
    save(pages.root, 2)
    assert pages.execute()[ES] == "2"


def test_a_variable_is_followed_by_the_pages_that_read_it_alone(pages, monkeypatch):
    pages.write(ES, "import os\nprint(os.environ.get('COHORT'))")
    pages.write(EN, "print(1)")
    assert pages.execute()[ES] == "None"
    monkeypatch.setenv("COHORT", "secret-2027")
    assert pages.execute()[ES] == "secret-2027"
    assert pages.ran == [ES]


def test_a_page_of_the_usual_libraries_is_not_run_for_a_file_that_it_never_read(pages):
    pages.write(
        ES,
        "import pyfigs.figures, sklearn.decomposition, statsmodels.api\n"
        "import matplotlib.pyplot as plt\nplt.plot([1, 2]);",
    )
    pages.execute()
    text_file(pages.root, 1)
    pages.execute()
    assert pages.ran == []


def test_a_chapter_that_a_child_process_reads_is_followed(pages):
    pages.write(ES, START + CHILD.format("'ind' + 'ex.q' + 'md'"))
    pages.execute()
    pages.write(HOME_ES, prose="Recién escrito.")
    assert "Recién escrito." in pages.execute()[ES]


@pytest.mark.parametrize("way", ["open", "a C library", "a child process"])
def test_a_file_saved_while_its_reader_runs_is_read_again(pages, tmp_path, way):
    read = tmp_path / "read"
    pause = f"os.makedirs({str(read)!r}, exist_ok=True)\ntime.sleep(1)"

    def save():
        while not read.exists():
            time.sleep(0.01)
        text_file(pages.root, 2)

    text_file(pages.root, 1)
    pages.write(ES, START + READERS[way][1], pause)
    saving = threading.Thread(target=save, daemon=True)
    saving.start()
    pages.execute()
    saving.join()
    assert pages.execute()[ES] == "2"


def writer(value, child=False):
    code = f"open('../shared.txt', 'w').write('{value}')"
    return START + (f"subprocess.run([sys.executable, '-c', {code!r}]);" if child else code + ";")


READER = START + "print(Path('../shared.txt').read_text())"


@pytest.mark.parametrize("child", [False, True])
def test_a_page_gets_what_an_earlier_page_writes(pages, child):
    pages.write(ES, READER)
    for value in ("1", "2"):
        pages.write(HOME_ES, "import time\ntime.sleep(0.3)", writer(value, child))
        assert pages.execute()[ES] == value
    (pages.root / "chapters/shared.txt").unlink()
    assert pages.execute()[ES] == "2"
    pages.execute()
    assert pages.ran == []


def test_each_language_reads_what_its_own_earlier_page_wrote_to_one_file(pages):
    pages.write(HOME_ES, writer("es"))
    pages.write(HOME_EN, writer("en"))
    for edit in ("", "# once", "# twice"):
        pages.write(ES, READER + edit)
        pages.write(EN, READER)
        printed = pages.execute()
        assert (printed[ES], printed[EN]) == ("es", "en")
    pages.execute()
    assert pages.ran == []


def test_pages_that_never_agree_are_refused_with_the_files_name(pages):
    write(pages.root, "chapters/shared.txt", "0")
    pages.write(HOME_ES, READER, "Path('../other.txt').write_text(str(time.time()));")
    pages.write(ES, START + "Path('../shared.txt').write_text(Path('../other.txt').read_text());")
    with pytest.raises(BookError, match=r"changes each time the book is run: “chapters/shared.txt"):
        pages.execute()
