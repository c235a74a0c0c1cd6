"""What the page could show and the PDF could not."""

import re
import unicodedata
from collections.abc import Iterator

from coursebook.markup.conditions import IN_BROWSER, formats_showing
from coursebook.markup.media import embed_kind
from coursebook.markup.nodes import Tree
from coursebook.problems import Place, Problem
from coursebook.project.book import SETTINGS, Book, profile_path
from coursebook.project.files import read_text
from coursebook.runtime.typst import unprintable

# All but Latin, Greek, common punctuation, and the draft's own private marks.
_UNUSUAL = re.compile("[^\t\n -~\xa0-ſΑ-ΡΣ-ω‐-…\ue000-\ue003\U000f0000-\U0010ffff]")


def paper_problems(tree: Tree, language: str) -> Iterator[Problem]:
    shown = formats_showing(tree, language)
    for node in tree.of("RawBlock"):
        # A lab's still figure stands in for it.
        in_lab = any("lab" in each.classes for each in node.ancestors())
        if node.role == "mount" and not in_lab and set(shown[node]) - set(IN_BROWSER):
            yield node.problem("only_online")
    for node in (each for each in tree.of("Image") if embed_kind(each) == "latex" and shown[each]):
        tell = node.problem if "html" in shown[node] else node.notice
        yield tell("not_an_image", name=node.text)
    nodes = [node for node in tree.of("Text", "Code", "CodeBlock", "Math") if "pdf" in shown[node]]
    lacking = lacking_signs("".join(node.text for node in nodes))
    for node in nodes if lacking else ():
        if signs := [each for each in dict.fromkeys(node.text) if each in lacking]:
            place = node.place_of(node.text.index(signs[0]))
            yield Problem(place, "check.unprintable", {"signs": " ".join(signs[:20])})


def settings_problems(book: Book) -> Iterator[Problem]:
    """The book's title and the course's name are printed too."""
    course = book.course
    for language, edition in book.editions.items():
        parts = "".join(chapter.part for chapter in edition.chapters)
        printed = {
            SETTINGS: course.name[language] + course.institution[language] + course.term[language],
            profile_path(language): edition.title + edition.subtitle + parts,
        }
        for path, text in printed.items():
            if signs := lacking_signs(text):
                line = read_text(book.root, path).partition(signs[0])[0].count("\n") + 1
                yield Problem(Place(path, line), "check.unprintable_text", {"signs": signs[:20]})


def lacking_signs(text: str) -> str:
    unusual = set(_UNUSUAL.findall(text))
    return unprintable({each for each in unusual if unicodedata.category(each)[0] not in "CZM"})
