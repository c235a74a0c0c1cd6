"""`web.files` on the specimen book, under each setting that changes its links."""

from dataclasses import replace

import pytest
from lxml import html
from specimen import build_specimen

from coursebook.document.manuscript import Manuscript
from coursebook.execute import Executor
from coursebook.outputs import web
from coursebook.outputs.site import content_bytes
from coursebook.pipeline import Pipeline
from coursebook.problems.console import Console
from coursebook.project.book import load_book

NAMES = [
    *("book.pdf", "book-key.pdf", "lesson.ipynb", "lesson-r.ipynb", "project.ipynb"),
    *("offline.zip", "data/table.csv", "blocks.pdf", "blocks-key.pdf"),
]
DOWNLOADS = {f"{language}/downloads/{name}" for language in ("es", "en") for name in NAMES}


@pytest.fixture(scope="module")
def manuscripts(specimen_site):
    book = load_book(specimen_site.parent)
    with Executor(Console("en")) as executor:
        return Pipeline(Console("en"), executor).manuscripts(book).students


@pytest.fixture
def page(manuscripts):
    def make(path, downloads=DOWNLOADS, **course):
        book = manuscripts[0].book
        book = replace(book, course=replace(book.course, **course))
        site = web.files([replace(each, book=book) for each in manuscripts], downloads)
        return html.fromstring(content_bytes(site[path]))

    return make


def links(tree, name):
    return [href for element in tree.find_class(name) for href in element.xpath(".//@href")]


def test_a_page_links_to_its_own_handout_its_key_and_the_notebooks(page):
    names = ["blocks.pdf", "blocks-key.pdf", "lesson.ipynb", "lesson-r.ipynb"]
    assert links(page("es/blocks.html"), "page-downloads") == [f"downloads/{n}" for n in names]


def test_the_downloads_block_lists_what_was_made_and_nothing_else(page):
    assert links(page("en/index.html"), "downloads") == [f"downloads/{n}" for n in NAMES[:7]]
    one = {"en/downloads/book.pdf", "es/downloads/offline.zip"}
    assert links(page("en/index.html", one), "downloads") == ["downloads/book.pdf"]


def test_a_link_in_the_prose_to_an_absent_download_is_plain_text(page):
    assert page("es/index.html").xpath("//article/p/a/@href") == ["downloads/book.pdf"]
    bare = page("es/index.html", set())
    assert "El libro está en book.pdf." in bare.text_content()
    assert bare.xpath("//a[contains(@href, 'downloads')]") == []


def test_a_repository_on_github_gives_colab_and_edit_links(page):
    tree = page("es/blocks.html", repo_url="https://github.com/ana/pca", branch="año-2")
    colab = "https://colab.research.google.com/github/ana/pca/blob/gh-pages/es/downloads/"
    assert links(tree, "colab") == [colab + "lesson.ipynb", colab + "lesson-r.ipynb"]
    assert tree.find_class("colab")[0].text == "Abrir en Colab"
    assert links(tree, "edit") == [
        "https://github.com/ana/pca/edit/a%C3%B1o-2/chapters/es/blocks.qmd"
    ]
    assert not tree.find_class("upload")


@pytest.mark.parametrize("repository", ["", "https://example.org/github.com/ana/pca"])
def test_without_github_there_is_a_line_on_uploading_and_no_colab_link(page, repository):
    tree = page("en/blocks.html", repo_url=repository)
    assert links(tree, "colab") == []
    assert "Upload notebook" in tree.find_class("upload")[0].text
    assert bool(links(tree, "edit")) == bool(repository)


def test_the_sites_address_makes_translations_and_the_way_home_absolute(page):
    address = "https://example.org/pca/"
    alternates = page("en/blocks.html", site_url=address).xpath("//link[@hreflang]/@href")
    assert alternates == [address + "es/blocks.html", address + "en/blocks.html"]
    assert page("404.html", site_url=address).xpath("//a/@href")[0] == address + "es/index.html"


def test_settings_and_titles_stay_text(page):
    tree = page("es/blocks.html")
    assert tree.findtext(".//title") == "Bloques <b> & «más» · Muestra"
    assert "Curso <i>" in tree.find_class("colophon")[0].text_content()
    assert tree.xpath("//b | //i") == []


def test_a_notice_about_the_data_is_on_every_page_in_its_language(manuscripts, page):
    site = web.files([replace(each, notice=f"<{each.language}>") for each in manuscripts], set())
    for path in set(site) - {"404.html"}:
        if path.endswith(".html"):
            notices = html.fromstring(content_bytes(site[path])).find_class("notice")
            expected = [f"<{path[:2]}>"] if "/" in path else ["<es>", "<en>"]
            assert [notice.text for notice in notices] == expected
    assert not page("es/blocks.html").find_class("notice")


def test_one_language_alone_does_not_link_to_the_other(manuscripts):
    site = web.files(manuscripts[1:], set())
    for path in ["index.html", "en/blocks.html"]:
        assert html.fromstring(content_bytes(site[path])).xpath("//*[@hreflang='es']") == []


def test_asking_for_one_page_converts_that_page_alone_and_only_once(manuscripts, monkeypatch):
    converted = []
    key, tree = Manuscript.key, Manuscript.tree

    def counting(self, page, view):
        converted.append((self.language, page.stem))
        return tree(self, page, view)

    # New keys, as if every page had been edited.
    monkeypatch.setattr(Manuscript, "key", lambda *asked: key(*asked) + " edited")
    monkeypatch.setattr(Manuscript, "tree", counting)
    for _ in range(2):
        content_bytes(web.files(manuscripts, DOWNLOADS)["es/blocks.html"])
    assert converted == [("es", "blocks")]


def test_two_clean_builds_give_the_same_bytes(specimen_site, tmp_path):
    def contents(site):
        return {p.relative_to(site): p.read_bytes() for p in site.rglob("*") if p.is_file()}

    first, second = contents(specimen_site), contents(build_specimen(tmp_path) / "_site")
    assert [path for path in first | second if first.get(path) != second.get(path)] == []
