"""Colours the code. Pandoc could, but takes longer to load its grammars than to write a page."""

from lxml.html import HtmlElement
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_alias
from pygments.util import ClassNotFound

from coursebook.markup.html import parse


def colour_code(tree: HtmlElement) -> None:
    for listing in tree.iterfind(".//pre[@class]"):
        language = listing.get("class", "").partition(" ")[0]
        if language == "output" or (code := listing.find("code")) is None:
            continue
        try:
            lexer = get_lexer_by_alias(language, stripnl=False, ensurenl=False)
        except ClassNotFound:
            continue
        marked = highlight(code.text or "", lexer, HtmlFormatter(nowrap=True))
        coloured = parse(f"<code>{marked.removesuffix(chr(10))}</code>")[0]
        listing.replace(code, coloured)
