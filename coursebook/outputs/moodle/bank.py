"""The XML that Moodle's importer reads."""

import base64
import re
from collections.abc import Mapping, Sequence

from lxml import etree

from coursebook.document.manuscript import Manuscript
from coursebook.document.page import Page
from coursebook.outputs.moodle.fields import Field
from coursebook.outputs.moodle.grades import percentages
from coursebook.outputs.moodle.questions import Question

# The sizes of Moodle's columns.
_LONGEST_NAME, _LONGEST_ID = 255, 100
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def bank_bytes(manuscript: Manuscript, chapters: Mapping[Page, Sequence[Question]]) -> bytes:
    bank = etree.Element("quiz")
    for page, questions in chapters.items():
        # Moodle sorts names as text.
        number = page.number.zfill(2) if page.number.isdigit() else page.number
        _category(bank, manuscript.edition.title, f"{number} {page.title}")
        for position, question in enumerate(questions, 1):
            prefix = ".".join(filter(None, (number, f"{position:02}")))
            _question(bank, question, f"{prefix} {question.name}")
    return etree.tostring(bank, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _category(bank: etree._Element, *names: str) -> None:
    # The spaces keep a name's own slash, which is doubled, apart from those of the path.
    path = " / ".join(_name(name).replace("/", "//") for name in names)
    category = etree.SubElement(etree.SubElement(bank, "question", type="category"), "category")
    _add(category, "text", f"$course$/top/ {path}")


def _question(bank: etree._Element, question: Question, name: str) -> None:
    kind = "numerical" if question.is_numeric else "multichoice"
    element = etree.SubElement(bank, "question", type=kind)
    _add(etree.SubElement(element, "name"), "text", _name(name))
    _field(element, "questiontext", question.text)
    _field(element, "generalfeedback", question.afterword)
    _add(element, "idnumber", question.id[-_LONGEST_ID:])
    (_numbers if question.is_numeric else _choices)(element, question)


def _choices(element: etree._Element, question: Question) -> None:
    _add(element, "single", "false" if question.is_several else "true")
    # An option may speak of those above it.
    _add(element, "shuffleanswers", "false")
    _add(element, "answernumbering", "abc")
    _add(element, "showstandardinstruction", "1")
    worth = percentages([each.is_right for each in question.answers], question.is_several)
    for each, percentage in zip(question.answers, worth, strict=True):
        answer = _field(element, "answer", each.label)
        answer.set("fraction", f"{percentage:.7g}")
        _field(answer, "feedback", each.feedback)


def _numbers(element: etree._Element, question: Question) -> None:
    # Moodle takes the first that fits, and the page prefers a right one.
    for each in sorted(question.answers, key=lambda each: not each.is_right):
        answer = etree.SubElement(element, "answer", fraction="100" if each.is_right else "0")
        _add(answer, "text", each.value)
        _add(answer, "tolerance", each.tolerance)
        _field(answer, "feedback", each.feedback)


def _field(parent: etree._Element, tag: str, field: Field) -> etree._Element:
    element = etree.SubElement(parent, tag, format="html")
    _add(element, "text", field.html)
    for name, path in field.pictures.items():
        file = etree.SubElement(element, "file", name=name, path="/", encoding="base64")
        file.text = base64.b64encode(path.read_bytes()).decode()
    return element


def _add(parent: etree._Element, tag: str, text: str) -> None:
    etree.SubElement(parent, tag).text = _NOT_IN_XML.sub("", text)


def _name(text: str) -> str:
    """Moodle deletes from a name whatever looks like a tag."""
    return text.strip().translate(str.maketrans("<>", "＜＞"))[:_LONGEST_NAME]
