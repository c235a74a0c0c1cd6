"""The small book with Python in it: cells, an include, a data file and a package of its own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from small_book import SETTINGS, append, write, write_small_book

from coursebook.runtime.store import tree_bytes

ROOT = Path(__file__).parent.parent
SUPPLIER = """\
import os
RATE = 3


def supplies():
    notice = os.environ.get("SMALL_BOOK_NOTICE")
    return {"notice": notice and {"es": notice, "en": notice}}
"""
SETUP = """\
```{python}
import os
from pathlib import Path

import supplier

language = os.environ["QUARTO_PROFILE"]
count = int(Path("../count.txt").read_text())
base = 10
```
"""
PROSE = """\
{{< include ../_setup.qmd >}}

Total `{python} base * count + supplier.RATE` en `{python} language`.
"""


def cell(code, *options):
    return "\n".join(["```{python}", *(f"#| {option}" for option in options), code, "```"])


def write_running_book(root):
    write_small_book(root)
    shutil.copytree(ROOT / "_extensions", root / "_extensions")
    write(root, "_quarto.yml", SETTINGS + "coursebook:\n  supplier: supplier\n")
    write(root, "supplier/__init__.py", SUPPLIER)
    write(root, "chapters/_setup.qmd", SETUP)
    write(root, "chapters/count.txt", "2")
    append(root, PROSE)
    return root


def start(*arguments, **environment):
    return subprocess.Popen(
        [sys.executable, "-m", "coursebook", *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env={**os.environ, "LANGUAGE": "en", "PYTHONUTF8": "1", **environment},
        start_new_session=True,
    )


def run(*arguments, status=0, **environment):
    """What the command printed."""
    process = start(*arguments, **environment)
    printed, _ = process.communicate(timeout=600)
    assert process.returncode == status, printed
    assert "Traceback" not in printed, printed
    return printed


def build(root, **more):
    return run("build", "--html", root, **more)


def site_of(root):
    return tree_bytes(root / "_site")


def text_of(root, page="es/one.html"):
    from lxml import html

    return " ".join(html.parse(root / "_site" / page).find(".//main").text_content().split())
