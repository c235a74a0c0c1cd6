"""The one list of what our pages say differently from stock Quarto's, on purpose.

In each function of INTENDED_DIFFERENCES, the docstring is the reason and the body evens it out.
It is given both books in turn, each as its pages by stem. Quarto's pages are `main` elements.
"""

import re
from copy import deepcopy

from conformance.main_content import drop, read_book, set_text, with_class, words

IN_AN_ANSWER = "ancestor::details[@class='answer' or @class='solution']"


def rewrite(element, pattern, replacement):
    for each in element.iter():
        each.text = each.text and re.sub(pattern, replacement, each.text)
        if each is not element:
            each.tail = each.tail and re.sub(pattern, replacement, each.tail)


def find(book, path):
    return [element for page in book.values() for element in page.xpath(path)]


def spanish_quotes(book):
    """Straight double quotes come out as the language's own."""
    for page in book.values():
        rewrite(page, "[«»]", lambda mark: "“" if mark[0] == "«" else "”")


def caption_label(book):
    """A full stop follows a caption's number, where Quarto has a colon."""
    for caption in find(book, ".//figcaption"):
        caption.text = re.sub(r"^(\s*\w+\s[A-Z\d.]+):", r"\1.", caption.text or "")


def appendix_title(book):
    """The word "Appendix" stands above the title, as "Chapter" does, and not in it."""
    for title in find(book, ".//h1"):
        rewrite(title, r"^(?:Apéndice|Appendix) (\w) —", r"\1")


def references_on_each_page(book):
    """A page shows the works that it cites. Quarto hides that list, and links to the book's."""
    drop(find(book, ".//*[@id='page-references']"))
    for link in find(book, ".//a[contains(@href, '#ref-')]"):
        link.set("href", "#" + link.get("href").partition("#")[2])


def references_in_the_books_language(book):
    """Quarto writes the book's list in English, though each page's own list is translated."""
    if (listing := book["references"]).tag == "main":
        others = [page for page in book.values() if page is not listing]
        translated = {each.get("id"): each for p in others for each in with_class(p, "csl-entry")}
        for entry in with_class(listing, "csl-entry"):
            entry.getparent().replace(entry, deepcopy(translated.get(entry.get("id"), entry)))


def chapters_named_from_an_unnumbered_page(book):
    """There too we write "Chapter 2", where Quarto changes to "2 Its title"."""
    for page in book.values():
        if not re.match(r"(\d+|[A-Z]) ", words(page.find(".//h1"))):
            for link in with_class(page, "xref", "quarto-xref"):
                number = re.search(r"\b(\d+|[A-Z])\b", words(link))
                if number and link.get("href") in book:
                    set_text(link, number[0])


def errors_without_traceback(book):
    """A cell that is allowed to fail shows its error alone."""
    for output in find(book, ".//*[contains(@class, 'cell-output-error')]//pre"):
        set_text(output, output.text_content().strip().splitlines()[-1])


def built_only(book):
    """Stock Quarto makes no downloads and keeps no progress, and its pages say so."""
    drop(find(book, ".//div[@class='downloads' or @class='quiz-progress']"))
    drop(find(book, ".//p[em[contains(., 'coursebook build')]][not(text())]"))
    for link in find(book, ".//a[starts-with(@href, 'downloads/')]"):
        link.drop_tag()


def notes_in_folds(book):
    """A note of an answer, a hint or feedback is folded with it, and takes a letter."""
    for page in book.values():
        calls = page.xpath(".//a[@role='doc-noteref']")
        folded = [call for call in calls if call.xpath("ancestor::details")]
        for call in folded:
            note = page.get_element_by_id(call.attrib.pop("href").partition("#")[2])
            call[:], call.text = [], None
            home = note.getparent()
            note.tag, note.tail = "div", None
            call.append(note)
            if not len(home):
                home.drop_tree()
        for number, call in enumerate([call for call in calls if call not in folded], 1):
            if folded:
                set_text(call, str(number))
                del call.attrib["href"]


def works_cited_only_in_answers(book):
    """They are listed at the end of the answer, since any other list would give it away."""

    def cited_in_the_open(*pages):
        path = f".//a[starts-with(@href, '#ref-')][not({IN_AN_ANSWER})]/@href"
        return {address[1:] for page in pages for address in page.xpath(path)}

    drop(find(book, f".//*[@class='csl-entry'][{IN_AN_ANSWER}]"))
    in_answers = {each[1:] for each in find(book, f".//a[{IN_AN_ANSWER}]/@href")}
    for stem, page in book.items():
        shown = cited_in_the_open(*(book.values() if stem == "references" else [page]))
        only_there = in_answers - shown
        drop(entry for entry in with_class(page, "csl-entry") if entry.get("id") in only_there)


def tidied_tex(book):
    r"""A decimal comma takes no space, KaTeX lacks \mbox, and only a label numbers a formula."""
    for formula in find(book, ".//math"):
        tex = re.sub(r"(?<=\d)\{,\}(?=\d)", ",", words(formula)).replace(r"\mbox", r"\text")
        tex = re.sub(r"(\\(?:begin|end)\{)(align|gather)\*?\}", r"\1\2ed}", tex)
        formula.text = re.sub(r"\\begin\{equation\*?\} ?| ?\\end\{equation\*?\}", "", tex)


def own_files_among_the_downloads(book):
    """A linked file lies with the downloads, where Quarto keeps the book's folders."""
    for link in find(book, ".//a[starts-with(@href, 'downloads/files/')]"):
        link.set("href", link.get("href").replace("downloads/files/chapters/", "../"))


def labels_above_their_blocks(book):
    """A theorem's label has a line of its own, and a solution is folded under its label."""
    for label in find(book, ".//span[@class='theorem-title' or @class='proof-title']"):
        set_text(label, re.sub(r"[()]|\.$", "", words(label)))
        label.tag = "div"
    for label in find(book, ".//details[@class='answer']/summary"):
        if re.match("Ver solución|Show solution", words(label)):
            set_text(label, words(label).partition(" ")[2].capitalize())


def labels_in_the_books_language(book):
    """Quarto leaves some in English, and shortens one."""
    english = {"Nota": "Note", "Observación": "Remark", "Solución": "Solution"}
    for page in book.values():
        rewrite(page, rf"({'|'.join(english)})(?=\s\d)", lambda found: english[found[1]])
        rewrite(page, r"Algoritmo(?=\s\d)|\balg\.", "Algorithm")


def hidden_is_not_published(book):
    """Quarto sends `.hidden` content to the reader, and only styles it out of sight."""
    drop(find(book, ".//div[@class='hidden']"))


def authors_without_a_heading(book):
    """Their names stand under the title with no word above them."""
    drop(find(book, ".//div[@class='quarto-title-meta-heading']"))


def loaded_on_a_click(book):
    """Another site's video, frame or picture is a link until then. Its address is compared."""
    theirs = ".//iframe | .//img[starts-with(@src, 'https:')]"
    for each in find(book, f"{theirs} | .//a[@class='live']"):
        set_text(each, each.get("src") or each.get("href"))
        each.tag = "div"


def drawn_ahead(book):
    """A diagram is a picture, where Quarto sends its code; a plot waits with its description."""
    drop(find(book, ".//pre[contains(@class, 'mermaid')] | .//*[contains(@class, 'plot-mount')]"))
    drop(find(book, ".//*[@id='fig-flow']//img"))


INTENDED_DIFFERENCES = (
    own_files_among_the_downloads,
    labels_above_their_blocks,
    labels_in_the_books_language,
    hidden_is_not_published,
    authors_without_a_heading,
    loaded_on_a_click,
    drawn_ahead,
    spanish_quotes,
    caption_label,
    appendix_title,
    references_on_each_page,
    references_in_the_books_language,
    chapters_named_from_an_unnumbered_page,
    errors_without_traceback,
    built_only,
    notes_in_folds,
    works_cited_only_in_answers,
    tidied_tex,
)


def evened_out(folder):
    book = read_book(folder)
    for even_out in INTENDED_DIFFERENCES:
        even_out(book)
    return book
