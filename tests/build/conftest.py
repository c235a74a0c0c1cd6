import shutil

import pytest
from executing_book import Pages
from running_book import build, write_running_book


@pytest.fixture(scope="session")
def built_once(tmp_path_factory):
    root = write_running_book(tmp_path_factory.mktemp("running"))
    build(root)
    return root


@pytest.fixture
def book(built_once, tmp_path):
    """Already built, in a folder named as people name them."""
    return shutil.copytree(built_once, tmp_path / "Mis cursos año" / "libro")


@pytest.fixture
def pages(tmp_path):
    return Pages(tmp_path / "Mis cursos año" / "libro")
