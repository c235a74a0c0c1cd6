"""What ordinary Quarto does in the browser: folds, columns, plots, and things of other sites."""

import pytest
from accessibility import scrolls_sideways, violations


@pytest.fixture
def open_page(visit, serve, ordinary_site):
    return lambda **options: visit(serve(ordinary_site) + "es/todo.html", **options)


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_it_is_accessible_and_columns_stack_on_a_phone(open_page, width, scheme):
    page = open_page(width=width, color_scheme=scheme)
    left, right = (page.locator(name).bounding_box() for name in ("#fig-a", "#fig-b"))
    assert (left["y"] == right["y"]) == (width > 360)
    assert not scrolls_sideways(page)
    # Its author's red is too pale.
    assert [each for each in violations(page) if "color:red" not in each] == []


def test_a_plot_is_loaded_when_it_comes_into_view_from_disk_too(visit, ordinary_site):
    page = visit((ordinary_site / "es/todo.html").as_uri())
    assert not page.evaluate("'Plotly' in window")
    page.locator("#fig-plotly").scroll_into_view_if_needed()
    page.locator("#fig-plotly .point").nth(2).hover(force=True)
    assert "y=7" in page.locator(".hovertext").text_content()


def test_no_other_site_is_asked_for_anything_until_a_click(open_page, complaints):
    page = open_page()
    video = page.get_by_role("link", name="La clase")
    video.scroll_into_view_if_needed()
    assert complaints == []
    with page.expect_request("https://www.youtube-nocookie.com/embed/abc123"):
        video.click()
    assert page.locator("iframe").get_attribute("title") == "La clase"
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/a.png")):
        page.get_by_role("link", name="Remota").click()
    page.close()
    complaints.clear()


def test_a_collapsed_callout_and_folded_code_open_on_a_click(open_page):
    page = open_page()
    for opener, inside in (("Plegada", "Adentro."), ("Código", "plt.plot([1,2,3])")):
        assert not page.get_by_text(inside).is_visible()
        page.locator("summary", has_text=opener).first.click()
        assert page.get_by_text(inside).is_visible()
