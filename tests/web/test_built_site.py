"""The real book's pages, read as files."""

import gzip
import json
import re
from urllib.parse import unquote, urlsplit

import pytest
from lxml import html

from coursebook.outputs.web.markup import plain_text, without

FIGURE_WEIGHT = 150_000
LEFTOVERS = re.compile(r"\{python\}|\?@|np\.(float|int)\d|:::|\{\{<|@(fig|tbl|sec|eq)-|\[[ x]\] ")
STRUCTURE = """.//*[self::h1 or self::h2 or self::h3 or self::figure or self::details
    or self::table or self::pre or contains(concat(' ', @class, ' '), ' block ')]"""


def of_class(tree, *names):
    return [element for name in names for element in tree.find_class(name)]


@pytest.fixture(scope="module")
def pages(site):
    return {path: html.fromstring(path.read_bytes()) for path in sorted(site.glob("e[sn]/*.html"))}


def test_every_link_and_anchor_leads_somewhere(site, pages):
    everything = pages | {site / "index.html": html.fromstring((site / "index.html").read_bytes())}
    ids = {path.resolve(): set(tree.xpath("//@id")) for path, tree in everything.items()}
    broken = []
    for path, tree in everything.items():
        for link in tree.xpath("//@href | //@src | //@data-src"):
            parts = urlsplit(link)
            if parts.scheme:
                continue
            target = (path.parent / unquote(parts.path or path.name)).resolve()
            found = target.is_file() and not link.startswith("/")
            if not found or (parts.fragment and unquote(parts.fragment) not in ids[target]):
                broken.append(f"{path.parent.name}/{path.name}: {link}")
    assert len(everything) > 2
    assert broken == []


def test_no_id_is_used_twice_on_a_page(pages):
    for path, tree in pages.items():
        ids = tree.xpath("//@id")
        assert [each for each in ids if ids.count(each) > 1] == [], path


def test_no_markup_is_left_over(pages):
    for path, tree in pages.items():
        assert LEFTOVERS.search(plain_text(tree.find(".//article"))) is None, path
        assert all(each.find_class("katex") for each in tree.find_class("math")), path


def test_both_languages_have_the_same_structure(site, pages):
    def structure(language):
        return {
            path.name: [
                (each.tag, each.get("id"), each.get("class"))
                for each in tree.find(".//article").xpath(STRUCTURE)
            ]
            for path, tree in pages.items()
            if path.parent.name == language
        }

    assert structure("es") == structure("en") != {}


def test_each_page_has_its_own_title_a_description_and_its_translations(pages):
    titles = [tree.findtext(".//title") for tree in pages.values()]
    assert len(set(titles)) == len(titles)
    for path, tree in pages.items():
        assert tree.get("lang") == path.parent.name
        assert len(tree.findall(".//h1")) == 1
        assert tree.xpath("string(//meta[@name='description']/@content)"), path
        for language in ("es", "en"):
            (href,) = tree.xpath("//link[@hreflang=$language]/@href", language=language)
            assert href.endswith(f"/{language}/{path.name}")


def test_previous_and_next_follow_the_sidebar(site, pages):
    order = pages[site / "es/index.html"].xpath("//nav[@id='contents']/ul/li/a/@href")
    assert sorted(order) == sorted(path.name for path in site.glob("es/*.html"))
    for position, name in enumerate(order):
        tree = pages[site / "es" / name]
        assert tree.xpath("//a[@rel='prev']/@href") == order[:position][-1:]
        assert tree.xpath("//a[@rel='next']/@href") == order[position + 1 :][:1]


def test_figures_have_alt_text_load_lazily_into_reserved_space(pages):
    images = [(path, image) for path, tree in pages.items() for image in tree.iter("img")]
    assert images
    for path, image in images:
        where = (path.name, image.get("src"))
        assert image.get("alt") and image.get("loading") == "lazy", where
        assert float(image.get("width")) > 0 and float(image.get("height")) > 0, where


def test_figures_are_light(site):
    weights = {path: len(gzip.compress(path.read_bytes())) for path in site.glob("*/figures/*")}
    assert max(weights.values()) <= FIGURE_WEIGHT, max(weights, key=weights.get)


def test_every_answer_is_folded_under_its_label(pages):
    labels = {
        (path.parent.name, answer.tag, *answer.attrib.values(), answer[0].text)
        for path, tree in pages.items()
        for answer in tree.find_class("answer")
    }
    assert labels == {
        ("es", "details", "answer", "Ver respuesta"),
        ("en", "details", "answer", "Show answer"),
    }


@pytest.mark.parametrize("language", ["es", "en"])
def test_search_holds_every_page_and_no_answer_hint_or_feedback(site, pages, language):
    script = (site / language / "search.js").read_text(encoding="utf-8")
    index = json.loads(script[script.index("[{") :].rstrip(";\n"))
    own = {path: tree for path, tree in pages.items() if path.parent.name == language}
    assert {entry["url"].partition("#")[0] for entry in index} == {path.name for path in own}
    for path, tree in own.items():
        indexed = " ".join(each["text"] for each in index if each["url"].startswith(path.name))
        # An answer may quote a sentence of the open text, which is rightly indexed.
        in_the_open = plain_text(without(tree, "answer", "hint", "solution"))
        for folded in of_class(tree, "answer", "hint", "quiz-feedback"):
            for text in map(plain_text, folded.iter("p")):
                assert text not in indexed or text in in_the_open, path


@pytest.mark.parametrize("language", ["es", "en"])
def test_there_are_twenty_quizzes_or_more_and_the_progress_page_lists_them_all(pages, language):
    trees = [tree for path, tree in pages.items() if path.parent.name == language]
    quizzes = [quiz for tree in trees for quiz in tree.find_class("quiz")]
    listed = {each for tree in trees for each in tree.xpath("//@data-quiz")}
    assert len(listed) == len(quizzes) >= 20
    assert listed == {quiz.get("id") for quiz in quizzes}
    assert {"numeric" in quiz.classes for quiz in quizzes} == {True, False}


@pytest.mark.parametrize(
    ("language", "numbers"),
    [
        ("en", ["95.2%", "54.2%", "17.3%", "71.5%", "10.818", "28 scatterplots"]),
        ("es", ["95,2 %", "54,2 %", "17,3 %", "71,5 %", "10,818", "28 "]),
    ],
)
def test_the_book_shows_the_lessons_numbers(real_students, pages, language, numbers):
    text = " ".join(
        plain_text(tree) for path, tree in pages.items() if path.parent.name == language
    )
    assert [number for number in numbers if number not in text] == []
