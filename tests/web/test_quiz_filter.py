"""filters/quiz.lua, through the HTML that is made from it."""

import pytest
from lxml import html
from specimen import ROOT

from coursebook.project.theme import THEME
from coursebook.runtime.toolchain import ToolError, run


def quiz_html(options, language="es", attributes=".numeric"):
    text = f"::: {{.quiz {attributes}}}\nHow much?\n\n{options}\n:::\n"
    theme_filter = f"--lua-filter={ROOT / THEME / 'filters/html.lua'}"
    return html.fromstring(run("pandoc", theme_filter, f"-Mlang={language}", stdin=text))


@pytest.mark.parametrize(
    ("language", "label", "value", "tolerance"),
    [
        ("es", "54,2\u202f%", 54.2, 0.05),
        ("es", "10,818", 10.818, 0.0005),
        ("es", "10.818", 10818, 0.5),
        ("es", "0.125", 0.125, 0.0005),
        ("es", "1.234,5", 1234.5, 0.05),
        ("es", "$-0{,}05$", -0.05, 0.005),
        ("en", "4,424 students.", 4424, 0.5),
        ("en", "10.818", 10.818, 0.0005),
        ("en", "−3", -3, 0.5),
    ],
)
def test_an_option_is_read_as_its_language_writes_numbers(language, label, value, tolerance):
    (option,) = quiz_html(f"- [x] {label}\n\n  Why.", language).xpath("//li")
    assert float(option.get("data-value")) == pytest.approx(value)
    assert float(option.get("data-tolerance")) == pytest.approx(tolerance)


@pytest.mark.parametrize(
    ("options", "attributes", "cause"),
    [
        ("- [ ] 1\n- [ ] 2", "", "exactly one"),
        ("- [x] 1\n- [x] 2", "", "exactly one"),
        ("- [x] 1\n- 2", "", "must start with"),
        ("No list.", "", "list of options"),
        ("- [x] many", ".numeric", "decimal number"),
        ("- [x] 1/2", ".numeric", "decimal number"),
        ("- [x] 1", '.numeric tolerance="some"', "tolerance"),
    ],
)
def test_a_malformed_quiz_is_refused_by_its_question(options, attributes, cause):
    with pytest.raises(ToolError, match=f"How much.*{cause}"):
        quiz_html(options, attributes=attributes)
