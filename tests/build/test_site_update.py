"""`_site` is updated in place: what the build did not write is never touched."""

import errno
import json
import os
import random
import shutil
import stat
from itertools import count
from pathlib import Path

import pytest

from coursebook.outputs.folder.paths import JOURNAL, MANIFEST
from coursebook.outputs.folder.update import Updater
from coursebook.problems import BookError, describe

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX links and modes")

OLD = {"index.html": b"same", "es/a.html": b"old", "es/gone/b": b"b", "x": b"x", "y/z": b"z"}
NEW = {"index.html": b"same", "es/a.html": b"new", "en/c/d": b"d", "x/x": b"x", "y": b"y"}


@pytest.fixture
def site(tmp_path):
    update(tmp_path / "_site", OLD)
    return tmp_path / "_site"


def updater(site):
    return Updater(site, site.parent / "workshop")


def update(site, files):
    updater(site).update(files)


def put(path, content=b"mine"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def facts(path):
    status = path.lstat()
    content = path.read_bytes() if stat.S_ISREG(status.st_mode) else None
    return status.st_ino, status.st_mode, status.st_nlink, status.st_mtime_ns, content


def everything(folder):
    return {path: facts(path) for path in folder.rglob("*")}


def assert_is(site, files, guests=()):
    found = {path.relative_to(site).as_posix() for path in site.rglob("*")}
    names = {*files, *guests, MANIFEST}
    assert found == names | {str(up) for name in names for up in Path(name).parents[:-1]}
    assert {name: (site / name).read_bytes() for name in files} == files
    assert (site / MANIFEST).read_text() == json.dumps(sorted(files), indent=0)


def refusal(site, files):
    """Its one message, which changed nothing."""
    before = everything(site)
    with pytest.raises(BookError) as raised:
        update(site, files)
    assert everything(site) == before
    (spanish,), (english,) = (describe(raised.value.problems, code) for code in ("es", "en"))
    assert spanish != english
    return english


def test_guests_of_every_kind_and_unchanged_files_stay_the_very_same(site, tmp_path):
    outside = put(tmp_path / "outside/file")
    (site / ".git/refs/heads").mkdir(parents=True)
    put(site / ".git/objects/pack/one.pack").chmod(0o444)
    put(site / "es/gone/deploy.sh").chmod(0o755)
    (site / "es/empty").mkdir(0o700)
    (site / "to-file").symlink_to(outside)
    (site / "to-folder").symlink_to(outside.parent)
    (site / "to-nothing").symlink_to("nothing")
    (site / "twin").hardlink_to(outside)
    (site / "old-page").hardlink_to(site / "es/a.html")
    os.mkfifo(site / "pipe")
    changing = {*OLD, MANIFEST, "es", "es/gone", "y", "old-page"} - {"index.html"}
    kept = [outside, *(p for p in site.rglob("*") if str(p.relative_to(site)) not in changing)]
    before = list(map(facts, kept))
    update(site, NEW)
    assert list(map(facts, kept)) == before
    assert (site / "old-page").read_bytes() == b"old"
    assert_is(site, NEW, ["old-page", *(str(path.relative_to(site)) for path in kept[1:])])


def test_a_build_that_changes_nothing_writes_nothing(site):
    before = facts(site), everything(site)
    update(site, OLD)
    assert (facts(site), everything(site)) == before


def test_a_page_edited_or_deleted_by_hand_is_made_again(site):
    put(site / "es/a.html", b"odl")
    (site / "x").unlink()
    update(site, OLD)
    assert_is(site, OLD)


def test_a_folder_of_the_users_outlives_the_files_that_the_book_kept_in_it(site):
    (site / "en").mkdir()
    for files in (NEW, NEW, OLD):
        update(site, files)
    assert_is(site, OLD, ["en"])


@pytest.mark.parametrize(
    ("guest", "named"), [("en/c/d", "en/c/d"), ("en", "en"), ("en/c/d/e", "en/c/d"), ("y/w", "y")]
)
def test_a_guest_in_the_way_is_named(site, guest, named):
    put(site / guest)
    assert refusal(site, NEW).startswith(f"_site/{named}:1: coursebook did not make this")


@pytest.mark.parametrize("name", ["", "es", "es/a.html", "index.html", MANIFEST])
def test_nothing_is_written_through_a_link(site, tmp_path, name):
    (tmp_path / "outside").mkdir()
    (site / name).symlink_to((site / name).rename(tmp_path / "outside/moved"))
    before = everything(tmp_path / "outside")
    assert refusal(site, NEW).startswith(f"{Path('_site', name)}:1: this is a link")
    assert everything(tmp_path / "outside") == before


@pytest.mark.parametrize("name", ["es/gone", "es/gone/b"])
def test_nothing_is_deleted_through_a_link(site, tmp_path, name):
    (site / name).symlink_to((site / name).rename(tmp_path / "moved"))
    update(site, NEW)
    assert (site / name).is_symlink()
    assert (site / "es/gone/b").read_bytes() == b"b"


@pytest.mark.parametrize("record", [MANIFEST, JOURNAL])
@pytest.mark.parametrize("path", ["../mine", "/mine", "es/../x", "", ".", ".GIT/HEAD", "a\0", 3])
def test_a_record_that_names_what_no_build_writes_is_refused(site, record, path):
    value = [path] if record == MANIFEST else {"old": {}, "new": {}, "folders": [path]}
    put(site / record, json.dumps(value).encode())
    assert refusal(site, NEW).startswith(f"_site/{record}:1: this record")


@pytest.mark.parametrize("content", [b"", b"\xff", b'{"x": 1}', b"<<<<<<< HEAD"])
def test_an_unreadable_manifest_is_refused(site, content):
    put(site / MANIFEST, content)
    assert "is damaged" in refusal(site, NEW)


def test_the_book_cannot_write_outside_the_site(site):
    assert "cannot have this name" in refusal(site, {"../index.qmd": b""})


class Killed(BaseException):
    pass


def stopped_update(site, files, step, error):
    """Fails at that change to the disk, and says so. Nothing works after being killed."""
    steps = count()

    def failing(function):
        def change(*arguments, **options):
            now = next(steps)
            if now == step or (now > step and error is Killed):
                raise error
            return function(*arguments, **options)

        return change

    with pytest.MonkeyPatch.context() as patch:
        for name in ("replace", "unlink", "rmdir", "mkdir", "write_bytes", "write_text"):
            patch.setattr(Path, name, failing(getattr(Path, name)))
        try:
            update(site, files)
        except (Killed, KeyboardInterrupt, BookError, OSError):
            return True
    return False


def stopped_sites(tmp_path, error, old=OLD):
    for step in count():
        site = tmp_path / str(step) / "_site"
        site.parent.mkdir()
        if old:
            update(site, old)
            put(site / "es/CNAME")
        if not stopped_update(site, NEW, step, error):
            assert step > 8
            return
        yield site


@pytest.mark.parametrize("error", [KeyboardInterrupt, OSError(errno.ENOSPC, "No space")])
def test_an_update_that_fails_at_any_step_leaves_the_last_site(tmp_path, error):
    for site in stopped_sites(tmp_path, error):
        assert_is(site, OLD, ["es/CNAME"])


def test_an_update_killed_at_any_step_is_finished_by_the_next_build(tmp_path):
    for site in stopped_sites(tmp_path, Killed):
        begun = (site / JOURNAL).exists()
        updater(site).claim()
        assert_is(site, NEW if begun else OLD, ["es/CNAME"])


@pytest.mark.parametrize("old", [OLD, {}])
def test_a_killed_update_leaves_no_strays_even_if_the_cache_is_deleted(tmp_path, old):
    for site in stopped_sites(tmp_path, Killed, old):
        shutil.rmtree(site.parent / "workshop", ignore_errors=True)
        update(site, {"other": b""})
        assert_is(site, {"other": b""}, ["es/CNAME"] if old else [])


def test_a_guest_that_arrives_after_a_kill_is_not_taken_for_the_books(tmp_path):
    for site in stopped_sites(tmp_path, Killed):
        put(site / "en/c/d")
        updater(site).claim()
        assert (site / "en/c/d").read_bytes() == b"mine"


def test_a_file_held_open_is_named_and_the_last_site_stays(site, monkeypatch):
    replace = Path.replace

    def as_on_windows(source, target):
        if target == site / "es/a.html":
            raise PermissionError(errno.EACCES, "Access is denied", str(source))
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    with pytest.raises(BookError, match=r"_site/es/a\.html:1: .*Access is denied"):
        update(site, NEW)
    assert_is(site, OLD)


def test_the_site_may_be_on_another_disk(site, monkeypatch):
    replace = Path.replace

    def within_a_folder(source, target):
        if source.parent != target.parent:
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", within_a_folder)
    update(site, NEW)
    assert_is(site, NEW)


def ignore_capitals(patch):
    def spelt_as_on_disk(path):
        found = path.anchor
        for part in path.parts[1:]:
            names = os.listdir(found) if os.path.isdir(found) else []  # noqa: PTH112, PTH208
            found += next((name for name in names if name.lower() == part.lower()), part) + "/"
        return found.removesuffix("/")

    patch.setattr(Path, "__fspath__", spelt_as_on_disk)
    patch.setattr(Path, "iterdir", lambda path: (path / name for name in os.listdir(path)))  # noqa: PTH208


RECASED = {"INDEX.html": b"same", "ES/A.html": b"new", "X/x": b"x", "Y": b"y"}


def test_where_capitals_do_not_count_a_rename_may_change_only_them(site):
    with pytest.MonkeyPatch.context() as patch:
        ignore_capitals(patch)
        assert (site / "INDEX.HTML").exists()
        update(site, RECASED)
        put(site / "Notes.html")
        assert "did not make this" in refusal(site, {"notes.html": b""})
    assert_is(site, RECASED, ["Notes.html"])


def test_where_capitals_do_not_count_such_a_rename_survives_a_kill(tmp_path):
    for step in range(20):
        site = tmp_path / str(step) / "_site"
        site.parent.mkdir()
        update(site, OLD)
        with pytest.MonkeyPatch.context() as patch:
            ignore_capitals(patch)
            stopped_update(site, RECASED, step, Killed)
            update(site, RECASED)
        assert_is(site, RECASED)


@pytest.mark.parametrize("seed", range(20))
def test_after_any_history_the_site_is_the_last_build_and_its_guests(site, seed):
    draw = random.Random(seed)
    guest = put(site / draw.choice(["CNAME", "es/CNAME", "es/gone/CNAME"]))
    before = facts(guest)
    for _ in range(6):
        names = {"/".join(draw.choices("xyz", k=draw.randint(1, 3))) for _ in range(5)}
        names -= {str(folder) for name in names for folder in Path(name).parents}
        files = {name: draw.choice([b"1", b"2"]) for name in sorted(names)}
        stopped_update(site, files, draw.randrange(40), draw.choice([Killed, KeyboardInterrupt]))
    update(site, files)
    assert_is(site, files, [str(guest.relative_to(site))])
    assert facts(guest) == before
