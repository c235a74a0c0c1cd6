"""Under stock Quarto a lab keeps its data inline, and its modules are not bundled."""

import shutil
from pathlib import Path

import pytest
from browser.lab_driver import Driver

from coursebook.runtime.toolchain import run_quarto
from pyfigs import data, labs
from pyfigs.numbers import degrees

pytestmark = pytest.mark.slow

PAGE = """---
title: Labs
lang: es
filters: [course]
format: {{html: {{minimal: true}}}}
---

::: {{.lab}}
```{{=html}}
{mount}
```
:::
"""


def test_the_3d_view_comes_to_life_with_its_own_plotly(visit, serve, tmp_path):
    students = data.students().head(50)
    plane = labs.plane(students[["age", "approved_1st", "grade_1st"]], students.outcome)
    shutil.copytree(Path(__file__).parents[2] / "_extensions", tmp_path / "_extensions")
    source = tmp_path / "page.qmd"
    source.write_text(PAGE.format(mount=plane._repr_html_()), encoding="utf-8")
    assert run_quarto(["render", str(source), "--quiet"]) == 0

    lab = Driver(visit(serve(tmp_path) + "page.html"), "plane")
    assert lab.page.evaluate("typeof Plotly") == "undefined"
    lab.ask_for_3d()
    lab.press("turn", "Home", "ArrowRight")
    assert lab.value("turn") == degrees(1, 0)
