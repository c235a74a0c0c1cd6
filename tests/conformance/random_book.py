"""One small book of random chapters. Both editions have the same text."""

import yaml
from conformance.markers import LANGUAGES, Spot
from conformance.random_chapter import RandomChapter
from conformance.random_text import Ledger
from small_book import SETTINGS, write

FIXED_PAGES = {
    "index": "# Inicio {.unnumbered}\n\n::: {.quiz-progress}\n:::\n\n::: {.downloads}\n:::\n",
    "glossary": "# Glosario {#sec-glossary}\n\n[Año]{#term-year}\n: Doce meses.\n",
    "references": "# Referencias\n\n::: {#refs}\n:::\n",
}


def random_book(seeds):
    """Its ledger, whose `files` are the whole book."""
    ledger = Ledger()
    stems = [f"seed{seed}" for seed in seeds]
    pages = {f"seed{seed}": RandomChapter(ledger, seed).write(f"seed{seed}") for seed in seeds}
    comment = RandomChapter(ledger, 0).comment(Spot("extra", ("notebooks/",)))
    ledger.files |= {"_quarto.yml": SETTINGS, "references.bib": "".join(ledger.works)}
    for language in LANGUAGES:
        paths = {stem: f"chapters/{language}/{stem}.qmd" for stem in FIXED_PAGES | pages}
        book = {
            "title": "Libro",
            "chapters": [paths[stem] for stem in ("index", *stems)],
            "appendices": [paths["glossary"], paths["references"]],
        }
        ledger.files[f"_quarto-{language}.yml"] = yaml.safe_dump({"lang": language, "book": book})
        ledger.files[f"notebooks/{language}/extra.qmd"] = f"# Extra\n\nTexto.\n\n{comment}\n"
        ledger.files |= {paths[stem]: text for stem, text in (FIXED_PAGES | pages).items()}
    return ledger


def write_files(root, files):
    for path, content in files.items():
        write(root, path, content)
    return root
