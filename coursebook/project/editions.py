"""Each language's list of chapters. One is enough, and a chapter may be in either alone."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from coursebook.problems import Place, Problem, nearest
from coursebook.project.options import tell_unobeyed
from coursebook.project.settings import Setting

COVER = "index.qmd"
STEM = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]*")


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
    listed: tuple[Chapter, ...]
    """With those that only the other edition has, so that both number their chapters alike."""


def read_editions(
    root: Path, profiles: Mapping[str, Setting], problems: list[Problem]
) -> dict[str, Edition]:
    editions = {language: _edition(root, language, each) for language, each in profiles.items()}
    if len(editions) == 1:
        return editions
    first, second = editions.values()
    order = _merged_order(first, second)
    problems += _list_differences(first, second)
    return {
        own.language: replace(own, listed=tuple(_with_untranslated(own, other, order)))
        for own, other in ((first, second), (second, first))
    }


def profile_path(language: str) -> str:
    return f"_quarto-{language}.yml"


def is_stem(name: str) -> bool:
    return bool(STEM.fullmatch(name)) and not are_confused(name, "book")


def are_confused(stem: str, other: str) -> bool:
    """Some systems ignore capitals, and each chapter's key is STEM-key.pdf."""
    one, two = stem.lower(), other.lower()
    return one in (two, f"{two}-key") or two == f"{one}-key"


def existing_file(root: Path, setting: Setting) -> str:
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
    keys = "title", "subtitle", "description", "chapters", "appendices"
    book = tell_unobeyed(profile["book"], keys, "book")
    for key in ("title", "chapters"):
        if not book[key]:
            book.complain("missing", key_name=key)
    chapters: dict[str, Chapter] = {}
    for entry, part, appendix in _listed(book):
        if not (path := existing_file(root, entry)):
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


def _merged_order(first: Edition, second: Edition) -> list[str]:
    order, at = [chapter.stem for chapter in first.chapters], 0
    for chapter in second.chapters:
        if chapter.stem not in order:
            order.insert(at, chapter.stem)
        at = order.index(chapter.stem) + 1
    return order


def _with_untranslated(own: Edition, other: Edition, order: list[str]) -> Iterator[Chapter]:
    mine, theirs = ({c.stem: c for c in edition.chapters} for edition in (own, other))
    parts = {theirs[stem].part: chapter.part for stem, chapter in mine.items() if stem in theirs}
    for stem in order:
        chapter = mine.get(stem) or theirs[stem]
        yield (
            chapter
            if stem in mine
            else replace(chapter, part=parts.get(chapter.part, chapter.part))
        )


def _list_differences(first: Edition, second: Edition) -> Iterator[Problem]:
    shared = {c.stem for c in first.chapters} & {c.stem for c in second.chapters}
    for own, other in ((first, second), (second, first)):
        for chapter in (each for each in own.chapters if each.stem not in shared):
            values = {"stem": chapter.stem, "list": profile_path(other.language)}
            yield Problem(chapter.listed_at, "settings.one_language", values, notice=True)
    lists = ([c for c in edition.chapters if c.stem in shared] for edition in (first, second))
    for one, two in zip(*lists, strict=True):
        if (one.stem, one.appendix) != (two.stem, two.appendix):
            values = {"stem": two.stem, "list": profile_path(first.language)}
            yield Problem(two.listed_at, "settings.other_order", values)
            break
