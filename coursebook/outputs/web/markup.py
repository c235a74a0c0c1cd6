"""Small tools for reading and writing the pages' markup."""

import json
from collections.abc import Mapping, Sequence
from copy import deepcopy
from html import escape

from lxml import etree, html
from lxml.html import HtmlElement

_BLOCKS = ("p", "li", "dt", "dd", "td", "th", "div", "figcaption", "pre", "br", "h2", "h3", "h4")


def new_element(beside: HtmlElement, tag: str, attributes: Mapping[str, str] = {}) -> HtmlElement:
    """For the tree that `beside` is in. `html.Element` would use the default parser."""
    return beside.makeelement(tag, attributes)


def inner_html(element: HtmlElement) -> str:
    children = (html.tostring(child, encoding="unicode") for child in element)
    return escape(element.text or "", quote=False) + "".join(children)


def wrap(element: HtmlElement, wrapper: HtmlElement) -> HtmlElement:
    wrapper.tail, element.tail = element.tail, None
    element.addprevious(wrapper)
    wrapper.append(element)
    return wrapper


def without(element: HtmlElement, *classes: str, tags: Sequence[str] = ()) -> HtmlElement:
    """A copy, less its descendants of those classes and tags."""
    copy = deepcopy(element)
    for each in copy.iterdescendants("*"):
        if not set(each.get("class", "").split()).isdisjoint(classes):
            each.tag = "unwanted"
    # All at once: lxml takes quadratic time to drop them one by one.
    etree.strip_elements(copy, "unwanted", *tags, with_tail=False)
    return copy


def plain_text(element: HtmlElement) -> str:
    """What a reader sees, on one line."""
    # KaTeX writes a formula three times: for the eye, as MathML and as TeX.
    copy = without(element, "katex-html", tags=("annotation", "script", "style"))
    for block in copy.iter(*_BLOCKS):
        block.tail = " " + (block.tail or "")
    return " ".join(copy.text_content().split())


def data_script(name: str, data: str) -> bytes:
    """JSON as the file NAME.js for scripts/load.js: a page opened from disk may not fetch."""
    return f"(window.bookData??={{}})[{json.dumps(name)}]={data}".encode()
