"""Each page of the real book, and of the markup's cases, says what stock Quarto's says."""

import difflib
import warnings

import pytest
from conformance.cases_book import write_cases_book
from conformance.intended_differences import evened_out
from conformance.main_content import ASPECTS
from conformance.markers import LANGUAGES
from real_book import copy_sources
from running_book import run, start

pytestmark = pytest.mark.slow


def rendered_by_quarto(root, language):
    process = start("quarto", "render", root, "--profile", language, "--to", "html")
    printed, _ = process.communicate(timeout=600)
    assert process.returncode == 0, printed
    # Quarto can print one and still render every page right. The pages are what is judged.
    if "Traceback" in printed:
        warnings.warn(printed[printed.index("Traceback") :][:3000], stacklevel=1)
    return evened_out(root / "_book/chapters" / language)


def disagreements(theirs, ours, aspect):
    found = []
    for stem in theirs:
        versions = (ASPECTS[aspect](book[stem]) for book in (theirs, ours))
        found += difflib.unified_diff(*versions, f"Quarto's {stem}", "ours", n=0, lineterm="")
    return "\n".join(found)


def assert_agree(theirs, ours, aspect):
    assert set(theirs) == set(ours)
    assert any(ASPECTS[aspect](page) for page in theirs.values()), f"no {aspect} were found"
    if found := disagreements(theirs, ours, aspect):
        pytest.fail(found, pytrace=False)


@pytest.fixture(scope="module", params=LANGUAGES)
def language(request):
    return request.param


@pytest.fixture(scope="module")
def real_book(language, site, tmp_path_factory):
    root = copy_sources(tmp_path_factory.mktemp("stock-book"))
    return rendered_by_quarto(root, language), evened_out(site / language)


@pytest.fixture(scope="module")
def cases_site(tmp_path_factory):
    root = write_cases_book(tmp_path_factory.mktemp("cases"))
    run("build", "--html", root)
    return root / "_site"


@pytest.fixture(scope="module")
def cases(language, cases_site, tmp_path_factory):
    root = write_cases_book(tmp_path_factory.mktemp("stock-cases"))
    return rendered_by_quarto(root, language), evened_out(cases_site / language)


@pytest.mark.parametrize("aspect", ASPECTS)
def test_every_page_of_the_book_agrees_with_stock_quarto(real_book, aspect):
    assert_agree(*real_book, aspect)


@pytest.mark.parametrize("aspect", ASPECTS)
def test_every_case_of_the_markup_agrees_with_stock_quarto(cases, aspect):
    assert_agree(*cases, aspect)
