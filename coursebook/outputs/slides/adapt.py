"""Where a slide's HTML differs from the page's: nothing scrolls, folds or waits to be loaded."""

import base64
from collections.abc import Iterable
from urllib.parse import quote, unquote

from lxml.html import HtmlElement

from coursebook.markup.html import parse
from coursebook.outputs.slides.lettering import for_projector
from coursebook.outputs.web.markup import inner_html, new_element, wrap
from coursebook.runtime.pictures import Picture


def adapt(tree: HtmlElement, stem: str, pictures: Iterable[Picture]) -> None:
    _frame_pictures(tree, {picture.address: picture for picture in pictures})
    _direct_links(tree, quote(stem))
    for box in tree.find_class("scroll"):
        for name in ("tabindex", "role", "aria-label"):
            box.attrib.pop(name, None)
    for fold in tree.xpath(".//details[not(ancestor::*[@class='intact'])]"):
        fold.tag = "div"
        fold.attrib.pop("open", None)
        for summary in fold.findall("summary"):
            summary.tag = "div"
            summary.classes.add("block-label")
    # reveal.js would take one for a slide.
    for section in tree.xpath("section//section"):
        section.tag = "div"
    for number in tree.xpath(".//*[@class='equation']/*[@class='number'][.='()']"):
        number.drop_tree()
    for listing in tree.xpath(".//*[contains(@class, 'listing')]//pre[code]"):
        _mark_lines(listing)


def _frame_pictures(tree: HtmlElement, pictures: dict[str, Picture]) -> None:
    for link in tree.find_class("zoom"):
        link.drop_tag()
    for image in list(tree.iter("img")):
        image.attrib.pop("loading", None)
        picture = pictures.get(image.get("src", ""))
        if not picture or str(image.xpath("string(ancestor::p[1])")).strip():
            continue
        image.attrib.pop("style", None)
        frame = wrap(image, new_element(image, "span", {"class": "picture"}))
        if picture.file.suffix == ".svg" and (drawing := for_projector(picture.file.read_bytes())):
            frame.set("data-lettering", f"{drawing.lettering:.3f}")
            image.attrib.update(
                {"width": f"{drawing.width:.2f}", "height": f"{drawing.height:.2f}"}
            )
            if drawing.redrawn:
                encoded = base64.b64encode(drawing.redrawn).decode()
                image.set("src", f"data:image/svg+xml;base64,{encoded}")


def _direct_links(tree: HtmlElement, stem: str) -> None:
    """Addresses start from the language's folder. What no slide shows is found on the page."""
    shown = set(tree.xpath(".//@id[not(ancestor::aside[@class='notes'])]"))
    for link in tree.xpath(".//a[starts-with(@href, '#')]"):
        anchor = link.get("href")
        link.set("href", f"{'slides/' * (unquote(anchor[1:]) in shown)}{stem}.html{anchor}")


def _mark_lines(listing: HtmlElement) -> None:
    """So that it can be cut between two. Pygments closes its tags at each line's end."""
    lines = inner_html(listing[0]).split("\n")
    marked = "".join(f'<span class="line">{each}\n</span>' for each in lines)
    listing.replace(listing[0], parse(f"<code>{marked}</code>")[0])
