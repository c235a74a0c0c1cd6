"""`coursebook new`."""

from pathlib import Path

import pymupdf
import pytest
from small_book import replace, summary, write, write_small_book

from coursebook.cli import main
from coursebook.project.book import load_book


@pytest.fixture
def root(tmp_path):
    return write_small_book(tmp_path)


def stems(root, language):
    return [chapter.stem for chapter in load_book(root).editions[language].chapters]


def files(root):
    found = (path for path in root.rglob("*") if ".coursebook" not in path.parts)
    return {path: path.read_bytes() for path in found if path.is_file()}


def test_a_new_chapter_gets_its_page_handout_key_and_place_in_the_notebook(root):
    assert main(["new", "review", str(root)]) == 0
    assert "{python}" not in (root / "chapters/en/review.qmd").read_text(encoding="utf-8")
    assert main(["build", str(root)]) == 0
    for language, answer in (("es", "Dos de las tres"), ("en", "Two of the three")):
        site = root / "_site" / language
        assert answer in (site / "review.html").read_text(encoding="utf-8")
        assert answer in (site / "downloads/lesson.ipynb").read_text(encoding="utf-8")
        for name, has_answer in (("review.pdf", False), ("review-key.pdf", True)):
            with pymupdf.open(site / "downloads" / name) as pdf:
                assert (answer in "".join(page.get_text() for page in pdf)) == has_answer


def test_the_lists_gain_one_line_and_keep_their_comments_and_line_ends(root):
    before = b"\xef\xbb\xbf" + (root / "_quarto-es.yml").read_bytes().replace(b"\n", b"\r\n")
    write(root, "_quarto-es.yml", before.rstrip())
    main(["new", "review", str(root)])
    line = b"        - chapters/es/review.qmd\r\n"
    assert (root / "_quarto-es.yml").read_bytes() == before + line


def test_a_numbered_name_goes_where_its_number_says_and_labels_never_clash(root):
    for stem in ("10-one", "9-one", "09b-detail", "last"):
        assert main(["new", stem, str(root)]) == 0
    expected = ["index", "one", "9-one", "09b-detail", "10-one", "last"]
    assert stems(root, "es") == stems(root, "en") == expected
    assert summary(root) == []


@pytest.mark.parametrize("stem", ["one", "ONE", "one-key", "book", "año", "a b", "../x", "draft"])
def test_a_name_that_is_taken_or_unusable_changes_nothing(root, stem, capsys):
    write(root, "chapters/en/draft.qmd", "Mine.")
    before = files(root)
    assert main(["new", stem, str(root)]) == 1
    assert stem in capsys.readouterr().err
    assert files(root) == before


def test_a_list_that_cannot_be_written_changes_nothing(root, monkeypatch):
    before, open_path = files(root), Path.open

    def read_only(path, mode="r", *more, **options):
        if path.name == "_quarto-en.yml" and mode not in ("r", "rb"):
            raise PermissionError(13, "Permission denied", str(path))
        return open_path(path, mode, *more, **options)

    monkeypatch.setattr(Path, "open", read_only)
    assert main(["new", "review", str(root)]) == 1
    assert files(root) == before


def test_a_list_on_one_line_is_left_alone(root):
    old = "chapters:\n        - chapters/en/one.qmd"
    replace(root, "_quarto-en.yml", old, "chapters: [chapters/en/one.qmd]")
    before = files(root)
    assert main(["new", "review", str(root)]) == 1
    assert files(root) == before
