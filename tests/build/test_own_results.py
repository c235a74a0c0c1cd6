"""A page's results depend on its own code, whatever ran before it and in whichever language."""

import pytest
from executing_book import ALL_PAGES, ES, HOME_ES

from coursebook.execute import starter

# What one page does, what another then asks, and what a new Python answers.
MEDDLING = [
    ("left_over = 1", "'left_over' in globals()", "False"),
    ("supplier.COLUMNS.remove('age')", "supplier.COLUMNS", "['age', 'grade']"),
    ("string.digits = 'x'", "string.digits", "0123456789"),
    ("os.environ['LEFT_OVER'] = '1'", "os.getenv('LEFT_OVER')", "None"),
    ("os.chdir('..')", "os.path.exists('one.qmd')", "True"),
    ("np.set_printoptions(precision=1)", "np.array([0.125])", "[0.125]"),
    ("np.seterr(over='raise')", "np.geterr()['over']", "warn"),
    ("np.random.seed(5)", "round(np.random.rand(), 4)", "0.5488"),
    ("decimal.getcontext().prec = 2", "decimal.getcontext().prec", "28"),
    ("%precision 1", "get_ipython().display_formatter.format(0.125)[0]['text/plain']", "0.125"),
    (
        "warnings.simplefilter('ignore')",
        "('ignore', None, Warning, None, 0) in warnings.filters",
        "False",
    ),
    ("builtins.left_over = 1", "hasattr(builtins, 'left_over')", "False"),
]
IMPORTS = "import builtins, decimal, os, string, warnings\nimport numpy as np\nimport supplier\n"


@pytest.fixture(params=["forked", "started ahead"])
def kernels(request, monkeypatch):
    if request.param == "started ahead":
        monkeypatch.setattr(starter, "FORKS", False)


@pytest.mark.usefixtures("kernels")
def test_a_page_inherits_nothing_from_the_one_before(pages):
    asking = IMPORTS + "\n".join(f"print({question})" for _, question, _ in MEDDLING)
    for path in ALL_PAGES:
        pages.write(path, asking, "\n".join(deed for deed, _, _ in MEDDLING))
    printed = pages.execute()
    assert [printed[path].splitlines() for path in ALL_PAGES] == [
        [answer for _, _, answer in MEDDLING]
    ] * len(ALL_PAGES)


def test_random_numbers_are_the_same_in_both_languages_and_every_build(pages):
    code = (
        "import random, numpy as np\nrng = np.random.default_rng\n"
        "print(random.random(), np.random.rand(), rng().random(), rng().random(), *set('abcdef'))"
    )
    for path in ALL_PAGES:
        pages.write(path, code)
    [first] = set(pages.execute().values())
    assert len(set(first.split())) == 10
    pages.write(ES, code + "  # a comment")
    assert set(pages.execute().values()) == {first}
    assert pages.ran == [ES]


def test_a_seed_that_the_page_gives_is_the_one_used(pages):
    pages.write(HOME_ES, "import numpy as np\nprint(np.random.default_rng(42).integers(100))")
    assert pages.execute()[HOME_ES] == "8"


def test_printing_is_one_output_however_it_is_timed(pages):
    pages.write(ES, "import time\nprint('a', flush=True)\ntime.sleep(0.05)\nprint('b')")
    pages.execute()
    assert pages.outputs[ES] == [[{"stdout": "a\nb\n"}]]


def test_kernels_are_driven_with_no_event_loop_for_pyzmq_to_warn_about_on_windows(
    pages, monkeypatch
):
    monkeypatch.delattr("asyncio.BaseEventLoop.run_forever")
    pages.write(ES, "print(6 * 7)")
    assert pages.execute() == {ES: "42"}


def test_the_terminals_size_is_no_part_of_a_result(pages, monkeypatch):
    monkeypatch.setenv("COLUMNS", "31")
    pages.write(ES, "import shutil; print(shutil.get_terminal_size().columns)")
    assert pages.execute() == {ES: "80"}
