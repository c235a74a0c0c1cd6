"""Quarto's `{{< meta … >}}`, `{{< var … >}}` and `{{< pagebreak >}}`."""

from coursebook.execute.results import escape
from coursebook.markup.source import Shortcode
from coursebook.problems import Problem, nearest
from coursebook.project.book import SETTINGS, Book, profile_path
from coursebook.project.settings import read_settings

VARIABLES = "_variables.yml"


def shortcode_markdown(book: Book, language: str, shortcode: Shortcode) -> str | Problem:
    match shortcode.words:
        case ("pagebreak",):
            return "\n::: {.pagebreak}\n:::\n"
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
                return escape(text)
    values = {"written": shortcode.written, "file": files[-1]}
    return Problem(shortcode.place, "source.no_value", values)
