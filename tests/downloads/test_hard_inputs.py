import hard_book as hard
import pymupdf
import pytest
from printed import letters, printed, text_of, unspaced
from running_book import run
from small_book import append, write_small_book


@pytest.fixture(scope="module")
def letter_site(tmp_path_factory):
    root = tmp_path_factory.mktemp("letter")
    return hard.build_hard_book(root, hard.PAGES, {"paper": "letter", "handout-code": "r"})


@pytest.fixture(scope="module")
def a4_site(tmp_path_factory):
    return hard.build_hard_book(tmp_path_factory.mktemp("a4"), {}, {})


@pytest.fixture
def pdf(letter_site):
    return lambda name: printed(letter_site / "es/downloads" / f"{name}.pdf")


def missing(texts, pdf):
    return [text for text in texts if unspaced(text) not in pdf.text]


def test_an_answer_of_several_pages_is_whole_in_the_key_only(pdf):
    assert missing(hard.STEPS, pdf("long-key")) == []
    assert pdf("long-key").sheet_with(hard.STEPS[-1]).number >= 3
    assert missing(hard.STEPS, pdf("long")) == hard.STEPS


def test_a_long_callout_and_a_long_table_are_whole(pdf):
    assert missing([*hard.ITEMS, *map("".join, hard.ROWS)], pdf("long")) == []
    assert pdf("long").sheet_with(hard.ROWS[-1][0]).letters.startswith("Col0Col1")


def test_a_wide_table_is_split_and_each_part_has_the_first_column(pdf):
    assert missing([cell for row in hard.CELLS for cell in row], pdf("wide")) == []
    assert pdf("wide").text.count(hard.CELLS[0][0]) > 1
    assert min(span["size"] for span in pdf("wide").body if "valor" in span["text"]) >= 8


def test_a_long_line_of_code_wraps(pdf):
    assert missing([" ".join(hard.ARGUMENTS), hard.UNBROKEN], pdf("wide")) == []


def test_a_long_formula_breaks_rather_than_shrinks(pdf):
    assert missing([hard.SUM], pdf("wide")) == []
    assert min(span["size"] for span in pdf("wide").body if "140" in span["text"]) > 10


def test_formulas_mean_what_they_do_online(pdf):
    assert "rgb" not in pdf("wide").text
    assert "\\" not in pdf("wide").text
    lines = [text_of(line) for sheet in pdf("wide").sheets for line in sheet.lines]
    assert any("12,75" in line for line in lines)


def test_a_formula_keeps_its_ampersand_and_its_own_tag(tmp_path):
    append(write_small_book(tmp_path), r"$$a \& b \tag{regla}$$")
    run("build", tmp_path)
    with pymupdf.open(tmp_path / "_site/es/downloads/one.pdf") as handout:
        text = "".join("".join(page.get_text() for page in handout).split())
    assert "&" in text
    assert "(regla)" in text


def test_a_broken_name_or_address_gains_no_hyphen(pdf):
    assert pdf("wide").text.count(f"K-meansy{hard.DOI}.") == hard.PAGES["wide"].count(hard.DOI)


@pytest.mark.parametrize(
    "place", ["Título", "Prosa", "Sección", "Aviso", "Leyenda", "Celda", "Opción", "Motivo", "Nota"]
)
def test_typsts_signs_stay_text(pdf, place):
    assert missing([f"{place} {hard.SIGNS}"], pdf("signs-key")) == []


def test_typsts_signs_stay_text_in_code_after_calls_and_at_the_start_of_a_line(pdf):
    after = ["1(uno)", "1[dos]", "esto(tres)", "esto.cuatro", "t-SNE(cinco)"]
    starts = [f"{sign} al inicio" for sign in "=+-/"]
    assert missing([f"Código {hard.SIGNS}", *after, *starts, "1986. Un año"], pdf("signs")) == []


def test_typsts_signs_stay_text_in_the_settings(pdf):
    texts = [f"{start} {hard.SIGNS}" for start in ("Libro", "Subtítulo", "Curso")]
    assert missing(texts, pdf("book")) == []
    assert unspaced(texts[2]) in unspaced(pdf("one").sheets[0].head)


def test_r_code_replaces_pythons_and_the_results_stay(pdf):
    assert missing(["in_r <- 6 * 7", "resultado 42", "Leyenda en la pestaña"], pdf("wide")) == []
    assert "in_python" not in pdf("wide").text


def test_nothing_is_in_the_margins_and_no_page_is_blank(pdf):
    for name in ("book", "book-key"):
        sheets = pdf(name).sheets[1:]
        assert [sheet.number for sheet in sheets if sheet.has_ink_at_the_sides()] == []
        assert len({sheet.foot.removesuffix(str(sheet.number)) for sheet in sheets}) == 1
        assert all(sheet.letters for sheet in sheets)


@pytest.mark.parametrize(("paper", "size"), [("letter", (612, 792)), ("a4", (595, 842))])
def test_on_either_paper_every_page_has_the_notice_and_the_cheat_sheet_fits(request, paper, size):
    paths = list(request.getfixturevalue(f"{paper}_site").glob("*/downloads/*.pdf"))
    assert len(paths) >= 16
    for pdf in map(printed, paths):
        assert len(pdf.sheets) == 1 or "cheat-sheet" not in pdf.name
        for sheet in pdf.sheets:
            assert tuple(map(round, sheet.page.rect.br)) == size
            assert letters(hard.NOTICE) in letters(sheet.foot)
            assert max(span["bbox"][3] for span in sheet.spans) < size[1] - 18
