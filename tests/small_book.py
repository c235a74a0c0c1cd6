"""A book of two short pages per language, for tests that edit it."""

import os
import subprocess

from coursebook.pipeline import proofread
from coursebook.project.book import load_book

ES, EN = "chapters/es/one.qmd", "chapters/en/one.qmd"
SETTINGS = """\
course:
  name: Curso
bibliography: references.bib
execute:
  echo: false
"""
EDITION = """\
lang: {language}
book:
  title: "Libro"
  chapters:
    - chapters/{language}/index.qmd
    - part: "Parte"  # a comment
      chapters:
        - chapters/{language}/one.qmd
"""
BIBLIOGRAPHY = """\
@article{pearson1901,
  author = {Pearson, K.},
  title = {On Lines and Planes of Closest Fit to Systems of Points in Space},
  year = {1901},
}
"""
HOME = """\
# Inicio {#sec-home .unnumbered}

[Año]{#term-year}
: Doce meses.

![Un cuadrado.](../square.svg){#fig-square fig-alt="Un cuadrado."}
"""
CHAPTER = """\
# Análisis {#sec-one}

La señal está acá [@pearson1901].

## Detalle {#sec-detail}

Otra oración.
"""


def write(root, path, text):
    (root / path).parent.mkdir(parents=True, exist_ok=True)
    (root / path).write_bytes(text if isinstance(text, bytes) else text.encode())


def append(root, text, paths=(ES, EN)):
    """Gives the line before the first one added."""
    for path in paths:
        before = (root / path).read_text(encoding="utf-8") + "\n"
        write(root, path, before + text + "\n")
    return before.count("\n")


def replace(root, path, old, new):
    text = (root / path).read_text(encoding="utf-8")
    assert old in text
    write(root, path, text.replace(old, new, 1))


def write_small_book(root):
    write(root, "_quarto.yml", SETTINGS)
    write(root, "references.bib", BIBLIOGRAPHY)
    square = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    write(root, "chapters/square.svg", square)
    for language in ("es", "en"):
        write(root, f"_quarto-{language}.yml", EDITION.format(language=language))
        write(root, f"chapters/{language}/index.qmd", HOME)
        write(root, f"chapters/{language}/one.qmd", CHAPTER)
    return root


def problems(root):
    found = proofread(load_book(root))
    for problem in found:
        assert problem.text("es") != problem.text("en")
    return found


def summary(root):
    return sorted({(str(problem.place), problem.key) for problem in problems(root)})


def git(root, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    isolated = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    command = ["git", *identity, *map(str, arguments)]
    done = subprocess.run(command, cwd=root, env=isolated, check=True, capture_output=True)
    return done.stdout.decode()


def commit(root):
    if not (root / ".git").exists():
        git(root, "init", "--initial-branch=main")
    git(root, "add", "--all")
    git(root, "commit", "--message=Edit")
