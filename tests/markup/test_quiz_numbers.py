"""A numeric quiz's key is decided once, from its options as they are typed."""

import pytest

from coursebook.markup import quiz
from coursebook.markup.reader import as_inlines, inlines_of, read_snippets


def number(label, language):
    return quiz.number(inlines_of(read_snippets([as_inlines(label)])[0]), language)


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
        ("en", "PC2: 0.54", 0.54, 0.005),
        ("en", r"$\lambda_2 = 1.38$", 1.38, 0.005),
        ("en", "$R^2$ = .45", 0.45, 0.005),
        ("en", r"$45^\circ$", 45, 0.5),
        ("es", "10\u202f818", 10818, 0.5),
    ],
)
def test_an_option_is_read_as_its_language_writes_numbers(language, label, value, tolerance):
    assert number(label, language) == pytest.approx((value, tolerance))


@pytest.mark.parametrize(
    "label",
    ["many", "1/2", r"$\frac{1}{2}$", "2 of 8", "0.5 or 0.6", "1e-3", "$10^3$", "PC2", "1.2.3"],
)
def test_an_option_that_is_not_one_number_gives_no_key(label):
    assert number(label, "en") is None
