"""Quarto's shortcodes: `meta`, `var`, `pagebreak`, `video` and `kbd`."""

import re
from collections.abc import Iterator

from coursebook.markup.media import video_markdown
from coursebook.markup.source import Prose, Shortcode, Source
from coursebook.problems import Problem, nearest
from coursebook.project.book import SETTINGS, Book, profile_path
from coursebook.project.settings import Setting, read_settings

PAGE_BREAK = "\f"
VARIABLES = "_variables.yml"
_ICONS = ("fa", "bi", "ai", "iconify")


def shortcode_texts(book: Book, language: str, source: Source) -> list[str | Problem]:
    """Of those that stand for a value."""
    valued = (each for each in _shortcodes(source) if not as_markdown(each))
    return [_text(book, language, source, each) for each in valued]


def as_markdown(shortcode: Shortcode) -> str:
    """For one that is only another spelling."""
    match shortcode.words:
        case ("video", *_):
            return video_markdown(shortcode.words)
        case ("kbd", *keys) if keys:
            plain = re.sub(r"[^\w\s]", r"\\\g<0>", " / ".join(k.split("=")[-1] for k in keys))
            return f"[{plain}]{{.kbd}}"
        case (name, *_) if name in _ICONS:
            return "[]{}"
    return ""


def icon_notices(source: Source) -> Iterator[Problem]:
    for each in _shortcodes(source):
        if each.words and each.words[0] in _ICONS:
            yield Problem(each.place, "source.icon", {"written": each.written}, notice=True)


def _shortcodes(source: Source) -> Iterator[Shortcode]:
    parts = (part for each in source.segments if isinstance(each, Prose) for part in each.parts)
    return (part for part in parts if isinstance(part, Shortcode))


def _text(book: Book, language: str, source: Source, shortcode: Shortcode) -> str | Problem:
    def files(*paths: str) -> Iterator[Setting]:
        return (
            read_settings(book.root, each, []) for each in paths if (book.root / each).is_file()
        )

    match shortcode.words:
        case ("pagebreak",):
            return PAGE_BREAK
        case ("meta", _):
            settings = [*source.front.blocks, *files(profile_path(language), SETTINGS)]
            return _value(language, shortcode, settings, SETTINGS)
        case ("var", _):
            return _value(language, shortcode, [*files(VARIABLES)], VARIABLES)
    close = nearest("".join(shortcode.words[:1]), ("include", "meta", "var", "pagebreak", "video"))
    values = {
        "written": shortcode.written,
        "nearest": close if close not in shortcode.words else "",
    }
    return Problem(shortcode.place, "source.shortcode", values)


def _value(
    language: str, shortcode: Shortcode, settings: list[Setting], file: str
) -> str | Problem:
    for setting in settings:
        for key in shortcode.words[1].split("."):
            setting = setting[key]
        value = setting[language] if setting.is_group else setting
        if not (value.is_list or value.is_group) and (text := value.text()):
            return text
    return Problem(shortcode.place, "source.no_value", {"written": shortcode.written, "file": file})
