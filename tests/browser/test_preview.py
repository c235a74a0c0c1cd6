import re
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from running_book import cell, start, write_running_book
from small_book import EN, ES, append, replace, write

PATIENCE = 120_000


@pytest.fixture
def previewed(tmp_path, browser):
    book = write_running_book(tmp_path / "libro")
    append(book, "\n\n".join(f"Párrafo {number}." for number in range(80)))
    append(book, "::: {.question}\n¿Qué?\n\n::: {.answer}\nEsto.\n:::\n:::")
    process = start("preview", book, "--no-browser", "--port", "0")
    url = re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
    page = browser.new_page()
    page.set_default_timeout(PATIENCE)
    # Opened before the first build has ended, the page arrives by itself.
    page.goto(url + "es/one.html")
    page.get_by_text("Total 23").wait_for()
    yield book, page, process
    page.close()
    process.kill()
    process.wait()


def printed_by(process):
    process.terminate()
    return process.communicate(timeout=60)[0]


def test_a_saved_paragraph_appears_where_the_reader_was_with_no_cell_executed(previewed):
    book, page, process = previewed
    page.get_by_text("Ver respuesta").click()
    # The fonts are made on first request, and the text moves when they arrive.
    page.wait_for_load_state()
    page.evaluate("document.fonts.ready")
    page.evaluate("scrollTo(0, 1500)")
    top = page.evaluate("scrollY")
    assert top == 1500
    for path in (ES, EN):
        replace(book, path, "Párrafo 79.", "Cambiado.")
    page.get_by_text("Cambiado.").wait_for()
    page.wait_for_function("top => Math.abs(scrollY - top) < 5", arg=top)
    page.get_by_text("Esto.").wait_for(state="visible")
    assert "executed" not in printed_by(process).partition("Updated")[2]


def test_a_mistake_shows_over_the_last_good_page_and_clears(previewed):
    book, page, _ = previewed
    line = append(book, "Ver `{python} <b>no</b>` y @fig-nada.")
    box = page.locator("#preview-problems.errors")
    box.get_by_text(f"{ES}:{line + 1}:").first.wait_for()
    assert box.locator("b").count() == 0
    assert page.get_by_text("Total 23").count() == 1
    for path in (ES, EN):
        replace(book, path, "`{python} <b>no</b>` y @fig-nada", "el arreglo")
    page.get_by_text("Ver el arreglo.").wait_for()
    assert box.count() == 0


def test_a_change_in_one_language_is_shown_with_a_notice(previewed):
    book, page, _ = previewed
    append(book, "## Solo acá {#sec-only}\n\nSin traducir.", [ES])
    page.get_by_text("Sin traducir.").wait_for()
    assert "one.qmd" in page.locator("#preview-problems.notices").text_content()


def test_edits_to_the_package_and_the_data_reach_the_page(previewed):
    book, page, _ = previewed
    replace(book, "supplier/__init__.py", "RATE = 3", "RATE = 4")
    page.get_by_text("Total 24").wait_for()
    replace(book, "chapters/count.txt", "2", "5")
    page.get_by_text("Total 54").wait_for()


def test_an_endless_cell_is_named_holds_up_no_prose_and_is_cancelled_by_its_fix(previewed):
    book, page, _ = previewed
    line = append(book, cell("while True: pass"))
    box = page.locator("#preview-problems.running")
    box.get_by_text(f"{ES}:{line + 1}:").wait_for()
    assert page.get_by_text("Total 23").count() == 1
    page.goto(page.url.replace("one.html", "index.html"))
    replace(book, "chapters/es/index.qmd", "Doce meses.", "Cuatro estaciones.")
    page.get_by_text("Cuatro estaciones.").wait_for()
    box.get_by_text(f"{ES}:{line + 1}:").wait_for()
    page.goto(page.url.replace("index.html", "one.html"))
    for path in (ES, EN):
        replace(book, path, "while True: pass", "print(6 * 7 * 101)")
    page.get_by_text("4242").wait_for()
    assert box.count() == 0


def test_a_cell_stuck_on_a_helper_is_cancelled_when_the_helper_is_fixed(previewed):
    book, page, _ = previewed
    write(book, "chapters/stuck.py", "while True: pass")
    append(book, cell("exec(Path('../stuck.py').read_text())"))
    page.locator("#preview-problems.running").get_by_text(ES).wait_for()
    write(book, "chapters/stuck.py", "print(6 * 7 * 101)")
    page.get_by_text("4242").wait_for()


def test_a_stopped_preview_says_so_in_the_page(previewed):
    _, page, process = previewed
    printed_by(process)
    page.locator("#preview-problems.stopped").get_by_text("The preview has stopped").wait_for()


def test_only_the_site_is_served_and_only_under_the_machines_own_name(previewed):
    _, page, _ = previewed
    base = page.url.removesuffix("es/one.html")
    assert urlopen(base + "es/downloads/one.pdf").read().startswith(b"%PDF")
    for request, status in [
        (Request(base + "_quarto.yml"), 404),
        (Request(page.url, headers={"Host": "example.org"}), 403),
    ]:
        with pytest.raises(HTTPError) as refusal:
            urlopen(request)
        assert refusal.value.code == status
