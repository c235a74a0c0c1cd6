"""The book as its settings describe it."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from coursebook.problems import BookError, Place, Problem
from coursebook.problems.messages import LANGUAGES
from coursebook.project.editions import (
    STEM,
    Chapter,
    Edition,
    existing_file,
    profile_path,
    read_editions,
)
from coursebook.project.options import (
    HOLDING,
    INHERITED,
    SILENT,
    cell_defaults,
    quarto_names,
    unobeyed,
)
from coursebook.project.settings import Setting, read_settings
from coursebook.project.theme import Theme, load_theme
from coursebook.runtime.store import Store

__all__ = ["STEM", "Book", "Chapter", "Course", "Edition", "load_book", "profile_path"]

SETTINGS = "_quarto.yml"
SITE = "_site"
INSTRUCTOR = "_instructor"
"""The site again, with all that is held back from students."""
LESSONS = ("lesson.ipynb", "lesson-r.ipynb")
CHAPTER_DOWNLOADS = (".pdf", "-key.pdf", ".ipynb", "-r.ipynb")
"""What follows its stem."""
BOOK_DOWNLOADS = ("book.pdf", "book-key.pdf", *LESSONS, "project.ipynb", "offline.zip")

_KEYS = {"course", "coursebook", "bibliography", "csl", "execute", *INHERITED}
_EDITION_KEYS = {"lang", "book"}
# Read by stock Quarto alone.
_QUARTO_KEYS = {"project", "profile", "filters", "format", "jupyter", "editor"}
# Quarto would obey them, and the build does not.
_UNREAD_KEYS = {"language"}
_UNREAD_FILES = ("_metadata.yml", "_metadata.yaml", "_language.yml", "_brand.yml")
_COURSE_KEYS = ("name", "institution", "term", "site-url", "repo-url", "branch", "emblem")


@dataclass(frozen=True)
class Course:
    name: Mapping[str, str]
    """By language, as are `institution` and `term`."""
    institution: Mapping[str, str]
    term: Mapping[str, str]
    site_url: str
    """Empty, or ending in a slash."""
    repo_url: str
    """Empty, or with no slash or .git at its end."""
    branch: str
    paper: str
    handout_code: str
    emblem: bool


@dataclass(frozen=True)
class Book:
    root: Path
    course: Course
    editions: Mapping[str, Edition]
    """The default one first."""
    bibliography: tuple[str, ...]
    csl: str
    cell_defaults: Mapping[str, Any]
    runs_in_root: bool
    """Whether cells run in the book's folder, and not in their chapter's."""
    supplier: str
    """The module that supplies the book's data; see `coursebook.execute.supplies`."""
    problems: tuple[Problem, ...]
    """What is wrong with the settings, short of making them unreadable."""
    store: Store
    theme: Theme

    @property
    def chapters(self) -> list[Chapter]:
        return [chapter for edition in self.editions.values() for chapter in edition.chapters]

    @cached_property
    def by_address(self) -> Mapping[tuple[str, str], Chapter]:
        """By language and stem. For an untranslated one, the other edition gives it too."""
        own = {(chapter.language, chapter.stem): chapter for chapter in self.chapters}
        return {
            (language, each.stem): own[each.language, each.stem]
            for language, edition in self.editions.items()
            for each in edition.listed
        }

    @property
    def translations(self) -> list[tuple[Chapter, Chapter]]:
        """Each chapter that both editions have, with its twin."""
        first, *others = self.editions.values()
        twins = {chapter.stem: chapter for edition in others for chapter in edition.chapters}
        return [(each, twins[each.stem]) for each in first.chapters if each.stem in twins]

    def working_folder(self, chapter: Chapter) -> Path:
        return self.root if self.runs_in_root else (self.root / chapter.path).parent


def load_book(root: Path) -> Book:
    root = root.resolve()
    if not (root / SETTINGS).is_file():
        raise BookError([Problem(Place(SETTINGS), "settings.no_book", {"folder": root})])
    problems: list[Problem] = []
    languages = [each for each in LANGUAGES if (root / profile_path(each)).exists()]
    if not languages:
        raise BookError([Problem(Place(SETTINGS), "settings.no_edition")])
    files: list[Setting] = []
    for path in (SETTINGS, *map(profile_path, languages)):
        try:
            files.append(read_settings(root, path, problems))
        except BookError as error:
            problems += error.problems
    if problems:
        raise BookError(problems)

    shared, *profiles = files
    for file in files:
        for key in _UNREAD_KEYS & file.entries().keys():
            file[key].complain("unread")
        _only(file, (_KEYS if file is shared else _EDITION_KEYS) | _QUARTO_KEYS | _UNREAD_KEYS)
    default = shared["profile"]["default"].text()
    by_language = sorted(zip(languages, profiles, strict=True), key=lambda each: each[0] != default)
    editions = read_editions(root, dict(by_language), problems)
    problems += _unread_files(root, editions)
    store = Store(root / ".coursebook")
    listed = shared["bibliography"]
    return Book(
        root=root,
        course=_course(shared["course"].only([*_COURSE_KEYS, "paper", "handout-code"]), languages),
        editions=editions,
        bibliography=tuple(
            path
            for entry in (listed.items() if listed.is_list else [listed])
            if (path := existing_file(root, entry))
        ),
        csl=existing_file(root, shared["csl"]),
        cell_defaults=cell_defaults(shared),
        runs_in_root=shared["project"]["execute-dir"].choice("file", "project") == "project",
        supplier=shared["coursebook"].only(["supplier"])["supplier"].text(),
        problems=tuple(problems),
        store=store,
        theme=load_theme(root, store),
    )


def _only(file: Setting, obeyed: Collection[str]) -> None:
    """In an edition, a setting for the whole book would otherwise pass for a harmless one."""
    file.only({*obeyed, *quarto_names("document").difference(_KEYS), *SILENT, "answers"})
    for name, entry in file.entries().items():
        if name in HOLDING:
            entry.complain("holds_elsewhere")
        elif name in quarto_names("document").difference(obeyed, _KEYS, SILENT):
            entry.add(unobeyed(name, entry.place, obeyed, "document"))


def _course(course: Setting, languages: Collection[str]) -> Course:
    site = _address(course["site-url"])
    return Course(
        name=_translated(course["name"], languages),
        institution=_translated(course["institution"], languages),
        term=_translated(course["term"], languages),
        site_url=site and site + "/",
        repo_url=_address(course["repo-url"]).removesuffix(".git"),
        branch=course["branch"].text("main"),
        paper=course["paper"].choice("a4", "letter"),
        handout_code=course["handout-code"].choice("python", "r"),
        emblem=course["emblem"].choice("true", "false") == "true",
    )


def _translated(setting: Setting, languages: Collection[str]) -> dict[str, str]:
    if not setting.is_group:
        return dict.fromkeys(LANGUAGES, setting.text())
    for language in set(languages) - set(setting.only(LANGUAGES).entries()):
        setting.complain("missing", key_name=language)
    return {language: setting[language].text() for language in LANGUAGES}


def _address(setting: Setting) -> str:
    address = setting.text()
    if address and not re.fullmatch(r"https?://[^\s\"'<>\\`?#]+", address):
        setting.complain("not_an_address", value=address)
        return ""
    return address.rstrip("/")


def _unread_files(root: Path, editions: Mapping[str, Edition]) -> Iterator[Problem]:
    paths = (PurePosixPath(c.path) for edition in editions.values() for c in edition.chapters)
    for folder in sorted({folder for path in paths for folder in path.parents}):
        for name in _UNREAD_FILES:
            if (root / folder / name).is_file():
                yield Problem(Place(str(folder / name)), "settings.unread", {"name": name})
