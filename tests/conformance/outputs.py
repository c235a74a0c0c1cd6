"""The text and the markers that each kind of built file holds."""

import base64
import io
import json
import re
import zipfile
from dataclasses import dataclass
from functools import cache

import pymupdf
from conformance.markers import colour_name, markers_in_picture, markers_in_text, squeezed
from lxml import html

_EMBEDDED = re.compile(rb"(?:iVBORw0KGgo|/9j/|UklGR|PHN2Zy)[A-Za-z0-9+/]+=*")
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg")


@dataclass(frozen=True)
class Holdings:
    text: str
    """Without spaces, in lower case."""
    markers: set[str]


def _holdings(text, pictures):
    return Holdings(squeezed(text), markers_in_text(text).union(*map(markers_in_picture, pictures)))


def _embedded(content):
    return [base64.b64decode(found + b"==") for found in _EMBEDDED.findall(content)]


def _pictures_of(path, element):
    sources = element.xpath(".//img/@src")
    files = [(path.parent / each).read_bytes() for each in sources if not each.startswith("data:")]
    return files + _embedded(" ".join(sources).encode())


@cache
def page(path):
    """What a reader can get to see, with every fold open."""
    article = html.parse(path).find(".//article")
    for unseen in article.xpath(".//script | .//style"):
        unseen.drop_tree()
    return _holdings(article.text_content(), _pictures_of(path, article))


@cache
def page_outside_folds(path):
    """The whole file, attributes and head included, less what closed folds hold."""
    root = html.parse(path).getroot()
    for fold in root.xpath("//details[not(@open)]"):
        fold.text = None
        fold[:] = fold.findall("summary")
    return _holdings(html.tostring(root, encoding="unicode"), _pictures_of(path, root))


@cache
def _pdf(content):
    with pymupdf.open(stream=content) as document:
        # Text beyond the paper's edge has not reached the reader, and is left out.
        text = "".join(sheet.get_text() for sheet in document)
        images = {image[0] for sheet in document for image in sheet.get_images()}
        found = _holdings(text, [document.extract_image(image)["image"] for image in images])
        fills = {shape.get("fill") for sheet in document for shape in sheet.get_cdrawings()}
    drawn = {colour_name(round(255 * level) for level in fill) for fill in fills if fill}
    return Holdings(found.text, found.markers | drawn)


@cache
def pdf(path):
    return _pdf(path.read_bytes())


@cache
def notebook(path):
    cells = json.loads(path.read_bytes())["cells"]
    source = "\n".join("".join(cell["source"]) for cell in cells)
    shown = re.sub(r"<!--.*?-->|\\(?=\W)", "", source, flags=re.DOTALL)
    return _holdings(shown, _embedded(path.read_bytes()))


def markers_by_file(name, content):
    """For any file at all, and for each of those in a zip."""
    if name.endswith(".zip"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for member in archive.namelist():
                yield from markers_by_file(f"{name}/{member}", archive.read(member))
    elif name.endswith(".pdf"):
        yield name, _pdf(content).markers
    else:
        pictures = _embedded(content) + [content] * name.endswith(_PICTURES)
        yield name, _holdings(content.decode("ascii", "ignore"), pictures).markers
