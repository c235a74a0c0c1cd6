"""Names from the data, written so that Markdown shows them as typed."""

import re

from pyfigs.words import name

# All but the signs that are harmless inside a cell. `Table` itself escapes the bar.
_MARKUP = re.compile(r"[^\w\s|.,;:()%/+=?-]|_|-(?=-)|(?<=-)-|(?<=\.)\.")


def as_typed(text: object) -> str:
    # The space keeps the words apart in an output that has no line breaks in cells.
    return " <br>".join(_MARKUP.sub(r"\\\g<0>", line) for line in str(text).splitlines())


def name_cell(raw: object) -> str:
    return as_typed(name(raw))
