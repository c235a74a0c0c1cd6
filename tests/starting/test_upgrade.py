"""`coursebook upgrade`, on the book that the first release's own `init` makes."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from itertools import count
from pathlib import Path

import pytest
from small_book import git, write

from coursebook.check.drift import translation_drift
from coursebook.cli import main
from coursebook.project.book import load_book
from coursebook.scaffold import origin, upgrade
from coursebook.scaffold.merge import merge

ROOT = Path(__file__).parents[2]
FIRST_RELEASE = "d1d2f4d"
THEME = "_extensions/course"
COLOURS, STYLE = f"{THEME}/web/styles/theme.css", f"{THEME}/print/style.typ"
TEMPLATE, FILTER = f"{THEME}/web/templates/page.html", f"{THEME}/filters/print-maths.lua"
WORDS, TOOL_FILE = f"{THEME}/words/blocks.json", ".github/tool/coursebook/cli.py"
PACKAGES, VERSION = ".github/tool/requirements.txt", f"{THEME}/_extension.yml"
MERGEABLE = {
    COLOURS: ("#1f5f8b", "#aa0033"),
    STYLE: ("#1f5f8b", "#aa0033"),
    TEMPLATE: ("</body>", "<!-- Cátedra -->\n</body>"),
    PACKAGES: ("pyyaml", "seaborn\npyyaml"),
    ".gitignore": ("dist/", "dist/\nnotas/"),
}
EDITS = MERGEABLE | {
    WORDS: ('"Respuesta"', '"Solución"'),
    FILTER: ("local SYNONYMS = {", "local SYNONYMS = { -- mine"),
    TOOL_FILE: ("import io", "import io  # mine"),
}
MACHINERY = (THEME, ".github", "docs", ".gitignore", ".origin.json")


def contents(root, *under):
    files = {path.relative_to(root).as_posix(): path for path in root.rglob("*") if path.is_file()}
    return {name: files[name].read_bytes() for name in files if name.startswith(under or "")}


def edit(root, edits):
    for path, (old, new) in edits.items():
        text = (root / path).read_text("utf-8")
        assert old in text, path
        (root / path).write_bytes(text.replace(old, new).encode())


def upgraded(root):
    assert main(["upgrade", str(root), "--lang", "en"]) == 0
    return contents(root)


def run_coursebook(tool, *arguments):
    environment = {**os.environ, "PYTHONPATH": str(tool), "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-P", "-m", "coursebook", *arguments]
    subprocess.run(command, env=environment, check=True)


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    archive = ["git", "-C", ROOT, "archive", "--output", folder / "tool.zip", FIRST_RELEASE]
    if not shutil.which("git") or subprocess.run(archive, check=False).returncode:
        pytest.skip(f"needs git, and commit {FIRST_RELEASE} in this repository's history")
    shutil.unpack_archive(folder / "tool.zip", folder / "tool")
    run_coursebook(folder / "tool", "init", folder / "book")
    return folder / "book"


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    root = tmp_path_factory.mktemp("fresh")
    assert main(["init", str(root)]) == 0
    return root


@pytest.fixture
def book(released, tmp_path):
    return shutil.copytree(released, tmp_path / "Mis cursos año")


def test_the_shipped_origin_is_that_of_the_first_release(released):
    files = contents(released)
    for path in contents(released, f"{THEME}/words/"):
        files[path.removesuffix("json") + "toml"] = origin.words_as_toml(files.pop(path))
    expected = {path: origin.fingerprint(path, files[path]) for path in origin.machinery(files)}
    assert json.loads(origin.FIRST_ORIGIN.read_bytes()) == expected


def test_converted_words_say_the_same(released):
    for words in contents(released, f"{THEME}/words/").values():
        assert tomllib.loads(origin.words_as_toml(words).decode()) == json.loads(words)


@pytest.mark.parametrize("saved_on_windows", [False, True])
def test_an_unedited_book_gets_a_new_books_machinery_and_nothing_else_changes(
    book, fresh, saved_on_windows
):
    if saved_on_windows:
        for path, content in contents(book, *MACHINERY).items():
            (book / path).write_bytes(b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"))
    write(book, "chapters/es/01-mio.qmd", "# Mío")
    own = {path: each for path, each in contents(book).items() if not path.startswith(MACHINERY)}
    assert upgraded(book) == own | contents(fresh, *MACHINERY)
    assert not (book / ".github/tool/coursebook/web").exists()


def test_edits_are_carried_into_the_new_files(book, fresh, tmp_path):
    edit(book, EDITS)
    expected = shutil.copytree(fresh, tmp_path / "expected")
    edit(expected, MERGEABLE | {WORDS.replace("json", "toml"): EDITS[WORDS]})
    upgraded(book)
    after, wanted = contents(book, *MACHINERY), contents(expected, *MACHINERY)
    assert sorted(after.pop(".gitignore").split()) == sorted(wanted.pop(".gitignore").split())
    assert after == wanted


def test_every_edited_file_is_kept_and_those_not_carried_over_are_named(book, capsys):
    edit(book, EDITS)
    edited = {path: (book / path).read_bytes() for path in EDITS}
    upgraded(book)
    assert contents(book / "_before-upgrade") == edited
    lost = [line for line in capsys.readouterr().out.splitlines() if " NO" in line]
    assert [(line.split(":")[0], line.split()[-1]) for line in lost] == [
        (path, f"_before-upgrade/{path}") for path in (TOOL_FILE, FILTER)
    ]


def test_the_backup_is_never_committed(book):
    edit(book, EDITS)
    upgraded(book)
    git(book, "init")
    git(book, "add", "--all")
    index = (book / ".git/index").read_bytes()
    assert b"_before-upgrade" not in index
    assert index.count(b".origin.json") == 2


def test_an_earlier_backup_is_not_overwritten(book):
    write(book, f"_before-upgrade/{FILTER}", "earlier")
    write(book, FILTER, "later")
    upgraded(book)
    assert contents(book / "_before-upgrade") == {FILTER: b"earlier", f"{FILTER}.2": b"later"}


def test_added_files_stay_and_added_words_are_converted(book):
    added = {f"{THEME}/filters/mine.lua": "-- mine", "docs/programa.md": "Programa"}
    added[f"{THEME}/words/mine.json"] = '{"hello": {"es": "Hola", "en": "Hello"}}'
    for path, text in added.items():
        write(book, path, text)
    after = upgraded(book)
    assert {path: after[path].decode() for path in added} == added
    assert after[f"{THEME}/words/mine.toml"] == b'[hello]\nes = "Hola"\nen = "Hello"\n'


def test_words_that_are_not_json_are_kept_and_named(book, fresh, capsys):
    write(book, WORDS, "{ oops")
    after = upgraded(book)
    assert after[f"_before-upgrade/{WORDS}"] == b"{ oops"
    assert contents(book, THEME) == contents(fresh, THEME)
    assert f"{WORDS}: your edits could NOT" in capsys.readouterr().out


def test_what_the_instructor_ignores_stays_ignored_whatever_else_changed(book):
    write(book, ".gitignore", "notas/\n")
    assert {b"notas/", b"_before-upgrade/"} <= set(upgraded(book)[".gitignore"].split())


@pytest.mark.parametrize("part", [THEME, ".github/tool", ".github", "docs"])
def test_a_part_that_the_book_lacks_is_not_added(book, part):
    shutil.rmtree(book / part)
    upgraded(book)
    assert not (book / part).exists()


def test_a_second_run_changes_nothing(book, capsys):
    edit(book, EDITS)
    assert upgraded(book) == upgraded(book)
    assert "nothing to upgrade" in capsys.readouterr().out.splitlines()[-1]


@pytest.mark.slow
def test_an_interrupted_upgrade_ends_the_same_when_run_again(book, tmp_path, monkeypatch):
    """It is stopped before every single change, in turn."""
    for folder in ("coursebook", "pyfigs"):
        shutil.rmtree(book / ".github/tool" / folder)
    edit(book, {path: each for path, each in EDITS.items() if path != TOOL_FILE})
    files = upgrade.book_files()
    monkeypatch.setattr(
        upgrade, "book_files", lambda: {p: files[p] for p in files if origin.is_known_by_line(p)}
    )
    expected = upgraded(shutil.copytree(book, tmp_path / "uninterrupted"))

    def stopping(change):
        def after_one(*arguments):
            if next(changes):
                raise KeyboardInterrupt
            return change(*arguments)

        return after_one

    for name in ("replace", "unlink"):
        monkeypatch.setattr(Path, name, stopping(getattr(Path, name)))
    for _ in range(200):
        changes = count()
        if main(["upgrade", str(book)]) == 0:
            break
        assert "version: 0.1.0" in (book / VERSION).read_text("utf-8")
    assert contents(book) == expected


def test_a_later_release_merges_by_the_origin_that_the_book_carries(fresh, tmp_path, monkeypatch):
    book = shutil.copytree(fresh, tmp_path / "book")
    edit(book, {COLOURS: EDITS[COLOURS]})
    mine, files = (book / COLOURS).read_bytes(), upgrade.book_files()
    later = files | {COLOURS: files[COLOURS] + b"/* later */\n", VERSION: b"version: 9.0.0\n"}
    monkeypatch.setattr(upgrade, "book_files", lambda: later)
    assert upgraded(book)[COLOURS] == mine + b"/* later */\n"
    assert set(contents(book / "_before-upgrade")) == {COLOURS}


def test_a_new_book_and_this_checkout_have_nothing_to_upgrade(fresh, capsys, monkeypatch):
    monkeypatch.setattr(upgrade, "_bring_up_to_date", None)
    assert main(["upgrade", str(ROOT), "--lang", "en"]) == 0
    monkeypatch.undo()
    assert contents(fresh) == upgraded(fresh)
    assert capsys.readouterr().out.count("nothing to upgrade") == 2


def test_a_book_of_a_later_version_is_left_alone(book, capsys):
    edit(book, {VERSION: ("0.1.0", "0.10.0")})
    before = contents(book)
    assert main(["upgrade", str(book), "--lang", "en"]) == 1
    assert "later version" in capsys.readouterr().err
    assert contents(book) == before


@pytest.mark.parametrize(
    ("mine", "theirs", "merged"),
    [
        ("A b c", "a B c", "A B c"),
        ("a c", "a b c d", "a c d"),
        ("a B c", "a B c", "a B c"),
        ("a b c mine", "a b c theirs", "a b c theirs mine"),
        ("a X c", "a Y c", None),
        ("a X c", "a c", None),
        ("a b X c", "a", None),
    ],
)
def test_changes_to_different_lines_merge_and_those_to_the_same_line_clash(mine, theirs, merged):
    def text(words):
        return words and "".join(f"{word}\n" for word in words.split()).encode()

    ancestor = origin.fingerprint("docs/any.md", text("a b c"))
    assert merge(ancestor, text(mine), text(theirs)) == text(merged)


@pytest.mark.slow
def test_the_upgraded_book_builds_with_its_own_copy_of_the_tool_and_shows_the_edits(book):
    edit(book, EDITS)
    upgraded(book)
    run_coursebook(book / ".github/tool", "build", book)
    site = contents(book / "_site")
    assert {"es/downloads/book.pdf", "en/downloads/book-key.pdf"} <= set(site)
    assert not [path for path in site if "before-upgrade" in path]
    assert any(b"#aa0033" in site[path] or b"#a03" in site[path] for path in site if ".css" in path)
    assert "<!-- Cátedra -->".encode() in site["es/index.html"]


def test_the_translation_that_was_behind_before_the_upgrade_is_the_only_one_after_it(book):
    chapter = "chapters/es/references.qmd"
    edit(book, {chapter: ("Todas las obras", "Las obras")})
    upgraded(book)
    assert [str(each.place) for each in translation_drift(load_book(book))] == [f"{chapter}:1"]
