"""What a page's HTML still needs after Pandoc: formulas set, pictures sized, code coloured."""

from lxml.html import HtmlElement

from coursebook.document.page import Page
from coursebook.markup.html import parse
from coursebook.outputs.web.code import colour_code
from coursebook.outputs.web.markup import new_element, wrap
from coursebook.problems import BookError, Place, Problem
from coursebook.runtime.katex import typeset

_CLOSING = ".,;:?!)]”»"


def finish(tree: HtmlElement, page: Page) -> None:
    _typeset_maths(tree, page)
    _link_pictures(tree)
    colour_code(tree)


def _typeset_maths(tree: HtmlElement, page: Page) -> None:
    spans = tree.find_class("math")
    formulas = [(span.text_content(), "display" in span.classes) for span in spans]
    problems = []
    for span, (tex, _), result in zip(spans, formulas, typeset(formulas), strict=True):
        if result.error:
            values = {"tool": "KaTeX", "cause": f"{result.error}: {tex.strip()}"}
            problems.append(Problem(Place(page.chapter.path), "build.tool", values))
        else:
            span.text = None
            span.extend(parse(result.html))
    if problems:
        raise BookError(problems)
    for span in spans:
        _keep_punctuation(span)


def _keep_punctuation(formula: HtmlElement) -> None:
    """Browsers would break the line between a formula and the comma or bracket beside it."""
    tail = formula.tail or ""
    rest = tail.lstrip(_CLOSING)
    if rest != tail:
        whole = wrap(formula, new_element(formula, "span", {"class": "punctuated"}))
        formula.tail, whole.tail = tail.removesuffix(rest), rest
        for part in formula.find_class("katex-base")[1:]:
            part.addprevious(new_element(part, "wbr"))


def _link_pictures(tree: HtmlElement) -> None:
    """A picture that stands alone is a link to its file, which the page's script shows enlarged."""
    for image in list(tree.iter("img")):
        if width := image.attrib.pop("data-shown-width", ""):
            image.set("style", f"width: {width}")
        image.set("alt", image.get("alt", ""))
        side = image.attrib.pop("data-fig-align", "")
        in_sentence = str(image.xpath("string(parent::p)")).strip()
        if image.get("alt") and not in_sentence and not image.xpath("ancestor::a"):
            link = new_element(image, "a", {"class": "zoom", "href": image.get("src", "")})
            link.set("style", f"--drawn-width: {image.get('width', '600')}px")
            image = wrap(image, link)
        if side:
            image.set("data-align", side)
