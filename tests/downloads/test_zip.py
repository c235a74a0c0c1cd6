"""What the zip holds. browser/test_offline.py opens its pages."""

import posixpath
from urllib.parse import unquote, urlsplit
from zipfile import ZipFile

from lxml import html


def test_it_holds_one_languages_pages_pdfs_notebooks_and_data(edition):
    downloads = [path for path in (edition / "downloads").rglob("*.*") if path.suffix != ".zip"]
    assert {path.suffix for path in downloads} == {".pdf", ".ipynb", ".csv"}
    with ZipFile(edition / "downloads/offline.zip") as bundle:
        for path in downloads:
            assert bundle.read(path.relative_to(edition.parent).as_posix()) == path.read_bytes()
        pages = {name for name in bundle.namelist() if name.endswith(".html")}
    own = {path.relative_to(edition.parent).as_posix() for path in edition.rglob("*.html")}
    assert pages == {"index.html", *own}


def test_its_pages_point_only_at_what_it_holds(edition):
    with ZipFile(edition / "downloads/offline.zip") as bundle:
        names = set(bundle.namelist())
        for name in (name for name in names if name.endswith(".html")):
            page = html.fromstring(bundle.read(name))
            addresses = map(urlsplit, page.xpath("//*[not(self::base)]/@href | //@src"))
            paths = {unquote(each.path) for each in addresses if each.path and not each.scheme}
            folder = posixpath.join(posixpath.dirname(name), page.xpath("string(//base/@href)"))
            assert {posixpath.normpath(posixpath.join(folder, path)) for path in paths} <= names
