"""The real book's PDFs look typeset."""

import re
from itertools import pairwise

import yaml
from lxml import etree
from printed import letters, online, printed, text_of
from real_book import ROOT


def every_pdf(edition):
    return [printed(path) for path in sorted((edition / "downloads").glob("*.pdf"))]


def books(edition):
    return [printed(edition / "downloads" / name) for name in ("book.pdf", "book-key.pdf")]


def failing(pdfs, is_wrong):
    return [(pdf.name, sheet.number) for pdf in pdfs for sheet in pdf.sheets if is_wrong(sheet)]


def test_no_page_is_blank(edition):
    assert failing(every_pdf(edition), lambda sheet: len(sheet.letters) < 30) == []


def test_no_heading_or_box_title_ends_a_page(edition):
    def is_stranded(sheet):
        is_contents = not sheet.head
        return not is_contents and sheet.ends_with_a_title()

    assert failing(every_pdf(edition), is_stranded) == []


def test_nothing_is_in_the_side_margins(edition):
    assert failing(books(edition), lambda sheet: sheet.has_ink_at_the_sides()) == []


def test_a_handouts_head_and_foot_hold_course_chapter_and_page_and_nothing_else(edition):
    course = yaml.safe_load((ROOT / "_quarto.yml").read_text(encoding="utf-8"))["course"]
    texts = [course[key] for key in ("name", "term")]
    named = "".join(text[edition.name] if isinstance(text, dict) else text for text in texts)
    for page in online(edition):
        title = page.article.find(".//h1").text_content()
        for pdf in (page.pdf(), page.pdf("-key")):
            assert {letters(sheet.head) for sheet in pdf.sheets} == {letters(named + title)}
            assert all(sheet.foot.endswith(str(sheet.number)) for sheet in pdf.sheets)
            assert len({sheet.foot.removesuffix(str(sheet.number)) for sheet in pdf.sheets}) == 1


def test_every_heading_has_a_bookmark_on_its_page(edition):
    path = ".//h1 | .//h2[not(@id='page-references')] | .//h3"
    headings = [h for page in online(edition) for h in page.find(path) if h.find(".//math") is None]
    for book in books(edition):
        marks = {(level, letters(title)): at for level, title, at in book.document.get_toc()}
        for heading in headings:
            at = marks[int(heading.tag[1]), letters(heading.text_content())]
            assert letters(heading.text_content()) in book.sheets[at - 1].letters


def test_the_contents_take_two_pages_and_give_the_right_ones(edition):
    for book in books(edition):
        contents = [sheet for sheet in book.sheets[1:] if not sheet.head]
        assert len(contents) <= 2
        listed = "".join(sheet.letters for sheet in contents)
        for level, title, at in book.document.get_toc()[1:]:
            if level == 1 or (level == 2 and title[0].isdigit()):
                assert f"{letters(title)}{at}" in listed


def test_a_labs_title_is_on_the_page_of_its_figure(edition):
    for page in online(edition):
        for lab in page.find(".//div[@class='lab block']"):
            title = lab.find("div[@class='block-label']").text_content()
            label = lab.find(".//figcaption/span").text
            for pdf in (page.pdf(), page.pdf("-key"), *books(edition)):
                assert label in [span["text"].strip() for span in pdf.sheet_with(title).body]


def test_a_figure_never_comes_before_the_prediction_that_it_settles(edition):
    for page in online(edition):
        for prediction in page.find(".//div[@class='predict block'][following::figcaption]"):
            question = max(prediction.xpath("p/text()"), key=len)
            caption = max(prediction.xpath("following::figcaption[1]/text()"), key=len)
            pdf = page.pdf("-key")
            places = [(pdf.sheet_with(text), letters(text)) for text in (question, caption)]
            asked, shown = ((sheet.number, sheet.letters.index(text)) for sheet, text in places)
            assert asked < shown


def test_figure_text_is_seven_points_or_more(edition):
    """Matplotlib draws letters as shapes, so their size is the SVG's times the printed scale."""
    for page in online(edition):
        drawn = (sheet.page.get_bboxlog() for sheet in page.pdf("-key").sheets)
        boxes = [(x1 - x0, y1 - y0) for log in drawn for _, (x0, y0, x1, y1) in log if y1 - y0 > 99]
        for source in page.article.xpath(".//img/@src[contains(., '.svg')]"):
            svg = etree.parse(edition / source).getroot()
            if not svg.xpath("//*[@id='figure_1']"):  # not matplotlib's
                continue
            width, height = map(float, svg.get("viewBox").split()[2:])
            # Its white background is the one shape of just its proportions.
            scale = max(x / width for x, y in boxes if abs(x / y - width / height) < 1e-3)
            moves = svg.xpath("//*[starts-with(@id, 'text_')]//*[local-name()='g']/@transform")
            sizes = [100 * float(size) for size in re.findall(r"scale\((\S+) -", " ".join(moves))]
            assert min(sizes, default=7) * scale >= 7, (page.stem, source)


def test_no_line_of_a_figures_text_is_cut_off(edition):
    for path in (edition / "figures").glob("*.svg"):
        svg = path.read_text(encoding="utf-8")
        height = float(re.search(r'viewBox="\S+ \S+ \S+ (\S+)"', svg)[1])
        for baseline, scale in re.findall(r"translate\(\S+ (\S+)\) scale\((0\.\d+) -", svg):
            capitals = 66 * float(scale)
            assert capitals - 0.5 <= float(baseline) <= height, path.name


def test_spanish_breaks_neither_a_methods_name_nor_an_address_with_two_hyphens(site):
    for book in books(site / "es"):
        lines = [text_of(line) for sheet in book.sheets for line in sheet.lines]
        doubled = [one for one, two in pairwise(lines) if one.endswith("-") and two.startswith("-")]
        assert [line for line in doubled if re.search(r"(\b\w|https?:\S+)-$", line)] == []


def test_the_cheat_sheet_is_one_page(edition):
    assert len(printed(edition / "downloads/cheat-sheet.pdf").sheets) == 1


def test_the_book_is_under_six_megabytes(edition):
    assert (edition / "downloads/book.pdf").stat().st_size < 6_000_000
