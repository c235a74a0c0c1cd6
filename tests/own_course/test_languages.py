"""One edition is enough, and a chapter may be in either language alone."""

import io
import posixpath
import zipfile

import pytest
from conformance.outputs import pdf
from lxml import html
from running_book import run, site_of, text_of
from small_book import EN, ES, append, problems, replace, write, write_small_book


def list_after(root, language, before, stem):
    line = f"        - chapters/{language}/{stem}.qmd\n"
    replace(root, f"_quarto-{language}.yml", f"{before}.qmd\n", f"{before}.qmd\n{line}")


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    root = write_small_book(tmp_path_factory.mktemp("languages"))
    write(root, "chapters/es/solo.qmd", "# Solo {#sec-solo}\n\n$$ x $$ {#eq-solo}\n")
    write(root, "chapters/en/only.qmd", "# Only\n\nText.\n")
    for language in ("es", "en"):
        write(root, f"chapters/{language}/last.qmd", "# Fin\n\nTexto.\n")
        list_after(root, language, "one", "last")
    list_after(root, "es", "one", "solo")
    list_after(root, "en", "last", "only")
    append(root, "Ver @eq-solo y [esto](solo.qmd).")
    assert run("build", root).count("notice: the chapter") == 2
    return root


def test_the_other_edition_leads_to_an_untranslated_chapter_and_says_so(book):
    page = html.parse(book / "_site/en/solo.html")
    assert "This chapter is only in Spanish." in text_of(book, "en/solo.html")
    assert page.xpath("//article//a/@href") == ["../es/solo.html"]
    assert "Este capítulo está solo en inglés." in text_of(book, "es/only.html")
    assert "thischapterisonlyinspanish" in pdf(book / "_site/en/downloads/book.pdf").text


def test_both_editions_number_their_chapters_alike(book):
    for language in ("es", "en"):
        contents = html.parse(book / f"_site/{language}/one.html").find(".//nav[@id='contents']")
        entries = [each.text_content() for each in contents.xpath("ul/li/a[span]")]
        assert entries == ["1 Análisis", "2 Solo", "3 Fin", "4 Only"]


def test_a_reference_to_it_crosses_to_its_language(book):
    links = html.parse(book / "_site/en/one.html").xpath("//p[starts-with(., 'Ver')]/a")
    assert [(a.text, a.get("href")) for a in links] == [
        ("Equation\u00a02.1", "../es/solo.html#eq-solo"),
        ("esto", "../es/solo.html"),
    ]


def test_no_link_of_the_zip_is_dead(book):
    with zipfile.ZipFile(io.BytesIO(site_of(book)["en/downloads/offline.zip"])) as archive:
        names = set(archive.namelist())
        for name in (each for each in names if each.endswith(".html") and "slides" not in each):
            for link in html.fromstring(archive.read(name)).xpath("//a/@href"):
                if path := link.partition("#")[0]:
                    assert posixpath.normpath(f"{posixpath.dirname(name) or '.'}/{path}") in names


@pytest.mark.parametrize(("kept", "gone"), [("es", "en"), ("en", "es")])
def test_one_edition_is_enough(tmp_path, kept, gone):
    (write_small_book(tmp_path) / f"_quarto-{gone}.yml").unlink()
    assert problems(tmp_path) == []
    run("build", "--html", tmp_path)
    assert {name.partition("/")[0] for name in site_of(tmp_path)} & {"es", "en"} == {kept}
    assert f"../{gone}/".encode() not in site_of(tmp_path)[f"{kept}/one.html"]


def test_chapters_in_both_are_still_held_together_unless_they_are_drafts(tmp_path):
    append(write_small_book(tmp_path), "$$ x $$", [ES])
    assert [(p.key, p.notice) for p in problems(tmp_path)] == [("parity.formula_alone", False)]
    replace(tmp_path, EN, "", "---\ndraft: true\n---\n\n")
    assert [(p.key, p.notice) for p in problems(tmp_path)] == [("parity.formula_alone", True)]
