"""Formulas print as KaTeX shows them. The distances are TeX's, at 10 points to the em."""

import random
import re
import unicodedata
from pathlib import Path

import pymupdf
import pytest

from coursebook.outputs.print.formulas import typst_formula
from coursebook.runtime.katex import typeset
from coursebook.runtime.toolchain import katex_folder, run

PRINT = Path(__file__).parents[2] / "_extensions/course/print"
THIN, MEDIUM, THICK, QUAD = 30 / 18, 40 / 18, 50 / 18, 10
LONG = "+".join(f"x_{{{number}}}" for number in range(40))
DISPLAYED = {
    "aligned": r"\begin{aligned} a &= 1 & b &= 2 \\ ccc &= 3 \end{aligned}",
    "alignedat": r"\begin{alignedat}{2} a &= 1 & b &= 2 \end{alignedat}",
    "cases": r"f = \begin{cases} 1, & x > 0 \\ 234, & y \end{cases}",
    "array": r"\begin{array}{l|cr} 1 & 2 & 3 \\ \hline 456 & 708 & 009 \end{array}",
    "align": r"\begin{align} a &= b \\ c &= d \tag{z} \end{align}",
    "tag": r"x \tag{7}",
    "norm": r"\argmin_{w} \| X y \| + 1",
    "signs": r"-1 + 2 = \lvert -3 \rvert \iff 4",
    "decimal": r"0{,}73 + 12{,}75^2 + 90\degree",
    "over": r"{1 \over 2}",
    "fraction": r"\frac{\sum_i x}{2}",
    "styles": r"1 {\large 2} \textcolor{red}{3} \color{#00f} 4",
    "words": r"\text{año típico, \textbf{según él}}",
    "fonts": r"\mathbf{x}\mathbb{R}\mathcal{A}\mathfrak{g}\mathsf{s}\mathtt{t}\mathrm{d}\bm\beta",
    "brackets": r"(\frac{1}{2}) \left[\frac{3}{4}\right]",
    "spaces": r"1\,2\!3\quad4\phantom{0}5",
    "boxed": r"1\boxed{2_y}\smash{3}",
    "code": r'\text{\#panic("x") \$ // */ @a <b>} \verb|\u{41}"$#|',
    "long": LONG,
    "long in colour": r"\color{red}" + LONG,
}


def equations(formulas):
    """Those that KaTeX accepts."""
    results = zip(typeset(formulas), formulas, strict=True)
    return [typst_formula(result.html, shown) for result, (_, shown) in results if result.html]


def compiled(source, folder):
    run("typst", "compile", "--ignore-system-fonts", "-", folder / "out.pdf", stdin=source)
    return pymupdf.open(folder / "out.pdf")


class Sheet:
    def __init__(self, page):
        self.page = page
        self.text = page.get_text()
        blocks = page.get_text("rawdict")["blocks"]
        spans = [span for block in blocks for line in block["lines"] for span in line["spans"]]
        self.glyphs = [span | glyph for span in spans for glyph in span["chars"]]

    def __getitem__(self, character):
        return next(g for g in self.glyphs if unicodedata.normalize("NFKC", g["c"]) == character)

    def left(self, character):
        return self[character]["bbox"][0]

    def right(self, character):
        return self[character]["bbox"][2]

    def baseline(self, character):
        return self[character]["origin"][1]

    def gap(self, first, second):
        return self.left(second) - self.right(first)


def about(points):
    return pytest.approx(points, abs=0.4)


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    *displayed, inline = equations([(tex, True) for tex in DISPLAYED.values()] + [(LONG, False)])
    pages = [f"#context align(center, fitted({equation}, 300pt))" for equation in displayed] + [
        inline
    ]
    theme = [(PRINT / name).read_text("utf-8") for name in ("style.typ", "figures.typ")]
    opening = "#set page(width: 320pt, height: auto, margin: 10pt)\n#set text(size: 10pt)"
    source = "\n".join([*theme, opening, "\n#pagebreak()\n".join(pages)])
    pdf = compiled(source, tmp_path_factory.mktemp("formulas"))
    return dict(zip([*DISPLAYED, "inline"], map(Sheet, pdf), strict=True))


def test_aligned_pairs_are_a_quad_apart_and_their_signs_line_up(printed):
    sheet = printed["aligned"]
    assert sheet.gap("1", "b") == about(QUAD)
    assert sheet.gap("a", "=") == about(THICK)
    assert sheet.left("1") == about(sheet.left("3"))
    assert printed["alignedat"].gap("1", "b") == about(0)


def test_the_conditions_of_cases_start_together_a_quad_after_the_longest_value(printed):
    sheet = printed["cases"]
    assert sheet.left("1") == about(sheet.left("2"))
    assert sheet.left("x") == about(sheet.left("y"))
    assert sheet.gap("4", "y") == about(QUAD + 2.8)  # a comma's width


def test_an_array_keeps_each_columns_alignment_and_its_rules(printed):
    sheet = printed["array"]
    assert [sheet.left(top) for top in "123"] == about([sheet.left(under) for under in "409"])
    across, down = sorted((rule["rect"] for rule in sheet.page.get_drawings()), key=lambda r: r.x0)
    assert sheet.baseline("1") < across.y0 < sheet.baseline("4")
    assert sheet.right("6") < down.x0 < sheet.left("7")


def test_a_tag_is_printed_beside_its_row_and_katexs_own_numbers_are_not(printed):
    assert printed["tag"].gap("x", "(") > QUAD
    sheet = printed["align"]
    assert sheet.baseline("z") == about(sheet.baseline("d"))
    assert not re.search(r"\d", sheet.text)


def test_norm_bars_hug_what_they_hold(printed):
    assert printed["norm"].gap("‖", "X") == about(0)


def test_the_variable_of_arg_min_sits_under_it(printed):
    sheet = printed["norm"]
    assert sheet.left("a") < sheet.left("w") < sheet.left("n")
    assert sheet.baseline("w") > sheet.baseline("a") + 5


def test_a_sum_in_a_fraction_has_its_index_beside_it(printed):
    assert printed["fraction"].gap("∑", "i") > -1


def test_a_sign_is_spaced_only_between_two_operands(printed):
    sheet = printed["signs"]
    assert [sheet.gap(*pair) for pair in ("−1", "1+", "2=")] == about([0, MEDIUM, THICK])
    assert sheet.gap("|", "3") == about(sheet.right("−") - sheet.left("−"))
    assert sheet.gap("⟺", "4") == about(2 * THICK)


def test_numbers_are_whole_in_the_pdfs_text(printed):
    assert all(number in printed["decimal"].text for number in ("0,73", "12,75", "90°"))


def test_over_makes_a_fraction(printed):
    sheet = printed["over"]
    assert sheet.left("1") == about(sheet.left("2"))
    assert sheet.baseline("1") < sheet.baseline("2") - 10


def test_sizes_and_colours_are_kept(printed):
    sheet = printed["styles"]
    assert [sheet[digit]["size"] for digit in "123"] == about([10, 12, 10])
    assert [sheet[digit]["color"] for digit in "234"] == [0, 0xFF0000, 0x0000FF]


def test_words_keep_their_accents_and_spaces(printed):
    assert printed["words"].text.strip() == "año típico, según él"
    assert "Bold" in printed["words"]["ú"]["font"]


def test_each_font_has_its_own_letters(printed):
    assert "".join(filter(str.isalpha, printed["fonts"].text)) == "𝐱ℝ𝒜𝔤𝗌𝚝d𝜷"


def test_only_brackets_that_were_told_to_grow_do(printed):
    sheet = printed["brackets"]

    def inked_height(character):
        clip = (sheet.left(character), 0, sheet.right(character) - 0.5, sheet.page.rect.height)
        picture = sheet.page.get_pixmap(clip=clip, colorspace="gray")
        return len({at // picture.width for at, grey in enumerate(picture.samples) if grey < 230})

    assert inked_height("(") < 13 < 18 < inked_height("[")


def test_written_spaces_have_their_widths(printed):
    gaps = [printed["spaces"].gap(*pair) for pair in ("12", "23", "34", "45")]
    assert gaps == about([THIN, -THIN, QUAD, 5])


def test_what_is_boxed_or_smashed_stays_on_the_baseline(printed):
    sheet = printed["boxed"]
    assert [sheet.baseline("2"), sheet.baseline("3")] == about([sheet.baseline("1")] * 2)
    [frame] = sheet.page.get_drawings()
    assert frame["rect"].contains(sheet["y"]["origin"])


def test_no_formula_is_read_as_typsts_code(printed):
    text = unicodedata.normalize("NFKC", printed["code"].text)
    assert '#panic("x") $ // */ @a <b>' in text
    assert r'\u{41}"$#' in text


@pytest.mark.parametrize("name", ["long", "long in colour", "inline"])
def test_a_long_formula_breaks_at_its_signs_rather_than_shrink(printed, name):
    signs = [glyph for glyph in printed[name].glyphs if glyph["c"] == "+"]
    assert len({round(sign["origin"][1]) for sign in signs}) > 2
    assert all(sign["size"] == about(10) and sign["bbox"][2] < 311 for sign in signs)


def known_commands():
    """Each in the first of these uses that KaTeX accepts."""
    script = (katex_folder() / "katex.min.js").read_text(encoding="utf-8")
    spelled = set(re.findall(r'"\\(\\(?:[A-Za-z]+|[^"\\]))"', script))
    names = sorted(spelled - {r"\message", r"\show"})  # these only write to the console
    uses = [
        *("x @{a}{bc}{d}_e^f", r"\text{@{a}}", "@( a", "@{1em}{2em}", "@{red}{blue}{a}", "@1em"),
        *(r"\left(a@|b\right)", r"{a @ b}", r"@(){1pt}{0}{a}{b}", "@{a}{b}{c}{d}", '@"41'),
    ]
    found = {}
    for use in uses:
        tried = {name: use.replace("@", name) for name in names if name not in found}
        results = typeset([(tex, True) for tex in tried.values()])
        found |= {name: tried[name] for name, it in zip(tried, results, strict=True) if it.html}
    return list(found.values())


ENVIRONMENTS = (
    "matrix pmatrix* Vmatrix smallmatrix cases drcases aligned gathered split align align* "
    "gather equation array}{|l:r| darray}{ subarray}{c alignat}{2 CD"
)
SHAPES = [
    *(r"@@", r"{@}", r"{@}_{@}^{@}", r"\frac{@}{@}", r"\sqrt[{@}]{@}", r"\binom{@}{@}", r"@\\@"),
    *(r"\left.@\middle|@\right\}", r"\widehat{@}", r"\underbrace{@}_{@}", r"\boxed{@}", r"\not@"),
    *(r"\overset{@}{@}", r"\xrightarrow[{@}]{@}", r"\vphantom{@}", r"\mathbf{@}", r"\text{a $@$}"),
    *(r"\color{nonsense}@", r"\tiny @", r"\mathop{@}\limits_{@}", r"\operatorname{@}", r"@\tag{1}"),
    *(rf"\begin{{{name}}}@&@\\@\end{{{name.split('}')[0]}}}" for name in ENVIRONMENTS.split()),
]
ODDITIES = [
    *("", " ", "{}", "{}^{}", r"\\", r"\tag{1}", r"\left.\right.", r"\sqrt{}", r"\hat{}", "'''''"),
    *(r"\char0", r"\char55296", r"\char32", r"\char769", r"\char13", "😀", "漢", r"\text{漢 😀}"),
    *(r"\kern99999999999999999999999em", r"\rule{-1em}{-1em}", r"\raisebox{-3mu}{}", r"\not"),
    *(r"\begin{matrix}\end{matrix}", r"\begin{array}{|c|}\hline\end{array}", r"\color{#12345}a"),
    *(r"\begin{align}\end{align}", r"\begin{gather}a\tag{b}\\c\end{gather}", r"\big.", r"\verb||"),
    *(shape * 150 + "x" + "}" * 150 for shape in ("{", "x^{", r"\sqrt{", r"\frac1{", r"\smash{")),
    r"\boxed{" * 30 + "x" + "}" * 30,
    r"\begin{pmatrix}" * 60 + "x" + r"\end{pmatrix}" * 60,
]


def random_formula(chance, depth):
    if depth == 0 or chance.random() < 0.2:
        return chance.choice([*"x1+-=,;()[]|/'\"", "", r"\#", r"\$", r"\,", r"\sum ", r"\sin "])
    return re.sub("@", lambda _: random_formula(chance, depth - 1), chance.choice(SHAPES))


def test_whatever_katex_accepts_compiles(tmp_path):
    commands, chance = known_commands(), random.Random(11)
    assert len(commands) > 900
    invented = [random_formula(chance, 3) for _ in range(400)]
    formulas = [(tex, True) for tex in commands + invented + ODDITIES]
    formulas += [(tex, False) for tex in invented + ODDITIES]
    accepted = equations(formulas)
    assert len(accepted) > len(commands) + 400
    assert compiled("\n\n".join(accepted), tmp_path).page_count
