"""A small book of the cases in markup_cases.toml. Both editions have the same text."""

import shutil
import tomllib
from pathlib import Path

import yaml
from conformance.markers import LANGUAGES
from running_book import ROOT
from small_book import write

CASES = tomllib.loads(Path(__file__).with_name("markup_cases.toml").read_text(encoding="utf-8"))
CHAPTERS = {
    "index": "# Home {.unnumbered}\n\nWelcome.\n",
    **{
        table.lower(): f"# {table} {{#sec-{table.lower()}}}\n\n" + "\n".join(cases.values())
        for table, cases in CASES.items()
    },
    "plain": "# No number {#sec-plain -}\n\n## Nor here\n\nText.\n",
    "front": '---\ntitle: "From front matter"\ndescription: "Described."\n---\n\n## Its section\n',
    "details": '---\ntitle: "Details"\nsubtitle: "Under it"\nauthor: "A. Author"\n'
    "date: 2027-03-01\nexecute:\n  echo: true\n---\n\n```{python}\n6 * 7\n```\n",
}
APPENDICES = {
    "glossary": "# Glossary {#sec-glossary}\n\n[Loading]{#term-loading}\n: A weight.\n",
    "references": "# References {#sec-references}\n\n::: {#refs}\n:::\n",
}
WORKS = {
    "pearson1901": ("Pearson, K.", "On Lines and Planes"),
    "hotelling1933": ("Hotelling, H.", "Analysis of a Complex"),
    "spearman1904": ("Spearman, C.", "General Intelligence"),
}
FILES = {
    "_variables.yml": "room: B12\n",
    "chapters/marks.csv": "mark\n7\n",
    "chapters/_part.qmd": "From another file.\n",
    "chapters/square.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
    "references.bib": "".join(
        f"@book{{{key}, author = {{{author}}}, title = {{{title}}}, year = {key[-4:]}}}\n"
        for key, (author, title) in WORKS.items()
    ),
}


def write_cases_book(root):
    settings = yaml.safe_load((ROOT / "_quarto.yml").read_bytes())
    del settings["coursebook"]
    settings.pop("csl", None)
    settings |= {"course": {"name": "Course", "term": "2026"}, "bibliography": "references.bib"}
    files = {**FILES, "_quarto.yml": yaml.safe_dump(settings)}
    for language in LANGUAGES:
        paths = {stem: f"chapters/{language}/{stem}.qmd" for stem in CHAPTERS | APPENDICES}
        book = {
            "title": "Cases",
            "chapters": ["index.qmd", *map(paths.get, CHAPTERS)],
            "appendices": list(map(paths.get, APPENDICES)),
        }
        files[f"_quarto-{language}.yml"] = yaml.safe_dump({"lang": language, "book": book})
        files |= {paths[stem]: text for stem, text in (CHAPTERS | APPENDICES).items()}
    for path, text in files.items():
        write(root, path, text)
    shutil.copy(ROOT / "index.qmd", root)
    shutil.copytree(ROOT / "_extensions", root / "_extensions")
    return root
