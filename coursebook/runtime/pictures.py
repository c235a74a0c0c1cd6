"""A picture as it is published: upright, no larger than it is used, and without its metadata."""

import io
import json
import re
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from lxml import etree

from coursebook.runtime.store import Store, digest
from coursebook.runtime.toolchain import ToolError
from coursebook.runtime.typst import compile_typst

# Twice the text's width on a screen, and 260 dots to the inch on paper.
_LARGEST = 1600, 4000
_HEAVY_PNG = 500_000
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_PIXELS_PER_UNIT = {"pt": 4 / 3, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "px": 1, "": 1}


class Picture(NamedTuple):
    file: Path
    width: int
    height: int
    """In CSS pixels."""

    @property
    def address(self) -> str:
        """From the language's folder of the site."""
        return f"figures/{self.file.name}"


class PictureError(Exception):
    """Its argument is an entry of `check.toml`."""


def published(store: Store, content: bytes, is_svg: bool) -> Picture:
    name = digest(content)[:16]

    def write(folder: Path) -> None:
        is_pdf = content.startswith(b"%PDF")
        drawn = _first_page(content) if is_pdf else content
        suffix, clean, size = _drawing(drawn) if is_svg or is_pdf else _raster(content)
        (folder / f"{name}{suffix}").write_bytes(clean)
        (folder / "about.json").write_text(json.dumps([name + suffix, *size]), encoding="utf-8")

    return _described(store.folder("pictures", (name, is_svg), write))


@lru_cache(maxsize=4096)
def _described(folder: Path) -> Picture:
    name, width, height = json.loads((folder / "about.json").read_bytes())
    return Picture(folder / name, width, height)


def _raster(content: bytes) -> tuple[str, bytes, tuple[int, int]]:
    from PIL import Image, ImageOps, ImageSequence

    try:
        with Image.open(io.BytesIO(content), formats=_FORMATS) as image:
            is_photo = image.format in ("JPEG", "MPO")
            frames = [image] if is_photo else ImageSequence.Iterator(image)
            scaled, durations = [], []
            for frame in map(ImageOps.exif_transpose, frames):
                size, colours = (
                    frame.size,
                    frame.info.get("icc_profile") if frame.mode[:3] == "RGB" else None,
                )
                durations.append(frame.info.get("duration", 100))
                frame = frame.point(lambda level: level / 257) if frame.mode == "I;16" else frame
                scaled.append(frame.convert("RGBA" if frame.has_transparency_data else "RGB"))
                scaled[-1].thumbnail(_LARGEST)
                scaled[-1].info = {}
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise PictureError("not_an_image") from None

    def saved(image: Image.Image, format: str, **options: object) -> bytes:
        image.save(file := io.BytesIO(), format, **options)
        return file.getvalue()

    first, *rest = scaled
    if rest:
        return (
            ".gif",
            saved(first, "GIF", append_images=rest, duration=durations, loop=0, disposal=2),
            size,
        )
    if not is_photo:
        lossless = saved(first, "PNG", icc_profile=colours)
        if len(lossless) < _HEAVY_PNG or (
            first.mode == "RGBA" and first.getchannel("A").getextrema() != (255, 255)
        ):
            return ".png", lossless, size
    return ".jpg", saved(first.convert("RGB"), "JPEG", quality=85, icc_profile=colours), size


def _first_page(pdf: bytes) -> bytes:
    """As SVG. Figures made for LaTeX are often PDFs."""
    source = '#set page(width: auto, height: auto, margin: 0pt)\n#image("/in.pdf")'
    with TemporaryDirectory() as folder:
        Path(folder, "in.pdf").write_bytes(pdf)
        try:
            compile_typst(source, Path(folder, "out.svg"), Path(folder))
        except ToolError:
            raise PictureError("not_an_image") from None
        return Path(folder, "out.svg").read_bytes()


def _drawing(content: bytes) -> tuple[str, bytes, tuple[int, int]]:
    try:
        svg = etree.fromstring(content, etree.XMLParser(remove_comments=True, huge_tree=True))
    except etree.XMLSyntaxError:
        raise PictureError("not_an_image") from None
    if svg.tag != "{http://www.w3.org/2000/svg}svg":
        raise PictureError("not_an_image")
    # Only a browser draws these, unless plain text stands by.
    for html in svg.iter("{*}foreignObject"):
        has_words = any(each.strip() for each in html.itertext())
        if has_words and next(html.itersiblings("{*}text", "{*}image"), None) is None:
            raise PictureError("svg_html")
    for image in svg.iter("{*}image"):
        if not any(value.startswith("data:") for value in image.values()):
            raise PictureError("svg_link")
    etree.strip_elements(svg, "{*}metadata", "{*}namedview")
    etree.strip_attributes(svg, "{*}docname", "{*}export-filename", "content")
    sides = [_pixels(svg.get(side, "")) for side in ("width", "height")]
    if not all(sides):
        sides = [_pixels(side) for side in svg.get("viewBox", "").replace(",", " ").split()[2:]]
    size = (sides[0], sides[1]) if len(sides) == 2 and all(sides) else (300, 150)
    return ".svg", etree.tostring(svg, encoding="utf-8"), size


def _pixels(length: str) -> int:
    found = re.fullmatch(r"(\d+\.?\d*)(pt|in|cm|mm|px|)", length.strip())
    return round(float(found[1]) * _PIXELS_PER_UNIT[found[2]]) if found else 0
