"""A page's pictures as data addresses: Colab shows neither attachments nor embedded SVG."""

import base64
import mimetypes
from collections.abc import Sequence
from pathlib import Path

from coursebook.document.page import Page
from coursebook.problems import Place
from coursebook.project.book import Book
from coursebook.runtime.pictures import Picture
from coursebook.runtime.toolchain import ToolError
from coursebook.runtime.typst import compile_typst

_WIDEST = 800
_DOTS_PER_INCH = 132


def embedded_pictures(book: Book, page: Page) -> dict[str, str]:
    """By each picture's address in the site."""
    files = raster_files(book, page, page.pictures_in("ipynb"))
    return {address: _data_address(file) for address, file in files.items()}


def raster_files(book: Book, page: Page, pictures: Sequence[Picture]) -> dict[str, Path]:
    """By address, each picture's file, with a PNG in place of an SVG."""
    files = {picture.address: picture.file for picture in pictures}
    drawings = {each.address: each for each in pictures if each.address.endswith(".svg")}
    if drawings:
        try:
            folder = book.store.folder(
                "pngs",
                list(drawings),
                lambda into: _draw(list(drawings.values()), book.store.root, into),
            )
        except ToolError as error:
            raise error.at(Place(page.chapter.path)) from None
        files |= {address: folder / f"{number}.png" for number, address in enumerate(drawings, 1)}
    return files


def _draw(pictures: list[Picture], root: Path, folder: Path) -> None:
    """Leaves 1.png, 2.png … in the folder, from one run of Typst."""
    from PIL import Image

    pages = [
        f'#page(image("/{each.file.relative_to(root).as_posix()}", '
        f"width: {min(each.width, _WIDEST) * 0.75}pt))"
        for each in pictures
    ]
    source = "\n".join(["#set page(width: auto, height: auto, margin: 0pt)", *pages])
    compile_typst(source, folder / "{p}.png", root, f"--ppi={_DOTS_PER_INCH}")
    for path in folder.glob("*.png"):
        # A palette makes the file about a quarter of the size.
        with Image.open(path) as image:
            small = image.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE)
        small.save(path)


def _data_address(file: Path) -> str:
    kind = mimetypes.guess_type(file.name)[0] or "image/png"
    return f"data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"
