import shutil

import pytest
from executing_book import Pages
from running_book import build, write_running_book


@pytest.fixture(scope="session")
def built_once(made_once):
    return made_once("running", lambda root: build(write_running_book(root)))


@pytest.fixture
def book(built_once, tmp_path):
    """Already built, in a folder named as people name them."""
    return shutil.copytree(built_once, tmp_path / "Mis cursos año" / "libro")


@pytest.fixture
def pages(tmp_path):
    return Pages(tmp_path / "Mis cursos año" / "libro")
