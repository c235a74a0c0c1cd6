"""In random chapters, all that is written reaches every output, and only its own audience."""

import re
from collections import Counter

import pytest
from conformance import outputs
from conformance.markers import LANGUAGES
from conformance.random_book import random_book, write_files
from running_book import run

from coursebook.runtime.store import tree_bytes

SEEDS = {"few": range(2), "many": range(2, 15)}
NUMBERED = {"fig": "figur[ae]", "tbl": "tabl[ae]"}
KEYS, HANDOUTS = ("{stem}-key.pdf", "book-key.pdf"), ("{stem}.pdf", "book.pdf")
NOTEBOOKS = {"lesson.ipynb": "python", "lesson-r.ipynb": "r"}
PAGE = "{stem}.html"
EVERY_OUTPUT = (PAGE, *KEYS, *HANDOUTS, *NOTEBOOKS)


class BuiltBook:
    def __init__(self, ledger, site):
        self.ledger, self.site = ledger, site
        self.markers = [(language, marker) for marker in ledger.markers for language in LANGUAGES]

    def read(self, output, language, stem):
        name = output.format(stem=stem)
        if output == PAGE:
            return outputs.page(self.site / language / name)
        path = self.site / language / "downloads" / name
        return outputs.notebook(path) if output in NOTEBOOKS else outputs.pdf(path)

    def due_in(self, output):
        """Each marker that belongs in that output, with what the output holds."""
        for language, marker in self.markers:
            if belongs(marker.spot, language, output):
                yield marker, self.read(output, language, marker.spot.stem)

    def answers(self):
        return [
            (language, marker)
            for language, marker in self.markers
            if marker.spot.is_answer and not marker.spot.is_hidden
        ]


def format_of(output):
    return output.rpartition(".")[2]


def carries_tab(output, tab):
    return output == PAGE or tab in ("", NOTEBOOKS.get(output, "python"))


def belongs(spot, language, output):
    return (
        spot.shows_in(language, format_of(output))
        and carries_tab(output, spot.tab)
        and not (spot.is_answer and output in HANDOUTS)
        and not (spot.student_runs_it and output in NOTEBOOKS)
    )


def assert_none(what, verdicts):
    """Takes (marker, is at fault) pairs, and names the constructs at fault."""
    verdicts = list(verdicts)
    assert verdicts, "the chapters have nothing of this kind"
    faults = sorted({marker for marker, at_fault in verdicts if at_fault}, key=str)
    kinds = Counter(" > ".join(marker.spot.within[-2:]) for marker in faults)
    summary = "".join(f"\n  {count} × {kind}" for kind, count in kinds.most_common())
    shortest = sorted(map(str, faults), key=len)[:12]
    if faults:
        pytest.fail(f"{what}:{summary}\nsuch as\n  " + "\n  ".join(shortest), pytrace=False)


@pytest.fixture(scope="module", params=["few", pytest.param("many", marks=pytest.mark.slow)])
def book(request, tmp_path_factory):
    ledger = random_book(SEEDS[request.param])
    root = write_files(tmp_path_factory.mktemp(request.param), ledger.files)
    run("build", root)
    return BuiltBook(ledger, root / "_site")


@pytest.fixture(scope="module")
def published(book):
    """The markers in each file of the site."""
    return {
        name: markers
        for path in book.site.rglob("*")
        if path.is_file()
        for name, markers in outputs.markers_by_file(
            path.relative_to(book.site).as_posix(), path.read_bytes()
        )
    }


@pytest.mark.parametrize("output", EVERY_OUTPUT)
def test_every_word_number_and_picture_reaches_each_output_that_it_is_meant_for(book, output):
    verdicts = ((marker, marker.value not in held.markers) for marker, held in book.due_in(output))
    assert_none(f"missing from {output}", verdicts)


@pytest.mark.parametrize("output", [PAGE, KEYS[0], "lesson.ipynb"])
def test_a_title_or_cell_that_looks_like_a_list_stays_as_typed(book, output):
    verdicts = (
        (marker, marker.before.replace(" ", "").lower() + marker.value not in held.text)
        for marker, held in book.due_in(output)
        if marker.before and marker.value in held.markers
    )
    assert_none(f"not as typed in {output}", verdicts)


@pytest.mark.parametrize("output", [KEYS[0], "lesson.ipynb"])
@pytest.mark.parametrize(("kind", "second"), [("lettered list", "b"), ("roman list", "ii")])
def test_a_list_keeps_its_letters(book, output, kind, second):
    # A notebook may instead write the list in HTML.
    label = rf"(?:{second}[.)]\**(?:&nbsp;)*|<li>(?:<p>)?)"
    verdicts = (
        (marker, not re.search(label + marker.value, held.text))
        for marker, held in book.due_in(output)
        if marker.spot.within[-2:] == (kind, "second item")
    )
    assert_none(f"without its letter in {output}", verdicts)


@pytest.mark.parametrize("output", [*KEYS, *NOTEBOOKS])
def test_print_and_each_notebook_carry_one_of_a_pair_of_python_and_r_tabs(book, output):
    verdicts = (
        (marker, marker.value in book.read(output, language, marker.spot.stem).markers)
        for language, marker in book.markers
        if not carries_tab(output, marker.spot.tab)
    )
    assert_none(f"the other language's code is in {output}", verdicts)


@pytest.mark.parametrize("output", EVERY_OUTPUT)
def test_conditional_content_stays_out_of_other_formats_and_languages(book, output):
    verdicts = (
        (marker, marker.value in book.read(output, language, marker.spot.stem).markers)
        for language, marker in book.markers
        if not marker.spot.is_hidden and not marker.spot.shows_in(language, format_of(output))
    )
    assert_none(f"not meant for {output}", verdicts)


@pytest.mark.parametrize(
    "file",
    [
        *(f"downloads/{name}" for name in (*HANDOUTS, "references.pdf")),
        *("search.js", "terms.js", "references.html", "index.html", "glossary.html"),
    ],
)
def test_nothing_of_an_answer_is_in_a_students_pdf_an_index_or_another_page(book, published, file):
    verdicts = (
        (marker, marker.value in published[f"{language}/{file.format(stem=marker.spot.stem)}"])
        for language, marker in book.answers()
    )
    assert_none(f"given away in {file}", verdicts)


def test_nothing_of_an_answer_is_on_its_page_outside_a_closed_fold(book):
    def in_view(language, stem):
        return outputs.page_outside_folds(book.site / language / f"{stem}.html").markers

    verdicts = (
        (marker, marker.value in in_view(language, marker.spot.stem))
        for language, marker in book.answers()
    )
    assert_none("in view on the page", verdicts)


@pytest.mark.parametrize("is_comment", [True, False], ids=["comments", "hidden content"])
def test_nothing_hidden_is_in_any_file_of_the_site(book, published, is_comment):
    hidden = [
        marker
        for marker in book.ledger.markers
        if marker.spot.is_hidden and ("comment" in marker.spot.within) == is_comment
    ]
    values = {marker.value for marker in hidden}
    files = sorted((name for name, held in published.items() if held & values), key=len)
    everywhere = set().union(*published.values())
    verdicts = ((marker, marker.value in everywhere) for marker in hidden)
    assert_none(f"published in {len(files)} files ({', '.join(files[:6])})", verdicts)


def test_the_search_for_hidden_content_would_find_any_marker_in_the_zip(book, published):
    zipped = set().union(*(held for name, held in published.items() if ".zip/" in name))
    verdicts = ((marker, marker.value not in zipped) for marker, _ in book.due_in(PAGE))
    assert_none("missing from offline.zip", verdicts)


@pytest.mark.parametrize("kind", NUMBERED)
@pytest.mark.parametrize("language", LANGUAGES)
def test_hidden_content_takes_no_number(book, language, kind):
    shown = Counter(
        spot.stem
        for each, spot in book.ledger.numbered
        if each == kind and spot.shows_in(language, "html")
    )
    for stem, count in shown.items():
        numbers = captions(book.read(PAGE, language, stem), kind).values()
        places = sorted(int(number.partition(".")[2]) for number in numbers)
        assert places == list(range(1, count + 1)), f"{kind} in {stem}"


@pytest.mark.parametrize("kind", NUMBERED)
@pytest.mark.parametrize("output", [*KEYS, "lesson.ipynb"])
def test_a_caption_has_the_same_number_as_on_the_page(book, output, kind):
    for stem in {spot.stem for _, spot in book.ledger.numbered}:
        online = captions(book.read(PAGE, "es", stem), kind)
        elsewhere = captions(book.read(output, "es", stem), kind)
        assert online
        assert {caption: elsewhere.get(caption) for caption in online} == online


def captions(held, kind):
    """The number before each caption's marker."""
    found = re.findall(rf"{NUMBERED[kind]}(?:&nbsp;)?(\d+\.\d+)[.:*]*(zq\d+k)", held.text)
    return {marker: number for number, marker in found}


@pytest.mark.slow
def test_with_answers_false_none_of_them_is_anywhere_in_the_site(tmp_path):
    ledger = random_book(range(15, 19))
    for path in [each for each in ledger.files if re.fullmatch(r"chapters/es/seed\d+.qmd", each)]:
        ledger.files[path] = "---\nanswers: false\n---\n\n" + ledger.files[path]
    run("build", write_files(tmp_path, ledger.files))
    found = {
        folder: {
            marker
            for file in tree_bytes(tmp_path / folder).items()
            for _, markers in outputs.markers_by_file(*file)
            for marker in markers
        }
        for folder in ("_site", "_instructor")
    }
    answers = [marker for _, marker in BuiltBook(ledger, None).answers()]
    assert_none("published", ((each, each.value in found["_site"]) for each in answers))
    assert_none("lost", ((each, each.value not in found["_instructor"]) for each in answers))
