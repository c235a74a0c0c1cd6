"""Quizzes with several right options, and quizzes without their key, in each writer."""

import json
import random

import pytest
from lxml import html
from quizzes.quiz_book import ANIMALS, QUIZZES, quiz, site_with
from small_book import append, summary, write_small_book

from coursebook.outputs.site import content_bytes
from coursebook.outputs.web import outline

pymupdf = pytest.importorskip("pymupdf")


@pytest.fixture(scope="module")
def quiz_site(tmp_path_factory):
    return site_with(tmp_path_factory.mktemp("quizzes"), QUIZZES)


def notebook_text(site):
    cells = json.loads(content_bytes(site["en/downloads/lesson.ipynb"]))["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells)


def test_a_quiz_needs_at_least_one_right_option(tmp_path):
    line = append(write_small_book(tmp_path), quiz("¿Cuál?", ANIMALS, "    "))
    assert summary(tmp_path) == [
        (f"chapters/{language}/one.qmd:{line + 1}", "quiz.no_key") for language in ("en", "es")
    ]


def test_paper_has_squares_for_several_options_and_circles_for_one(quiz_site):
    page = pymupdf.open(stream=content_bytes(quiz_site["en/downloads/one.pdf"]))[0]
    marks = [each for each in page.get_drawings() if 7 < each["rect"].width < 8]
    is_round = [any(item[0] == "c" for item in mark["items"]) for mark in marks]
    assert is_round == [False] * 4 + [True] * 2
    assert page.get_text().count("Mark all that apply.") == 1


def test_a_notebook_has_squares_for_several_options_only(quiz_site):
    text = notebook_text(quiz_site)
    assert (text.count("□"), text.count("Mark all that apply.")) == (4, 1)
    assert "not published" not in text


def test_without_its_key_a_quiz_says_so_and_is_not_counted(tmp_path):
    site = site_with(tmp_path, QUIZZES, answers=False)
    page = html.fromstring(content_bytes(site["en/one.html"])).find(".//main")
    for text in (page.text_content(), notebook_text(site)):
        assert text.count("The answer is not published yet.") == 3
        assert all(animal in text for animal in ANIMALS)
        assert "Por0" not in text
    assert [box.type for box in page.iter("input")] == ["checkbox"] * 4 + ["radio"] * 2
    assert page.find_class("quiz-check") == page.find_class("solution") == []
    assert page.find_class("mark") == []


def test_without_its_key_a_quiz_is_the_same_whichever_options_are_right(tmp_path):
    def published(seed):
        chance = random.Random(seed)

        def marks(least, most):
            right = chance.sample(range(4), chance.randint(least, most))
            return ["x" if position in right else " " for position in range(4)]

        text = [quiz("¿Cuáles?", ANIMALS, marks(2, 4)) for _ in range(5)]
        text += [quiz("¿Cuál?", ANIMALS, marks(1, 1)) for _ in range(5)]
        for _ in range(5):
            numbers = chance.sample(range(99), 4)
            text.append(quiz("¿Cuánto?", numbers, marks(1, 4), ".quiz .numeric"))
        site = site_with(tmp_path / str(seed), "\n".join(text), answers=False)
        return content_bytes(site["en/one.html"]), notebook_text(site)

    assert published(1) == published(2)


def test_search_finds_a_collapsed_callout_but_no_answer_hint_or_feedback(tmp_path):
    folds = [
        '::: {.callout-note collapse="true"}\nPÚBLICO\n:::',
        *(f"::: {{.{name}}}\nRESERVADO\n:::" for name in ("answer", "hint", "solution")),
    ]
    site = site_with(tmp_path, "\n\n".join([*folds, QUIZZES]), downloads=False)
    page = html.fromstring(content_bytes(site["en/one.html"])).find(".//main")
    searched = " ".join(section["text"] for section in outline.sections(page))
    assert [word in searched for word in ("PÚBLICO", "RESERVADO", "Por0")] == [True, False, False]
