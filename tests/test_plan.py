"""The plan for three hours, in both languages, against the chapters that it names."""

import re
from itertools import accumulate
from pathlib import Path

import pytest

from coursebook.markup.source import read_source

ROOT = Path(__file__).parent.parent
PLANS = {"en": "plan.md", "es": "plan-de-clase.md"}
BREAK = {"en": "**Break**", "es": "**Recreo**"}
LINK = re.compile(r"\[([^\]]+)\]\(\.\./(chapters/[^#)]+)#([\w-]+)\)")
HEADING = re.compile(r"#+ (.*) \{#(sec-[\w-]+).*")
LABEL = re.compile(r"(?:#\| label: |\{#)((?:fig|tbl)-[\w-]+)")
BLOCK = re.compile(r""":::+ \{.*?\.(lab|exercise|predict)\b(?:.*?title="([^"]*)")?.*""")

in_each_language = pytest.mark.parametrize("language", PLANS)


def plan(language):
    return (ROOT / "docs" / PLANS[language]).read_text(encoding="utf-8")


def tables(language):
    """The timetable and the predictions, as rows of cells."""
    return [
        [[cell.strip() for cell in row.split("|")[1:-1]] for row in table.splitlines()[2:]]
        for table in re.findall(r"(?:^\|.*\n)+", plan(language), re.MULTILINE)
    ]


def parts(language):
    """(kind, title, path, label), in order. A block has its section's label."""
    for file in sorted((ROOT / "chapters" / language).glob("[!_]*.qmd")):
        path, section = file.relative_to(ROOT).as_posix(), ""
        for line, _ in read_source(ROOT, path).lines:
            if heading := HEADING.fullmatch(line):
                section = heading[2]
                yield "section", heading[1], path, section
            elif block := BLOCK.fullmatch(line):
                yield block[1], block[2], path, section
            elif label := LABEL.search(line):
                yield "exhibit", None, path, label[1]


@in_each_language
def test_the_times_follow_one_another_and_add_up_to_three_hours_with_a_break(language):
    timetable, _ = tables(language)
    *starts, end = accumulate((int(row[1]) for row in timetable), initial=0)
    assert end == 180
    assert [row[0] for row in timetable] == [f"{at // 60}:{at % 60:02}" for at in starts]
    assert [row[3] for row in timetable].count(BREAK[language]) == 1


@in_each_language
def test_every_prediction_has_its_misconception(language):
    _, rows = tables(language)
    asked = [(path, label) for kind, _, path, label in parts(language) if kind == "predict"]
    assert [LINK.fullmatch(row[0]).groups()[1:] for row in rows] == asked != []
    assert all(len(row) == 5 and all(row) for row in rows)


@in_each_language
def test_each_section_figure_lab_and_exercise_named_exists_under_that_name(language):
    known = {(title, path, label) for _, title, path, label in parts(language)}
    links = LINK.findall(plan(language))
    assert len(links) == plan(language).count("](../") > 0
    for words, path, label in links:
        title = words.strip("“”«»") if label.startswith("sec-") else None
        assert (title, path, label) in known


@in_each_language
def test_every_lab_has_its_place(language):
    labs = [title for kind, title, _, _ in parts(language) if kind == "lab"]
    assert [title for title in labs if title not in plan(language)] == [] != labs


def test_both_languages_have_the_same_plan():
    english, spanish = (
        ([link[2] for link in LINK.findall(plan(each))], [row[:3] for row in tables(each)[0]])
        for each in PLANS
    )
    assert english == spanish
