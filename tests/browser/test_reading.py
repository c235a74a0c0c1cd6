import pytest
from accessibility import scrolls_sideways, settle, violations


def test_the_root_leads_to_spanish_and_offers_english(read):
    links = read("index.html").locator("main a").all()
    assert [link.get_attribute("href") for link in links] == ["es/index.html", "en/index.html"]


def test_the_language_switch_keeps_the_page_and_the_section(read):
    page = read("es/blocks.html")
    assert page.inner_text(".languages") == "Español / English"
    page.evaluate("document.querySelector('#sec-wide').scrollIntoView()")
    settle(page)
    page.get_by_role("link", name="English").click()
    page.wait_for_url("**/en/blocks.html#sec-wide")
    assert page.get_attribute("html", "lang") == "en"


@pytest.mark.parametrize("scripts", [True, False])
def test_a_phone_opens_the_contents_with_or_without_javascript(read, scripts):
    page = read("en/index.html", width=360, java_script_enabled=scripts)
    assert not page.locator(".contents").is_visible()
    page.click(".open-contents")
    page.locator(".contents").get_by_text("Repaso").click()
    page.wait_for_url("**/progress.html")


def test_an_answer_opens_by_keyboard(read):
    page = read("es/blocks.html")
    assert "dromedario" not in page.inner_text("article")
    page.get_by_text("Ver respuesta").press("Enter")
    assert "dromedario" in page.inner_text("article")


def test_the_choice_of_r_and_of_theme_hold_across_pages(read):
    page = read("en/blocks.html", color_scheme="dark")
    assert page.get_attribute("html", "data-theme") == "dark"
    page.get_by_label("Dark theme").click()
    page.get_by_role("tab", name="Python").press("ArrowRight")
    page.click("a[rel=next]")
    page.wait_for_url("**/progress.html")
    assert page.locator("pre:visible").all_inner_texts() == ["in_r <- 2"]
    assert page.get_attribute("html", "data-theme") == "light"


def test_without_javascript_both_languages_of_code_show(read):
    page = read("en/progress.html", java_script_enabled=False)
    assert page.locator("pre:visible").all_inner_texts() == ["in_python = 2", "in_r <- 2"]


def test_the_copy_button_copies_the_code_alone(read):
    page = read("en/progress.html", permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy").click()
    page.get_by_text("Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == "in_python = 2"


def test_wide_things_scroll_by_keyboard_in_their_own_box_and_never_the_page(read):
    page = read("es/blocks.html", width=360)
    page.evaluate("document.fonts.ready")
    assert not scrolls_sideways(page)
    for selector in [".scroll-formula", ".too-wide", ".scroll-table", ".scroll-code"]:
        box = page.locator(selector).first
        assert box.get_attribute("tabindex") == "0"
        box.press("ArrowRight")
        page.wait_for_function("(box) => box.scrollLeft > 0", arg=box.element_handle())
    assert violations(page) == []


def test_a_formula_keeps_its_comma_at_any_width(read):
    stranded = read("es/blocks.html").evaluate("""() => {
        const whole = document.querySelector(".punctuated");
        const comma = document.createRange();
        comma.selectNode(whole.lastChild);
        const last = [...whole.querySelectorAll(".katex-base")].at(-1);
        return [...Array(300).keys()].filter((extra) => {
            whole.closest("p").style.width = `${100 + extra}px`;
            return comma.getBoundingClientRect().left < last.getBoundingClientRect().right - 1;
        });
    }""")
    assert stranded == []


def test_a_tap_enlarges_a_figure_to_the_size_it_was_drawn_at(read):
    page = read("es/blocks.html", width=360, has_touch=True, color_scheme="dark")
    small = page.locator("#fig-square img")
    small.tap()
    large = page.locator("dialog.enlarged img")
    assert large.bounding_box()["width"] >= float(small.get_attribute("width")) > 360
    assert violations(page) == []
    page.keyboard.press("Escape")
    assert not large.is_visible()


def test_a_term_is_explained_in_place_and_the_keyboard_returns_to_it(read):
    page = read("es/blocks.html", width=360)
    page.locator("a.term").press("Enter")
    page.locator(".definition .katex").wait_for()
    assert "de una variable" in page.inner_text(".definition")
    assert not scrolls_sideways(page)
    assert violations(page) == []
    page.keyboard.press("Escape")
    assert page.locator("a.term:focus").count() == 1
    assert page.url.endswith("blocks.html")


def test_pages_opened_from_disk_keep_their_maths_glossary_and_search(visit, specimen_site):
    page = visit((specimen_site / "es/blocks.html").as_uri())
    page.click("a.term")
    page.locator(".definition .katex").wait_for()
    page.click(".open-search")
    page.keyboard.type("analisis")
    page.locator(".search mark").wait_for()
    assert page.evaluate("document.fonts.load('1em KaTeX_Main').then((found) => found.length)")


def test_print_has_the_text_and_opened_answers_only(read):
    pymupdf = pytest.importorskip("pymupdf")
    page = read("en/blocks.html", color_scheme="dark")
    page.get_by_text("Show hint").click()
    with pymupdf.open(stream=page.pdf()) as pdf:
        text = " ".join(" ".join(sheet.get_text() for sheet in pdf).split())
    for printed in ["animal", "joroba", "any telephone", "Acumuladas", "La ballena"]:
        assert printed in text
    for absent in ["dromedario", "Show answer", "Amamanta", "Search", "Next", "Copy", "Check"]:
        assert absent not in text
    page.emulate_media(media="print")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"


@pytest.mark.parametrize("wrong", ["nothing", "es/gone.html", "a/b/c/d.html"])
def test_the_404_page_finds_the_book_from_any_depth(read, specimen_url, complaints, wrong):
    page = read(wrong)
    page.wait_for_selector(f"a[href='{specimen_url}en/index.html']")
    assert violations(page) == []
    page.get_by_text("Ir al inicio").click()
    page.wait_for_url(specimen_url + "es/index.html")
    complaints[:] = [each for each in complaints if "status of 404" not in each]


def test_a_percent_sign_takes_more_room_than_a_digit(read):
    page = read("es/blocks.html", width=360)
    page.evaluate("document.fonts.ready")
    measure = """(article, text) => {
        const span = Object.assign(document.createElement('span'), { textContent: text });
        return article.appendChild(span).getBoundingClientRect().width;
    }"""
    article = page.locator("article").first
    assert article.evaluate(measure, "%") > article.evaluate(measure, "0")
