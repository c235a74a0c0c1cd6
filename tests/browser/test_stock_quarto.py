"""`coursebook quarto render` on the specimen book: a second opinion on our own pages."""

import shutil
import subprocess
import sys

import pytest
from lxml import html
from specimen import ROOT, write_specimen

from coursebook.project.theme import THEME

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def stock_site(tmp_path_factory):
    root = write_specimen(tmp_path_factory.mktemp("stock"))
    shutil.copytree(ROOT / THEME, root / THEME)
    command = ["quarto", "render", root, "--profile", "es", "--to", "html"]
    subprocess.run([sys.executable, "-m", "coursebook", *command], check=True)
    return root / "_book"


def test_stock_quarto_numbers_and_names_things_as_we_do(stock_site, specimen_site):
    def summary(path, reference):
        tree = html.fromstring(path.read_bytes())
        named = [" ".join(link.text_content().split()) for link in tree.find_class(reference)]
        return named, [quiz.get("id") for quiz in tree.find_class("quiz")]

    theirs = summary(stock_site / "chapters/es/blocks.html", "quarto-xref")
    assert theirs == summary(specimen_site / "es/blocks.html", "xref")
    assert theirs[0] == ["Ecuación 1.1", "Figura 1.1", "Tabla 1.1"]


def test_stock_quartos_page_folds_answers_marks_quizzes_and_sets_maths(visit, serve, stock_site):
    page = visit(serve(stock_site) + "chapters/es/blocks.html")
    assert page.inner_text("details.answer") == "Ver respuesta"
    assert page.locator("main .katex-html").count() == 4
    page.get_by_label("La trucha").check()
    page.locator(".quiz-check").first.click()
    assert "branquias" in page.locator(".quiz-status").first.inner_text()
