"""A blank book with one chapter of the Quarto that instructors already write."""

import shutil
from pathlib import Path

from running_book import ROOT, run
from small_book import append, replace

SITE_URL = "https://example.org/curso/"


def build_ordinary_book(root):
    run("init", "--blank", "--only", "es", root)
    shutil.copy(
        Path(__file__).parent / "own_course/ordinary-quarto.qmd", root / "chapters/es/todo.qmd"
    )
    shutil.copy(ROOT / "coursebook/scaffold/templates/figure.svg", root / "chapters/bars.svg")
    append(root, "    - chapters/es/todo.qmd", ["_quarto-es.yml"])
    replace(root, "_quarto.yml", 'site-url: ""', f"site-url: {SITE_URL}")
    run("build", root)
