"""The small book's four pages as bare cells, executed in this process with nothing rendered."""

import json

from running_book import cell
from small_book import EN, ES, SETTINGS, write, write_small_book

from coursebook.execute import Executor
from coursebook.execute.supplies import supplies_for
from coursebook.pipeline import sources_of
from coursebook.project.book import load_book

HOME_ES, HOME_EN = "chapters/es/index.qmd", "chapters/en/index.qmd"
ALL_PAGES = (HOME_ES, ES, HOME_EN, EN)


class Pages:
    """Each `execute` is a new command, as a build is. It is its own console, to hear what ran."""

    language = "en"

    def __init__(self, root):
        self.root = write_small_book(root)
        write(root, "_quarto.yml", SETTINGS + "coursebook:\n  supplier: supplier\n")
        write(root, "supplier/__init__.py", "COLUMNS = ['age', 'grade']\nsupplies = dict\n")

    def write(self, path, *cells, prose="Texto."):
        write(self.root, path, "\n\n".join(["# Título", prose, *map(cell, cells)]) + "\n")

    def execute(self):
        """What each page with code prints."""
        self.ran, book = [], load_book(self.root)
        with Executor(self) as executor:
            executor.start(book, supplies_for(book), sources_of(book))
            executed = executor.finish()
        self.outputs = {
            chapter.path: json.loads((results / "results.json").read_bytes())["outputs"]
            for chapter, (_, results) in executed.items()
            if results
        }
        return {
            path: "".join(each.get("stdout", "") for shown in cells for each in shown).strip()
            for path, cells in self.outputs.items()
        }

    def say(self, key, path, **_):
        self.ran.append(path)

    def report(self, problems):
        pass
