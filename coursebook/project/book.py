"""The book as its settings describe it."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from coursebook.problems import BookError, Place, Problem, nearest
from coursebook.problems.messages import LANGUAGES
from coursebook.project.settings import Setting, read_settings
from coursebook.project.theme import Theme, load_theme
from coursebook.runtime.store import Store

SETTINGS = "_quarto.yml"
SITE = "_site"
LESSONS = ("lesson.ipynb", "lesson-r.ipynb")
BOOK_DOWNLOADS = ("book.pdf", "book-key.pdf", *LESSONS, "project.ipynb", "offline.zip")
COVER = "index.qmd"
STEM = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]*")

_CELL_DEFAULTS = ("echo", "eval", "output", "include")
_KEYS = {"course", "coursebook", "bibliography", "csl", "execute"}
_EDITION_KEYS = {"lang", "book"}
# Read by stock Quarto alone.
_QUARTO_KEYS = {"project", "profile", "filters", "format", "jupyter", "editor"}
# Quarto would obey them, and the build does not.
_UNREAD_KEYS = {"language"}
_UNREAD_FILES = ("_metadata.yml", "_metadata.yaml", "_language.yml", "_brand.yml")
_COURSE_KEYS = ("name", "institution", "term", "site-url", "repo-url", "branch")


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


@dataclass(frozen=True)
class Chapter:
    language: str
    stem: str
    path: str
    listed_at: Place
    part: str = ""
    appendix: bool = False


@dataclass(frozen=True)
class Edition:
    language: str
    title: str
    subtitle: str
    description: str
    chapters: tuple[Chapter, ...]


@dataclass(frozen=True)
class Book:
    root: Path
    course: Course
    editions: Mapping[str, Edition]
    bibliography: tuple[str, ...]
    csl: str
    cell_defaults: Mapping[str, bool]
    supplier: str
    """The module that supplies the book's data; see `coursebook.execute.supplies`."""
    problems: tuple[Problem, ...]
    """What is wrong with the settings, short of making them unreadable."""
    store: Store
    theme: Theme

    @property
    def chapters(self) -> list[Chapter]:
        return [chapter for edition in self.editions.values() for chapter in edition.chapters]


def load_book(root: Path) -> Book:
    root = root.resolve()
    if not (root / SETTINGS).is_file():
        raise BookError([Problem(Place(SETTINGS), "settings.no_book", {"folder": root})])
    problems: list[Problem] = []
    files: list[Setting] = []
    for path in (SETTINGS, *map(profile_path, LANGUAGES)):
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
    shared.only(_KEYS | _QUARTO_KEYS | _UNREAD_KEYS)
    editions = {
        language: _edition(
            root, language, profile.only(_EDITION_KEYS | _QUARTO_KEYS | _UNREAD_KEYS)
        )
        for language, profile in zip(LANGUAGES, profiles, strict=True)
    }
    problems += _list_differences(editions)
    problems += _unread_files(root, editions)
    store = Store(root / ".coursebook")
    listed = shared["bibliography"]
    execute = shared["execute"].only([*_CELL_DEFAULTS, "daemon"])
    return Book(
        root=root,
        course=_course(shared["course"].only([*_COURSE_KEYS, "paper", "handout-code"])),
        editions=editions,
        bibliography=tuple(
            path
            for entry in (listed.items() if listed.is_list else [listed])
            if (path := _existing_file(root, entry))
        ),
        csl=_existing_file(root, shared["csl"]),
        cell_defaults={
            key: execute[key].choice("true", "false") == "true" for key in _CELL_DEFAULTS
        },
        supplier=shared["coursebook"].only(["supplier"])["supplier"].text(),
        problems=tuple(problems),
        store=store,
        theme=load_theme(root, store),
    )


def profile_path(language: str) -> str:
    return f"_quarto-{language}.yml"


def is_stem(name: str) -> bool:
    return bool(STEM.fullmatch(name)) and not are_confused(name, "book")


def are_confused(stem: str, other: str) -> bool:
    """Some systems ignore capitals, and each chapter's key is STEM-key.pdf."""
    one, two = stem.lower(), other.lower()
    return one in (two, f"{two}-key") or two == f"{one}-key"


def _course(course: Setting) -> Course:
    site = _address(course["site-url"])
    return Course(
        name=_translated(course["name"]),
        institution=_translated(course["institution"]),
        term=_translated(course["term"]),
        site_url=site and site + "/",
        repo_url=_address(course["repo-url"]).removesuffix(".git"),
        branch=course["branch"].text("main"),
        paper=course["paper"].choice("a4", "letter"),
        handout_code=course["handout-code"].choice("python", "r"),
    )


def _translated(setting: Setting) -> dict[str, str]:
    if not setting.is_group:
        return dict.fromkeys(LANGUAGES, setting.text())
    for language in set(LANGUAGES) - set(setting.only(LANGUAGES).entries()):
        setting.complain("missing", key_name=language)
    return {language: setting[language].text() for language in LANGUAGES}


def _address(setting: Setting) -> str:
    address = setting.text()
    if address and not re.fullmatch(r"https?://[^\s\"'<>\\`?#]+", address):
        setting.complain("not_an_address", value=address)
        return ""
    return address.rstrip("/")


def _existing_file(root: Path, setting: Setting) -> str:
    path = setting.text()
    if not path or (root / path).is_file():
        return path
    folder = PurePosixPath(path).parent
    beside = [str(folder / file.name) for file in (root / folder).glob("*")]
    setting.complain("no_file", path=path, nearest=nearest(path, beside))
    return ""


def _edition(root: Path, language: str, profile: Setting) -> Edition:
    if profile["lang"].text().partition("-")[0].lower() != language:
        profile["lang"].complain("wrong_language", language=language)
    book = profile["book"].only(["title", "subtitle", "description", "chapters", "appendices"])
    for key in ("title", "chapters"):
        if not book[key]:
            book.complain("missing", key_name=key)
    chapters: dict[str, Chapter] = {}
    for entry, part, appendix in _listed(book):
        if not (path := _existing_file(root, entry)):
            continue
        stem = PurePosixPath(path).stem
        if not (is_stem(stem) and path.endswith(".qmd")):
            entry.complain("bad_stem", path=path)
        # The cover that stock Quarto insists on gives way to the language's own home page.
        elif stem in chapters and chapters[stem].path != COVER:
            entry.complain("listed_twice", stem=stem)
        elif twin := next((s for s in chapters if s != stem and are_confused(s, stem)), None):
            entry.complain("confused", stem=stem, other=twin)
        else:
            chapters[stem] = Chapter(language, stem, path, entry.place, part, appendix)
    if book["chapters"] and "index" not in chapters:
        book["chapters"].complain("no_home", language=language)
    profile.problems.extend(
        _unlisted(root, language, [entry.text() for entry, *_ in _listed(book)])
    )
    return Edition(
        language,
        book["title"].text(),
        book["subtitle"].text(),
        book["description"].text(),
        tuple(chapters.values()),
    )


def _listed(book: Setting) -> Iterator[tuple[Setting, str, bool]]:
    for entry in book["chapters"].items():
        if entry.is_group:
            part = entry.only(["part", "chapters"])["part"].text()
            yield from ((chapter, part, False) for chapter in entry["chapters"].items())
        else:
            yield entry, "", False
    yield from ((entry, "", True) for entry in book["appendices"].items())


def _unlisted(root: Path, language: str, listed: list[str]) -> Iterator[Problem]:
    known = {str(PurePosixPath(path)) for path in listed}
    for file in sorted((root / "chapters" / language).glob("[!_.~]*.qmd")):
        path = unicodedata.normalize("NFC", f"chapters/{language}/{file.name}")
        if path not in known:
            yield Problem(Place(path), "settings.unlisted", {"list": profile_path(language)})


def _list_differences(editions: Mapping[str, Edition]) -> Iterator[Problem]:
    stems = {name: [c.stem for c in edition.chapters] for name, edition in editions.items()}
    for language, other in (LANGUAGES, LANGUAGES[::-1]):
        others = set(stems[other])
        for chapter in editions[language].chapters:
            if chapter.stem not in others:
                values = {"stem": chapter.stem, "list": profile_path(other)}
                yield Problem(chapter.listed_at, "settings.one_language", values)
    first, second = editions.values()
    if set(stems[first.language]) == set(stems[second.language]):
        for one, two in zip(first.chapters, second.chapters, strict=True):
            if (one.stem, one.appendix) != (two.stem, two.appendix):
                values = {"stem": two.stem, "list": profile_path(first.language)}
                yield Problem(two.listed_at, "settings.other_order", values)
                break


def _unread_files(root: Path, editions: Mapping[str, Edition]) -> Iterator[Problem]:
    paths = (PurePosixPath(c.path) for edition in editions.values() for c in edition.chapters)
    for folder in sorted({folder for path in paths for folder in path.parents}):
        for name in _UNREAD_FILES:
            if (root / folder / name).is_file():
                yield Problem(Place(str(folder / name)), "settings.unread", {"name": name})
