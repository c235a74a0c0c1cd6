import pytest
from browser.conftest import browser, complaints, serve, site_url, visit  # noqa: F401
from slides.lecture import build_lecture


@pytest.fixture(scope="session")
def lecture(made_once):
    """The Spanish folder of the small book in lecture.py."""
    return made_once("lecture", build_lecture) / "_site/es"
