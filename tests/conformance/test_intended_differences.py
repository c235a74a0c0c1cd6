"""Evening out the intended differences leaves every other difference in view."""

import pytest
from conformance.intended_differences import evened_out
from conformance.main_content import ASPECTS
from small_book import write


def call(name, label):
    return f'<a href="#{name}" role="doc-noteref"><sup>{label}</sup></a>'


def formula(tex):
    return f"<math><semantics><annotation>{tex}</annotation></semantics></math>"


TYPED = formula(r"\begin{align} 0,5 \mbox{ m} \end{align}")
TIDIED = formula(r"\begin{aligned} 0{,}5 \text{ m} \end{aligned}")
CITATION = '<a href="#ref-a">A 1904</a>'
WORK = '<div id="ref-a" class="csl-entry">A. 1904.</div>'
QUARTOS = f"""<main><h1>1 One</h1>
<details class="answer"><p>Three{call("fn1", 1)} {CITATION}</p></details>
<p>Then{call("fn2", 2)} {TYPED}</p>{WORK}
<ol><li id="fn1"><p>Folded.</p></li><li id="fn2"><p>Open.</p></li></ol></main>"""
OURS = f"""<main><article><h1>1 One</h1>
<details class="answer"><p>Three{call("note-a", "a")} {CITATION}</p>
<ol type="a"><li id="note-a"><p>Folded.</p></li></ol>{WORK}</details>
<p>Then{call("fn1", 1)} {TIDIED}</p>
<ol><li id="fn1"><p>Open.</p></li></ol></article></main>"""


def reading(folder, page):
    write(folder, "one.html", page)
    write(folder, "references.html", "<main><h1>References</h1></main>")
    one = evened_out(folder)["one"]
    return {aspect: read(one) for aspect, read in ASPECTS.items()}


def test_what_an_answer_folds_away_and_tidied_tex_are_no_disagreement(tmp_path):
    assert reading(tmp_path, OURS) == reading(tmp_path, QUARTOS)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("Folded.", ""), ("Open.", "Shut."), ("{,}5", "{,}6"), ("1 One", "2 One"), ("A 1904", "A")],
)
def test_any_other_change_is_a_disagreement(tmp_path, right, wrong):
    assert reading(tmp_path, OURS.replace(right, wrong)) != reading(tmp_path, QUARTOS)
