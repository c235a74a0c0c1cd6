"""A page's pictures as data addresses: Colab shows neither attachments nor embedded SVG."""

import base64
import mimetypes
import shutil
from pathlib import Path

from coursebook.document.page import Page, Picture
from coursebook.problems import Place
from coursebook.project.book import Book
from coursebook.runtime.toolchain import ToolError, run

_DOTS_PER_INCH = 132


def embedded_pictures(book: Book, page: Page) -> dict[str, str]:
    """By each picture's address in the site."""
    files = page.files
    drawings = {p.address: p for p in page.pictures.values() if p.address.endswith(".svg")}
    if drawings:
        try:
            folder = book.store.folder(
                "pngs", list(drawings), lambda into: _draw(list(drawings.values()), into)
            )
        except ToolError as error:
            raise error.at(Place(page.chapter.path)) from None
        files |= {address: folder / f"{number}.png" for number, address in enumerate(drawings, 1)}
    return {address: _data_address(file) for address, file in files.items()}


def _draw(pictures: list[Picture], folder: Path) -> None:
    """Leaves 1.png, 2.png … in the folder, from one run of Typst."""
    from PIL import Image

    pages = []
    for number, picture in enumerate(pictures, 1):
        shutil.copyfile(picture.file, folder / f"{number}.svg")
        pages.append(f'#page(image("{number}.svg", width: {picture.width * 0.75}pt))')
    source = "\n".join(["#set page(width: auto, height: auto, margin: 0pt)", *pages])
    options = ["--ignore-system-fonts", f"--ppi={_DOTS_PER_INCH}"]
    run("typst", "compile", *options, "-", "{p}.png", stdin=source, cwd=folder)
    for path in folder.glob("*.png"):
        # A palette makes the file about a quarter of the size.
        with Image.open(path) as image:
            small = image.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE)
        small.save(path)
        path.with_suffix(".svg").unlink()


def _data_address(file: Path) -> str:
    kind = mimetypes.guess_type(file.name)[0] or "image/png"
    return f"data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"
