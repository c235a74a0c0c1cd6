"""Quarto's `{{< meta … >}}`, `{{< var … >}}` and `{{< pagebreak >}}`."""

from coursebook.markup.source import Prose, Shortcode, Source
from coursebook.problems import Problem, nearest
from coursebook.project.book import SETTINGS, Book, profile_path
from coursebook.project.settings import read_settings

PAGE_BREAK = "\f"
VARIABLES = "_variables.yml"


def shortcode_texts(book: Book, language: str, source: Source) -> list[str | Problem]:
    parts = (part for each in source.segments if isinstance(each, Prose) for part in each.parts)
    return [_text(book, language, part) for part in parts if isinstance(part, Shortcode)]


def _text(book: Book, language: str, shortcode: Shortcode) -> str | Problem:
    match shortcode.words:
        case ("pagebreak",):
            return PAGE_BREAK
        case ("meta", name):
            return _value(book, language, shortcode, name, [profile_path(language), SETTINGS])
        case ("var", name):
            return _value(book, language, shortcode, name, [VARIABLES])
    close = nearest("".join(shortcode.words[:1]), ("include", "meta", "var", "pagebreak"))
    values = {
        "written": shortcode.written,
        "nearest": close if close not in shortcode.words else "",
    }
    return Problem(shortcode.place, "source.shortcode", values)


def _value(
    book: Book, language: str, shortcode: Shortcode, name: str, files: list[str]
) -> str | Problem:
    for file in files:
        if (book.root / file).is_file():
            setting = read_settings(book.root, file, [])
            for key in name.split("."):
                setting = setting[key]
            if text := (setting[language] if setting.is_group else setting).text():
                return text
    values = {"written": shortcode.written, "file": files[-1]}
    return Problem(shortcode.place, "source.no_value", values)
