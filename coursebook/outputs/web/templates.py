"""The theme's templates, with the interface's words."""

from functools import lru_cache, partial
from pathlib import Path

import jinja2

from coursebook.outputs.web.assets import bundle
from coursebook.project.book import Book


def render(book: Book, template: str, language: str, **values: object) -> str:
    return (
        _environment(book.theme)
        .get_template(template)
        .render(
            language=language,
            course=book.course,
            word=lambda key: book.words[key][language],
            word_in=lambda other, key: book.words[key][other],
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
