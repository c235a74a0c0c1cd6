"""A picture is published upright, scaled and without its metadata, or is refused at its line."""

import io
import unicodedata

import numpy as np
import pytest
from PIL import ExifTags, Image, PngImagePlugin
from small_book import ES, write, write_small_book

from coursebook.markup.images import find_picture
from coursebook.problems import Place
from coursebook.project.book import load_book

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{}</svg>'
LABEL = '<foreignObject><p xmlns="http://www.w3.org/1999/xhtml">Rotar</p></foreignObject>'


@pytest.fixture
def found(tmp_path):
    book = load_book(write_small_book(tmp_path))

    def find(name, content, typed=None):
        write(tmp_path, f"chapters/{name}", content)
        return find_picture(book, book.chapters[1], f"../{typed or name}", Place(ES, 7))

    return find


def saved(image, format, **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def noise(width, height):
    return Image.fromarray(
        np.random.default_rng(0).integers(256, size=(height, width, 3), dtype="B")
    )


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_and_scaled_and_loses_its_position(found, format):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = "Home"
    content = saved(Image.new("RGB", (2400, 2000)), format, exif=exif, comment="Home", xmp=b"Home")
    assert b"Home" in content
    picture = found("photo.jpg", content)
    assert b"Home" not in picture.file.read_bytes()
    with Image.open(picture.file) as image:
        assert image.size == (1600, 1920)
        assert Image.registered_extensions()[picture.file.suffix] == image.format


def test_a_small_png_keeps_every_pixel_and_no_text(found):
    (text := PngImagePlugin.PngInfo()).add_text("Author", "Someone")
    picture = found("plot.png", saved(drawn := noise(40, 30).convert("RGBA"), "PNG", pnginfo=text))
    assert b"Someone" not in picture.file.read_bytes()
    with Image.open(picture.file) as image:
        assert image.tobytes() == drawn.tobytes()


def test_a_photo_saved_as_png_is_published_light(found):
    assert found("photo.png", saved(noise(600, 500), "PNG")).file.suffix == ".jpg"


def test_an_animation_keeps_its_frames(found):
    first, *rest = (Image.new("RGB", (9, 9), colour) for colour in ("red", "green", "blue"))
    with Image.open(found("turn.gif", saved(first, "GIF", append_images=rest)).file) as image:
        assert image.n_frames == 3


@pytest.mark.parametrize(
    "name", [unicodedata.normalize("NFD", "año/Pizarrón.svg"), "a las 9\u202fp. m..svg", "a  b.svg"]
)
def test_a_macs_name_is_found_as_it_is_typed(found, name):
    typed = " ".join(unicodedata.normalize("NFC", name).split())
    assert found(name, SVG.format(""), typed).width == 9


def test_a_drawing_loses_its_metadata_and_may_have_plain_text_stand_in_for_html(found):
    inside = f"<metadata>Someone</metadata><switch>{LABEL}<text>Rotar</text></switch>"
    assert b"Someone" not in found("flow.svg", SVG.format(inside)).file.read_bytes()


@pytest.mark.parametrize(
    ("name", "content", "key"),
    [
        ("flow.svg", SVG.format(LABEL), "svg_html"),
        ("flow.svg", SVG.format('<image href="other.png"/>'), "svg_link"),
        ("cut.svg", SVG[:-3], "not_an_image"),
        ("cut.jpg", saved(noise(90, 90), "JPEG")[:900], "not_an_image"),
    ],
    ids=["html", "link", "cut svg", "cut jpeg"],
)
def test_what_could_not_be_printed_is_refused(found, name, content, key):
    problem = found(name, content)
    assert (problem.place, problem.key) == (Place(ES, 7), f"check.{key}")
