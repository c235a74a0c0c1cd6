"""A book in one language and not about PCA: ordinary chapters, and things too large for a slide."""

import re
from pathlib import Path

import yaml
from running_book import cell
from small_book import BIBLIOGRAPHY, SETTINGS, write

from coursebook.execute import Executor
from coursebook.outputs import slides, web
from coursebook.outputs.site import content_bytes, make_all
from coursebook.pipeline import Pipeline
from coursebook.problems.console import Console
from coursebook.project.book import load_book

ORDINARY, QUARTO = (
    Path(__file__).with_name(f"{stem}.qmd").read_text("utf-8") for stem in ("ordinary", "quarto")
)
HELD = re.sub(r"(?<=[#@])(fig|tbl|eq|sec)-", r"\1-held-", ORDINARY)
ROWS, COLUMNS, LINES, WORDS, ITEMS = 45, 18, 60, 500, 30
PLOTS = {
    "default": "plt.plot([0, 1], label='sube')\nplt.legend()\nplt.title('Título')\nplt.ylabel('y')",
    "large": "plt.figure(figsize=(9, 5))\nplt.barh(['uno', 'dos'], [1, 2])\nplt.xlabel('x')",
    "crowded": "plt.figure(figsize=(5, 7))\nplt.barh([f'fila {i}' for i in range(38)], range(38))",
}


def words(stem, count):
    return " ".join(f"{stem}{at}{'.' * (at % 17 == 16)}" for at in range(count))


def table(rows):
    head, *body = rows
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["--"] * len(head), *body])


def plot(name):
    code = f"import matplotlib.pyplot as plt\n{PLOTS[name]}\nplt.show()"
    return cell(code, f"label: fig-{name}", f"fig-cap: {words(name, 12)}", "fig-alt: Un gráfico.")


def oversized():
    tall = [["Fila", "Valor"], *([f"fila{at}", f"{at}"] for at in range(ROWS))]
    wide = [[f"{row}columna{at}" for at in range(COLUMNS)] for row in "abc"]
    code = "\n".join(f"linea{at} = {at}" for at in range(LINES))
    grouped = "pd.DataFrame(1, pd.MultiIndex.from_product([['g0', 'g1'], range(20)]), ['v'])"
    parts = [
        "# Demasiado grande",
        f"## Un título que no entra en un renglón, {words('titulo', 12)}",
        f"{table(tall)}\n\n: Alta. {{#tbl-tall}}",
        "## Lo demás",
        f"{table(wide)}\n\n: Ancha. {{#tbl-wide}}",
        cell(f"import pandas as pd\n{grouped}"),
        cell(f"{code}\nprint('{words('salida', 60)}')", "echo: true"),
        f"::: {{.callout-note}}\n{words('aviso', WORDS)}\n:::",
        "::: {.predict}\n¿Cuánto?\n\n::: {.answer}",
        f"{words('respuesta', WORDS)}\n\n{plot('default')}\n\nÚltima.\n:::\n:::",
        "\n".join(f"{at + 1}. punto{at}" for at in range(ITEMS)),
        f"$$ {' + '.join(f'a_{{{at}}} x' for at in range(40))} $$ {{#eq-long}}",
        plot("large"),
        plot("crowded"),
    ]
    return "\n\n".join(parts) + "\n"


def write_slides(root):
    """Only the decks and the website's shared files, which is much quicker than a build."""
    console = Console("en")
    with Executor(console) as executor:
        manuscripts = Pipeline(console, executor).manuscripts(load_book(root)).students[:1]
    own = slides.files(manuscripts, {})
    site = {**web.files(manuscripts, own), **own}
    for path, content in make_all(site).items():
        write(root, f"_site/{path}", content_bytes(content))


def build_lecture(root):
    pages = {
        "index": "# Inicio {.unnumbered}\n",
        "ordinary": ORDINARY,
        "oversized": oversized(),
        "quarto": QUARTO,
        "held": f"---\nanswers: false\n---\n\n{HELD}",
        "draft": "---\ndraft: true\n---\n\n# Borrador\n",
        "appendix": "# Apéndice\n\nTexto.\n",
    }
    write(root, "_quarto.yml", SETTINGS)
    write(root, "references.bib", BIBLIOGRAPHY)
    square = '<rect width="90" height="60" fill="teal"/>'
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg" width="90" height="60">{square}</svg>'
    write(root, "chapters/square.svg", drawing)
    write(root, "chapters/only-projected.svg", drawing.replace("teal", "navy"))
    *chapters, appendix = (f"chapters/es/{stem}.qmd" for stem in pages)
    book = {"title": "Aves", "chapters": chapters, "appendices": [appendix]}
    write(root, "_quarto-es.yml", yaml.safe_dump({"lang": "es", "book": book}))
    for stem, text in pages.items():
        write(root, f"chapters/es/{stem}.qmd", text)
    write_slides(root)
