"""How the labs load, print and answer to a mouse and a finger."""

import pytest
from accessibility import violations
from browser.lab_driver import NAMES, Driver, block_of, page_with

PHONE = {"width": 360, "height": 640, "has_touch": True, "is_mobile": True}
AT_ONCE = [name for name in NAMES if name != "plane"]
FETCHED = "performance.getEntriesByType('resource').map(entry => entry.name)"


@pytest.fixture
def open_page(visit, site):
    return lambda name, language="en", **options: visit(page_with(site, name, language), **options)


@pytest.fixture
def open_lab(open_page):
    return lambda name, **options: Driver(open_page(name, **options), name)


def lab_files(page):
    return [address for address in page.evaluate(FETCHED) if "/labs/" in address]


def test_a_labs_data_loads_only_when_it_comes_near(open_page):
    page = open_page("profiles", **PHONE)
    page.wait_for_load_state("networkidle")
    assert lab_files(page) == []
    Driver(page, "profiles")
    assert len(lab_files(page)) == 1


def test_the_plane_is_a_still_picture_until_the_reader_asks(open_lab):
    lab = open_lab("plane")
    assert lab.still.is_visible()
    assert not any("plotly" in address for address in lab_files(lab.page))
    lab.ask_for_3d()
    assert sum("plotly" in address for address in lab_files(lab.page)) == 1
    assert lab.still.is_hidden()
    assert lab.plot.evaluate("scene => scene === document.activeElement")


@pytest.mark.parametrize("name", NAMES)
def test_without_javascript_the_still_figure_shows(open_page, name):
    block = block_of(open_page(name, java_script_enabled=False), name)
    picture = block.locator("img").bounding_box()
    assert block.locator(".zoom").bounding_box()["height"] < picture["height"] + 20
    assert block.locator("input, button, select").count() == 0


@pytest.mark.parametrize("width", [360, 1280])
@pytest.mark.parametrize("name", AT_ONCE)
def test_a_lab_takes_the_room_kept_for_it_and_gives_it_back_in_print(open_page, name, width):
    page = open_page(name, language="es", width=width, height=400)
    page.evaluate("document.fonts.ready")
    block = block_of(page, name)
    assert block.locator(".lab-live").count() == 0
    before = block.bounding_box()["height"]
    lab = Driver(page, name)
    assert block.bounding_box()["height"] == pytest.approx(before, abs=40)
    assert lab.still.is_hidden()
    assert block.locator("figcaption").is_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.emulate_media(media="print")
    page.wait_for_function("still => still.naturalWidth", arg=lab.still.element_handle())
    assert lab.still.is_visible()
    assert lab.root.is_hidden()


@pytest.mark.parametrize("name", NAMES)
def test_a_lab_works_in_a_page_opened_from_disk(visit, site, name):
    lab = Driver(visit((site / page_with(site, name)).resolve().as_uri()), name)
    if name == "plane":
        lab.ask_for_3d()
    assert lab.plot.is_visible()
    assert lab.root.locator("[type=range]").first.get_attribute("aria-valuetext")


def test_when_the_data_does_not_arrive_the_still_figure_stays(open_page, complaints):
    page = open_page("profiles", height=400)
    page.route("**/labs/*.js", lambda route: route.abort())
    block = block_of(page, "profiles")
    block.scroll_into_view_if_needed()
    block.get_by_text("could not be loaded").wait_for()
    assert block.locator("img").is_visible()
    page.close()
    complaints.clear()


def test_when_plotly_does_not_arrive_the_reader_can_ask_again(open_lab, complaints):
    lab = open_lab("plane")
    lab.page.route("**/plotly*", lambda route: route.abort(), times=1)
    lab.root.locator("button").click()
    lab.says("could not be loaded")
    assert lab.still.is_visible()
    lab.ask_for_3d()
    complaints.clear()


@pytest.mark.parametrize(("gesture", "options"), [("drag", {}), ("swipe", PHONE)])
def test_the_line_follows_its_handle(open_lab, gesture, options):
    lab = open_lab("turning-line", **options)
    ends = [lab.centre(handle) for handle in lab.root.locator(".lab-handle").all()]
    x, y = (sum(pair) / 2 for pair in zip(*ends, strict=True))
    getattr(lab, gesture)(ends[1], (x + 90, y - 90))
    assert lab.value("angle") == "45°"


def test_a_finger_can_scroll_past_a_plot_without_changing_it(open_lab):
    lab = open_lab("turning-line", **PHONE)
    x, y = lab.centre(lab.plot)
    angle, scrolled = lab.value("angle"), lab.page.evaluate("scrollY")
    lab.swipe((x, y + 100), (x, y - 100))
    assert lab.page.evaluate("scrollY") > scrolled + 100
    assert lab.value("angle") == angle


def test_a_finger_turns_the_plane(open_lab):
    lab = open_lab("plane", **PHONE)
    lab.ask_for_3d()
    lab.press("turn", "Home")
    x, y = lab.centre(lab.plot)
    lab.swipe((x + 60, y), (x - 60, y))
    assert lab.value("turn") == "60°"


def test_a_finger_drags_the_threshold(open_lab):
    lab = open_lab("scaling", **PHONE)
    x, y = lab.centre(lab.root.locator(".lab-handle"))
    lab.swipe((x, y), (x, y + 100))
    assert (lab.value("threshold"), lab.shows("needed")) == ("50%", "1")


@pytest.mark.parametrize(("name", "key"), [("biplot", "rank"), ("neighbours", "followed")])
def test_a_tap_picks_the_nearest_point(open_lab, name, key):
    lab = open_lab(name, **PHONE)
    ring = lab.root.locator(".mark-ring")
    first, spot = lab.value(key), lab.centre(ring)
    lab.press(key, "PageDown", "PageUp", "PageUp", "PageDown", "ArrowLeft*9")
    assert lab.value(key) != first
    lab.centre(ring)
    lab.page.touchscreen.tap(*spot)
    lab.settle()
    assert lab.centre(ring) == pytest.approx(spot, abs=2)


def test_an_outcome_can_be_hidden_and_shown_again(open_lab):
    lab = open_lab("biplot")
    whole = lab.picture()
    lab.press("shown", "Space")
    assert lab.picture() != whole
    lab.press("shown", "Space")
    assert lab.picture() == whole


@pytest.mark.parametrize("language", ["es", "en"])
def test_on_a_phone_the_name_nearest_the_admission_grades_tip_is_its_own(open_lab, language):
    lab = open_lab("biplot", language=language, width=360)
    for _ in ("scaled", "unit"):
        own, *others = lab.plot.evaluate("""plot => {
          const arrows = plot.querySelector(".mark-casing").getAttribute("d");
          const [, x, y] = arrows.match(/L(\\S+) ([^M]+)/);
          const outside = (at, from, size) => Math.max(from - at, 0, at - from - size);
          return [...plot.querySelectorAll(".mark-halo")].map(text => text.getBBox())
            .map(box => Math.hypot(outside(x, box.x, box.width), outside(y, box.y, box.height)));
        }""")
        assert own < min(others)
        lab.press("scaled", "ArrowLeft")


@pytest.mark.parametrize("width", [360, 1280])
def test_the_biplots_labels_overlap_in_no_plane(open_lab, width):
    lab = open_lab("biplot", language="es", width=width)
    clashes = lab.root.evaluate("""async root => {
      const choose = (input, index) => {
        input.selectedIndex = index;
        input.dispatchEvent(new Event("change"));
      };
      const clashes = [];
      for (const arrows of root.querySelectorAll("[name^=scaled]"))
        for (let across = 0; across < 8; across++) for (let up = across + 1; up < 8; up++) {
          arrows.click();
          choose(root.querySelector("[name=across]"), across);
          choose(root.querySelector("[name=up]"), up);
          await new Promise(requestAnimationFrame);
          const boxes = [...root.querySelectorAll(".mark-halo")].map(text => text.getBBox());
          const clash = (a, b) => a !== b && Math.abs(a.y - b.y) < 14
            && a.x < b.x + b.width && b.x < a.x + a.width;
          if (boxes.length !== 8 || boxes.some(a => boxes.some(b => clash(a, b))))
            clashes.push([across, up]);
        }
      return clashes;
    }""")
    assert clashes == []


def play_for(lab, milliseconds):
    """The angles passed through, on a clock that the test winds."""
    angles = []
    for _ in range(milliseconds // 100):
        lab.page.clock.run_for(100)
        angles.append(int(lab.value("angle").removesuffix("°")))
    return angles


@pytest.mark.parametrize(("motion", "pictures"), [("no-preference", 15), ("reduce", 3)])
def test_the_line_plays_only_when_asked_and_pauses(open_lab, motion, pictures):
    lab = open_lab("turning-line", reduced_motion=motion)
    lab.press("angle", "Home")
    lab.page.clock.install(time=0)
    lab.page.clock.pause_at(10)
    assert set(play_for(lab, 300)) == {0}
    lab.root.get_by_role("button", name="Play").press("Enter")
    angles = play_for(lab, 1500)
    assert angles == sorted(angles)
    assert len(set(angles)) == pictures
    lab.root.get_by_role("button", name="Pause").press("Enter")
    assert len(set(play_for(lab, 800))) == 1


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_points_glide_to_a_new_map_unless_motion_is_reduced(open_lab, motion, glides):
    lab = open_lab("neighbours", reduced_motion=motion)
    lab.settle()
    lab.page.clock.install(time=0)
    lab.page.clock.pause_at(10)
    lab.control("perplexity").press("Home")
    lab.page.clock.run_for(50)
    early = lab.picture()
    lab.page.clock.run_for(1000)
    assert (lab.picture() != early) == glides


def test_a_lab_follows_a_change_of_theme(open_lab):
    lab = open_lab("profiles", color_scheme="light")
    light = lab.picture()
    lab.page.evaluate("document.documentElement.dataset.theme = 'dark'")
    lab.settle()
    assert lab.picture() != light


@pytest.mark.parametrize("name", ["plane", "neighbours"])
def test_states_that_the_reader_must_ask_for_are_accessible_too(open_lab, name):
    """The check of every page sees each lab as it opens."""
    lab = open_lab(name, color_scheme="dark", **PHONE)
    if name == "plane":
        lab.ask_for_3d()
    else:
        lab.press("method", "ArrowRight*2")
    assert violations(lab.page) == []
