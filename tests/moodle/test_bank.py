"""The question bank, read by the rules of Moodle's importer (question/format/xml/format.php)."""

import base64
import io
import random
import re
from dataclasses import replace

import pytest
from lxml import etree, html
from PIL import Image
from quizzes.quiz_book import ANIMALS, QUIZZES, hold_back_answers, manuscripts_of, quiz
from running_book import run
from small_book import append, summary, write_small_book
from small_book import replace as edit

from coursebook.outputs import moodle
from coursebook.outputs.moodle.grades import percentages
from coursebook.outputs.site import content_bytes

SITE = "https://example.org/pca/"
# From question_bank::fraction_options_full. The importer allows a difference under 0.00001.
FRACTIONS = [0, 1, 0.9, 0.8333333, 0.8, 0.75, 0.7, 0.6666667, 0.6, 0.5, 0.4, 0.3333333, 0.3]
FRACTIONS += [0.25, 0.2, 0.1666667, 0.1428571, 0.125, 0.1111111, 0.1, 0.05]
LITERAL = r"<b> & ]]> \(x\) $$ f(n) :-) {a} @@PLUGINFILE@@"
HARD = r"""
| a | b |
|---|---|
| 1 | 2 |

: Medidas {#tbl-sizes}

$$ y = \R $$ {#eq-line}

::: {.question}
¿Y el gráfico?

::: {.answer}
![Reservado.](../square.svg){#fig-secret fig-alt="Reservado."}
:::
:::

::: {.quiz title="Con todo" reread="sec-home"}
Según @fig-square, @tbl-sizes y @fig-secret, ¿es $\left\{a<b\right.$ o *no* $\frac{1}{2}$?^[Al pie.]
Leé [esto](index.qmd#term-year), [aquello](https://example.org/?a=1&b=2) y [@pearson1901].

::: {.hint}
Una pista.
:::

::: {.answer}
Una explicación.
:::

- [x] ![Cuadrado](../square.svg)

  Por @eq-line.

- [ ] ESCAPED

  `<b> & ]]> \(x\) $$ f(n) :-) {a} @@PLUGINFILE@@`
:::

::: {.quiz .numeric tolerance="0.25"}
¿Cuánto es 1 < 2?

- [ ] 1,4

  Casi.

- [x] 1,5

  Justo.
:::
""".replace("ESCAPED", re.sub(r"[^\w ()]", lambda sign: f"&#{ord(sign[0])};", LITERAL))


def write_quiz_book(root):
    append(write_small_book(root), QUIZZES + "\n" + HARD)
    edit(root, "chapters/es/one.qmd", "# Análisis", r"# Análisis y/o \<b\>/")
    return root


@pytest.fixture(scope="module")
def manuscript(tmp_path_factory):
    return manuscripts_of(write_quiz_book(tmp_path_factory.mktemp("moodle")))[0]


def bank_of(manuscript):
    return etree.fromstring(content_bytes(moodle.files([manuscript], {})["es/moodle.xml"]))


@pytest.fixture(scope="module")
def questions(manuscript):
    return bank_of(manuscript).xpath("question[@type != 'category']")


def shown(field):
    return html.fragment_fromstring(field.findtext("text"), create_parent=True)


def said(field):
    return " ".join(shown(field).text_content().split())


def is_accepted(percentage):
    return any(abs(abs(percentage) / 100 - each) < 0.00001 for each in FRACTIONS)


def test_a_chapter_with_quizzes_is_a_category_inside_the_books(manuscript):
    [path] = bank_of(manuscript).xpath("question/category/text/text()")
    names = [name.replace("//", "/").strip() for name in re.split("(?<!/)/(?!/)", path)]
    assert names == ["$course$", "top", "Libro", "01 Análisis y/o ＜b＞/"]


def test_each_quiz_is_a_question_with_a_name_and_the_pages_id(questions):
    assert [(each.get("type"), each.findtext("name/text")) for each in questions] == [
        ("multichoice", "01.01 ¿Cuáles son mamíferos?"),
        ("multichoice", "01.02 ¿Cuál es un pez?"),
        ("numerical", "01.03 ¿Qué número da 49 al cuadrado?"),
        ("multichoice", "01.04 Con todo"),
        ("numerical", "01.05 ¿Cuánto es 1 ＜ 2?"),
    ]
    assert questions[1].findtext("idnumber") == "quiz-sec-detail-2"


def test_each_option_has_its_share_and_its_feedback(questions):
    def options(question):
        answers = question.findall("answer")
        return [(said(each), each.get("fraction"), said(each.find("feedback"))) for each in answers]

    several, single = questions[:2]
    assert (several.findtext("single"), single.findtext("single")) == ("false", "true")
    feedback = ["Por0.", "Por1.", "Por2.", "Por3."]
    assert options(several) == list(zip(ANIMALS, ["50", "-50"] * 2, feedback, strict=True))
    assert options(single) == [("El delfín", "0", "Por0."), ("El dorado", "100", "Por1.")]


def test_right_numbers_come_before_wrong_ones_each_with_its_tolerance(questions):
    def numbers(question):
        return [
            (a.findtext("text"), a.findtext("tolerance"), a.get("fraction"), said(a[-1]))
            for a in question.findall("answer")
        ]

    assert numbers(questions[2]) == [
        ("7", "0.5", "100", "Por0."),
        ("-7", "0.5", "100", "Por1."),
        ("24", "0.5", "0", "Por2."),
    ]
    assert numbers(questions[4]) == [
        ("1.5", "0.25", "100", "Justo."),
        ("1.4", "0.25", "0", "Casi."),
    ]


def test_any_quiz_gets_percentages_that_moodle_accepts_and_that_add_up():
    chance = random.Random(13)
    for right in range(2, 21):
        for wrong in range(27):
            rights = chance.sample([True] * right + [False] * wrong, right + wrong)
            worth = percentages(rights, is_several=True)
            assert all(is_accepted(float(f"{each:.7g}")) for each in worth)
            assert [each > 0 for each in worth] == rights
            assert sum(each for each in worth if each > 0) == pytest.approx(100)
            assert sum(worth) < 1e-9 or not wrong


def test_more_right_options_than_moodle_can_grade_are_refused(tmp_path):
    line = append(write_small_book(tmp_path), quiz("¿Cuáles?", range(21), "x" * 21))
    assert (f"chapters/es/one.qmd:{line + 1}", "quiz.too_many_right") in summary(tmp_path)


def test_a_question_brings_the_figures_and_tables_that_it_refers_to(questions):
    text = questions[3].find("questiontext")
    assert said(text).startswith("Figura 1. Un cuadrado. a b 1 2 Tabla 1.1. Medidas Con todo Según")
    assert "(Al pie.)" in said(text)
    assert "Una pista." in shown(text).find("details").text_content()


def test_what_would_give_the_answer_away_comes_only_after_it(questions):
    text, afterword = (said(questions[3].find(tag)) for tag in ("questiontext", "generalfeedback"))
    for secret in ("Reservado", "Una explicación", r"\[y = \mathbb{R} \qquad \text{(1.1)}\]"):
        assert secret in afterword
        assert secret not in text


def test_each_field_holds_the_pictures_that_it_shows(questions):
    fields = questions[3].xpath(".//*[@format='html']")
    assert [field.tag for field in fields if field.find("file") is not None] == [
        *("questiontext", "generalfeedback", "answer")
    ]
    for field in fields:
        files = field.findall("file")
        assert shown(field).xpath(".//img/@src") == [
            f"@@PLUGINFILE@@/{f.get('name')}" for f in files
        ]
        for file in files:
            assert Image.open(io.BytesIO(base64.b64decode(file.text))).format == "PNG"
    assert shown(fields[0]).xpath(".//img/@alt") == ["Un cuadrado."]


def test_formulas_have_mathjaxs_delimiters_and_no_brace_for_its_filter_to_trip_on(questions):
    text = questions[3].find("questiontext")
    assert r"¿es \(\left\{a<b\right.\) o no \(\frac{1}{2}\)?" in said(text)
    assert "{" not in text.findtext("text")


def test_text_stays_text(questions):
    option = questions[3].findall("answer")[1]
    for field in (option, option.find("feedback")):
        assert said(field) == LITERAL
        assert not re.search(r"<b>|\\\(|\$\$|\(n\)|:-\)|@@", field.findtext("text"))


def test_links_lead_to_the_published_book_or_are_plain_text(manuscript, questions):
    def links(question):
        fields = question.find("questiontext"), question.find("generalfeedback")
        return [href for field in fields for href in shown(field).xpath(".//a/@href")]

    assert links(questions[3]) == ["https://example.org/?a=1&b=2"]
    assert said(questions[0].find("generalfeedback")) == "Para repasar, en «Libro»: 1.1 Detalle"
    assert "On Lines and Planes" in said(questions[3].find("generalfeedback"))
    course = replace(manuscript.book.course, site_url=SITE)
    published = bank_of(replace(manuscript, book=replace(manuscript.book, course=course)))
    assert [link.removeprefix(f"{SITE}es/") for link in links(published[4])] == [
        *("index.html#fig-square", "one.html#tbl-sizes", "one.html#fig-secret"),
        *("index.html#term-year", "https://example.org/?a=1&b=2", "index.html#sec-home"),
    ]


def test_a_notice_about_the_data_goes_with_every_question(manuscript):
    texts = bank_of(replace(manuscript, notice="Datos simulados.")).findall(".//questiontext")
    assert [said(text).endswith("Datos simulados.") for text in texts] == [True] * 5


@pytest.mark.slow
def test_a_build_gives_the_bank_to_the_instructor_alone_with_the_keys_held_back(tmp_path):
    append(write_small_book(tmp_path), QUIZZES)
    hold_back_answers(tmp_path)
    run("build", tmp_path)
    for language in ("es", "en"):
        bank = etree.parse(tmp_path / "_instructor" / language / "moodle.xml")
        assert bank.xpath("question[3]/answer/@fraction") == ["0", "100"]
    assert list((tmp_path / "_site").rglob("moodle*")) == []
