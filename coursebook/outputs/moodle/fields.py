"""Blocks as one of a question's fields in Moodle: its HTML, and the pictures that go with it."""

from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from coursebook.document.manuscript import Manuscript
from coursebook.document.page import Page
from coursebook.markup.nodes import Node, div, packed
from coursebook.outputs.notebooks.pictures import raster_files
from coursebook.outputs.writer import write
from coursebook.runtime.pictures import Picture

_END = "<!--end of a field for Moodle-->"


class Field(NamedTuple):
    html: str
    pictures: Mapping[str, Path]
    """By the name that the HTML uses."""


def fields_of(
    manuscript: Manuscript,
    page: Page,
    contents: Sequence[Sequence[Node]],
    pictures: Mapping[str, Picture],
) -> list[Field]:
    """A field for each, from one run of the writer, whose failure would be told at `page`.
    `pictures` are by their address in the site.
    """
    blocks = [div("field", content).copy() for content in contents]
    images = [[node for node in block.walk() if node.kind == "Image"] for block in blocks]
    used = sorted({image.text for each in images for image in each} & pictures.keys())
    files = raster_files(manuscript.book, page, [pictures[address] for address in used])
    attached: list[dict[str, Path]] = []
    for each in images:
        attached.append({})
        for image in each:
            if file := files.get(image.text):
                name = PurePosixPath(image.text).stem + file.suffix
                image.text, attached[-1][name] = f"@@PLUGINFILE@@/{name}", file
    key = [*map(packed, blocks)], manuscript.language, manuscript.book.theme.digest
    written = manuscript.book.store.text(
        "moodle-fields", key, lambda: write(manuscript, page, "moodle", blocks, separator=_END)
    )
    htmls = map(str.strip, written.split(_END)[:-1])
    return [Field(*each) for each in zip(htmls, attached, strict=True)]
