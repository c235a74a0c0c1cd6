import json

import pytest
from accessibility import violations
from quizzes.quiz_book import ANIMALS, QUIZZES, write_pages

BLOCKED_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("denied", "SecurityError"); } })"""


def choose(page, label):
    page.get_by_label(label).check()
    page.locator(".quiz-check").first.click()
    return page.locator(".quiz-status").first.inner_text()


def enter(page, position, typed):
    quiz = page.locator(".quiz").nth(position)
    quiz.locator("input").fill(typed)
    quiz.locator("input").press("Enter")
    return quiz.locator(".quiz-status").inner_text()


def results(page):
    return [mark.get_attribute("data-result") for mark in page.locator(".mark").all()]


def test_a_choice_gets_its_own_feedback_and_no_other(read):
    page = read("en/blocks.html")
    assert "branquias" not in page.inner_text("article")
    assert choose(page, "La trucha").split("\n\n") == ["Not yet.", "Respira por branquias."]
    assert "Amamanta" not in page.inner_text("article")
    assert choose(page, "La ballena").split("\n\n") == ["That's right.", "Amamanta a sus crías."]
    assert violations(page) == []


def test_a_choice_can_be_made_by_keyboard(read):
    page = read("es/blocks.html")
    page.get_by_label("La trucha").focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    assert "¡Correcto!" in page.locator(".quiz-status").first.inner_text()


@pytest.mark.parametrize("language", ["es", "en"])
def test_numbers_are_read_with_either_decimal_mark(read, language):
    page = read(f"{language}/blocks.html")
    for typed in ["54,2", "54.2", " 54,2 % ", "54.2%", "54,24", "+54.20"]:
        assert "Leíste bien" in enter(page, 1, typed), typed
    for typed in ["-0,5", "−0.5", "-.6", "-0,4"]:
        assert "Es negativa" in enter(page, 2, typed), typed
    for typed in ["4424", "4.424", "4,424", "4 424"]:
        assert "Contaste las filas" in enter(page, 2, typed), typed


def test_a_wrong_number_is_explained_when_it_was_foreseen(read):
    page = read("en/blocks.html")
    assert "Confundiste" in enter(page, 1, "17.3")
    for position, typed in [(1, "54,3"), (1, "542"), (2, "0,5"), (2, "-0,61")]:
        assert "Check your working" in enter(page, position, typed), typed


def test_what_is_no_attempt_is_not_counted_as_one(read):
    page = read("en/blocks.html")
    for typed in ["", "abc", "5,4,2", "54,2 o 17,3", "<b>1</b>"]:
        assert "Type a single number" in enter(page, 1, typed), typed
    page.locator(".quiz-check").first.click()
    assert page.locator(".quiz-status").first.inner_text() == "Choose an option."
    page.click("a[rel=next]")
    page.wait_for_url("**/progress.html")
    assert results(page) == [None, None, None]


def test_progress_says_what_to_reread_in_either_language_until_it_is_reset(read, specimen_url):
    page = read("es/blocks.html")
    choose(page, "La trucha")
    choose(page, "La ballena")
    enter(page, 1, "54,2")
    enter(page, 2, "7")
    page.reload()
    assert page.get_by_label("La ballena").is_checked()

    page.goto(specimen_url + "en/progress.html")
    assert results(page) == ["retried", "right", "wrong"]
    assert "answered 3 of 3, and got 1 right" in page.inner_text(".progress-summary")
    reread = [link.get_attribute("href") for link in page.locator(".reread a:visible").all()]
    assert reread == ["blocks.html#sec-quizzes", "blocks.html#sec-wide"]
    assert violations(page) == []

    page.get_by_role("button", name="Clear my results").click()
    page.reload()
    assert results(page) == [None, None, None]
    assert page.locator(".reread a:visible").count() == 0


def test_a_browser_that_blocks_storage_still_marks_and_says_that_it_forgets(read):
    page = read("en/blocks.html", before=BLOCKED_STORAGE)
    assert "That's right." in choose(page, "La ballena")
    page.get_by_role("tab", name="R").click()
    page.get_by_label("Dark theme").click()
    assert page.get_attribute("html", "data-theme") == "dark"
    page.click("a[rel=next]")
    page.wait_for_url("**/progress.html")
    assert "does not allow saving" in page.inner_text(".progress-note")


def test_without_javascript_a_quiz_has_a_folded_solution(read):
    page = read("en/blocks.html", java_script_enabled=False)
    quiz = page.locator(".quiz").first
    assert "Amamanta" not in quiz.inner_text()
    assert not quiz.locator("button").is_visible()
    quiz.locator("summary").click()
    assert "Right: La ballena" in quiz.inner_text()
    page.click("a[rel=next]")
    page.wait_for_url("**/progress.html")
    assert page.locator(".mark:visible").count() == 3


@pytest.fixture(scope="module")
def several_url(serve, made_once):
    root = made_once("several-right", lambda root: write_pages(root, QUIZZES))
    return serve(root / "_site") + "en/one.html"


def tick(page, *labels):
    for animal in ANIMALS:
        page.get_by_label(animal).set_checked(animal in labels)
    page.locator(".quiz-check").first.click()
    return page.locator(".quiz-status").first.inner_text().split("\n\n")


def test_several_options_get_the_feedback_of_those_chosen_or_missed(visit, several_url):
    page = visit(several_url)
    assert tick(page) == ["Mark at least one option."]
    assert tick(page, "La ballena", "La trucha") == [
        "Not yet.",
        *("Rightly marked: La ballena", "Por0."),
        *("This one does not apply: La trucha", "Por1."),
        *("You missed: El murciélago", "Por2."),
    ]
    assert violations(page) == []
    assert tick(page, "La ballena")[0] == tick(page, *ANIMALS)[0] == "Not yet."
    assert tick(page, "La ballena", "El murciélago")[0] == "That's right."
    page.reload()
    assert [page.get_by_label(each).is_checked() for each in ANIMALS] == [True, False, True, False]
    assert results(page) == ["retried", None, None]


def test_any_of_several_right_numbers_is_accepted(visit, several_url):
    page = visit(several_url)
    for typed, said in [("7", "right.\n\nPor0"), ("-7", "right.\n\nPor1"), ("24", "yet.\n\nPor2")]:
        assert said in enter(page, 2, typed)


def test_results_stored_by_the_first_release_still_load(visit, several_url):
    stored = {
        "quiz-sec-detail-2": {"result": "right", "response": "1"},
        "quiz-sec-detail-3": {"result": "wrong", "response": "24,0"},
    }
    store = f"localStorage['coursebook:quizzes:/courses/pca/'] = '{json.dumps(stored)}'"
    page = visit(several_url, before=store)
    assert page.get_by_label("El dorado").is_checked()
    assert page.get_by_label("Your answer").input_value() == "24,0"
    assert results(page) == [None, "right", "wrong"]


def test_without_javascript_several_options_can_be_ticked_and_compared(visit, several_url):
    quiz = visit(several_url, java_script_enabled=False).locator(".quiz").first
    for animal in ANIMALS[:2]:
        quiz.get_by_label(animal).check()
    quiz.locator("summary").click()
    assert quiz.locator(":checked").count() == quiz.inner_text().count("Right:") == 2


def test_a_quiz_without_its_key_has_nothing_to_press(visit, serve, made_once):
    root = made_once("without-key", lambda root: write_pages(root, QUIZZES, answers=False))
    page = visit(serve(root / "_site") + "en/one.html")
    page.get_by_label("La trucha").press("Enter")
    assert page.locator(".quiz").count() == 3
    assert page.locator(".quiz button, .quiz details, .mark").count() == 0
    assert violations(page) == []
