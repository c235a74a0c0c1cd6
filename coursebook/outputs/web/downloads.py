"""The downloads that a language's pages offer: only those that the build made."""

from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import quote, unquote, urlsplit

from coursebook.markup.html import parse
from coursebook.outputs.notebooks.cells import KERNELS
from coursebook.outputs.web.markup import inner_html
from coursebook.project.book import BOOK_DOWNLOADS, LESSONS, Course

FOLDER = "downloads/"
_PUBLISHED_BRANCH = "gh-pages"


@dataclass(frozen=True)
class Download:
    kind: str
    """Its entry in words/downloads.toml; for a table, its file's name."""
    href: str
    is_notebook: bool
    colab: str
    """Where Colab opens it, if it can."""


@dataclass(frozen=True)
class Downloads:
    course: Course
    language: str
    made: Collection[str]
    """Paths in the site."""

    def without_dead_links(self, markup: str) -> str:
        """A link in the prose to a download that was not made becomes its plain text."""
        if f'href="{FOLDER}' not in markup:
            return markup
        tree = parse(markup)
        for link in tree.xpath(".//a[starts-with(@href, $folder)]", folder=FOLDER):
            if not self._has(unquote(urlsplit(link.get("href")).path)):
                link.drop_tag()
        return inner_html(tree)

    def of_page(self, stem: str) -> list[Download]:
        """A page with no notebook of its own offers the whole lesson's."""
        handouts = self._offer({"handout": f"{stem}.pdf", "handout-key": f"{stem}-key.pdf"})
        # STEM-r may be another chapter, which then has a handout, and that notebook is its own.
        kernels = KERNELS[: 1 if self._has(f"{FOLDER}{stem}-r.pdf") else None]
        own = self._offer({f"chapter-{each.language}": each.file_of(stem) for each in kernels})
        return handouts + (own or self._offer({name: name for name in LESSONS}))

    def of_book(self) -> list[Download]:
        # A chapter may be called "project": it then has a handout, and the notebook is its own.
        others = {"project.ipynb"} if self._has(f"{FOLDER}project.pdf") else set()
        return self._offer({name: name for name in BOOK_DOWNLOADS if name not in others})

    def tables(self) -> list[Download]:
        folder = f"{self.language}/{FOLDER}data/"
        names = sorted(path.removeprefix(folder) for path in self.made if path.startswith(folder))
        return self._offer({name: f"data/{name}" for name in names})

    def _has(self, path: str) -> bool:
        return f"{self.language}/{path}" in self.made

    def _offer(self, names: dict[str, str]) -> list[Download]:
        return [
            self._download(kind, quote(FOLDER + name))
            for kind, name in names.items()
            if self._has(FOLDER + name)
        ]

    def _download(self, kind: str, href: str) -> Download:
        is_notebook = href.endswith(".ipynb")
        repository = urlsplit(self.course.repo_url)
        colab = ""
        if is_notebook and repository.hostname in ("github.com", "www.github.com"):
            place = f"{repository.path}/blob/{_PUBLISHED_BRANCH}/{self.language}/{href}"
            colab = f"https://colab.research.google.com/github{place}"
        return Download(kind, href, is_notebook, colab)
