"""A notebook takes from hidden cells what its own code needs, and nothing else."""

import random

import pytest
from small_book import ES, write, write_small_book

from coursebook.markup.source import read_source
from coursebook.outputs.notebooks.cells import NotebookCell
from coursebook.outputs.notebooks.hidden_code import with_hidden_code
from coursebook.project.book import load_book


class Shown(str):
    pass


@pytest.fixture
def notebook(tmp_path):
    """The code of a page's notebook, from its cells' code."""
    book = load_book(write_small_book(tmp_path))

    def code_of(*codes, language="python"):
        shown = [NotebookCell("code", code) for code in codes if isinstance(code, Shown)]
        cells = [f"```{{{language}}}\n#| echo: {isinstance(c, Shown)}\n{c}\n```" for c in codes]
        write(book.root, ES, "\n\n".join(["# Título", *cells]) + "\n")
        filled = with_hidden_code(
            shown, language, read_source(book.root, ES), book.theme, ["DATA"], True, lambda code: ""
        )
        return [each.source for each in filled]

    return code_of


@pytest.mark.parametrize(
    ("hidden", "shown", "taken"),
    [
        ("import os, sys  # mine\nimport re\nkey = 1", "os.sep", "import os, sys"),
        ("a = 1\nb = a\nc = b", "b", "a = 1\nb = a"),
        ("a = 1\na = 2", "a", "a = 2"),
        ("a = 1", "a += 1", "a = 1"),
        ("t = f()\nt['z'] = 1\nt.head()\nt.plot()", "t", "t = f()\nt['z'] = 1"),
        ("t = f()\nt.dropna(inplace=True)\nu = t.add(1)", "t", "t = f()\nt.dropna(inplace=True)"),
        ("m = f()\nz = m.fit_transform(1)", "m", "m = f()\nz = m.fit_transform(1)"),
        ("import p\np.plot(1)\np.random.seed(1)", "p.show()", "import p\np.random.seed(1)"),
        ("import os.path\nimport os.other", "os", "import os.path\nimport os.other"),
        ("from math import *", "sqrt(2)", "from math import *"),
        ("a = 1\nif c:\n    a = 2", "a", "a = 1\nif c:\n    a = 2"),
        ("def f():\n    return k\nk = 1", "f()", "def f():\n    return k\nk = 1"),
        ("%matplotlib inline\na = 1", "%time 1\na", "a = 1"),
        ("from math import *\na = 1", "a = 2\nprint(a)", None),
        ("x = 1\ni = 2", "[x for x in 'ab']\nfor i in 'ab':\n    print(i)", None),
        ("x = 1\ny = 2", "def f(x):\n    y = x\n    return y", None),
        ("DATA = 'mine/'", "print(DATA)", None),
    ],
)
def test_what_is_taken(notebook, hidden, shown, taken):
    assert notebook(hidden, Shown(shown), "later = 1") == [taken, shown][taken is None :]


@pytest.mark.parametrize(
    ("hidden", "shown", "taken"),
    [
        (
            "library(dplyr) # mine\nknitr::opts_chunk$set(echo = TRUE)",
            "glimpse(1)",
            "library(dplyr)",
        ),
        ('a <- "x # y; z"; b <- 1', "nchar(a)", 'a <- "x # y; z"'),
        ("k <- 1\nb = a %>%\n  filter(k = 2)", "b", "b = a %>%\n  filter(k = 2)"),
        ("x <- 1\nf <- function(x)\n  x + k\nk <- 2", "f(3)", "f <- function(x)\n  x + k\nk <- 2"),
        ("b <- f()\nb[b$k == 1, 2] <- 0\nplot(b, main = 1)", "b", "b <- f()\nb[b$k == 1, 2] <- 0"),
        ("b <- 1\nnames(b)[1] <- 'u'", "b", "b <- 1\nnames(b)[1] <- 'u'"),
        (
            "b <- 1\nfor (i in 1:3) {\n  b[i] <- i\n}",
            "b",
            "b <- 1\nfor (i in 1:3) {\n  b[i] <- i\n}",
        ),
        ("data(iris)\ndata(cars)", "cars$speed", "data(cars)"),
        ("speed <- 1\na <- 2", "a <- cars$speed\na", None),
    ],
)
def test_what_is_taken_in_r(notebook, hidden, shown, taken):
    assert notebook(hidden, Shown(shown), language="r") == [taken, shown][taken is None :]


def random_statement(chance, number):
    a, b, c = chance.choices("abcde", k=3)
    return chance.choice(
        [
            f"{a} = [{number}]",
            f"{a} = [*{b}, sum({c})]",
            f"{a}.append({number})",
            f"{a}[0] = len({b}) + {number}",
            f"{a} = [{b} + 1 for {b} in {c}]",
            f"if sum({b}) % 2:\n    {a} = [{number}]",
            f"def f():\n    return sum({a}) + {number}",
            f"{a} = [f()]",
            f"for n in {b}[:2]:\n    {a} += [n]",
        ]
    )


def test_random_pages_give_the_same_values_alone_and_keep_their_secrets(notebook):
    def values(codes):
        exec("\n".join(codes), names := {"seen": []})
        return names["seen"]

    for seed in range(12):
        chance = random.Random(seed)
        page = ["a, b, c, d, e = [1], [2], [3], [4], [5]\nf = int"]
        for number in range(25):
            code = "\n".join(random_statement(chance, number) for _ in range(2))
            if chance.random() < 0.3:
                page.append(Shown(f"{code}\nseen.append(str({chance.choice('abcde')}))"))
            else:
                page.append(f"{code}\nsecret = sum(a)  # secret")
        alone = notebook(*page)
        assert values(alone) == values(page) != [], seed
        assert "secret" not in "\n".join(alone), seed
