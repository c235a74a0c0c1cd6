"""The theme's templates, with the interface's words."""

from functools import lru_cache, partial
from pathlib import Path

import jinja2

from coursebook.outputs.web.assets import bundle
from coursebook.project.book import Book


def render(book: Book, template: str, language: str, **values: object) -> str:
    return (
        _environment(book.theme.folder)
        .get_template(template)
        .render(
            language=language,
            course=book.course,
            word=lambda key: book.theme.words[language][key],
            word_in=lambda other, key: book.theme.words[other][key],
            bundle=partial(bundle, book),
            **values,
        )
    )


@lru_cache(maxsize=1)
def _environment(theme: Path) -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(theme / "web/templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
