"""The small book with quizzes of every kind, and its outputs made in this process."""

from small_book import EN, ES, append, write, write_small_book

from coursebook import outputs
from coursebook.execute import Executor
from coursebook.outputs.site import content_bytes
from coursebook.pipeline import Pipeline
from coursebook.problems.console import Console
from coursebook.project.book import load_book


def quiz(question, options, marks, opening=".quiz"):
    """`marks` has an x for each right option. An option's feedback is "Por" and its position."""
    items = [
        f"- [{mark}] {label}\n\n  Por{position}.\n"
        for position, (label, mark) in enumerate(zip(options, marks, strict=True))
    ]
    return "\n".join([f"::: {{{opening}}}", question, "", *items, ":::", ""])


ANIMALS = ["La ballena", "La trucha", "El murciélago", "El ñandú"]
QUIZZES = "\n".join(
    [
        quiz("¿Cuáles son mamíferos?", ANIMALS, "x x "),
        quiz("¿Cuál es un pez?", ["El delfín", "El dorado"], " x"),
        quiz("¿Qué número da 49 al cuadrado?", ["7", "-7", "24"], "xx ", ".quiz .numeric"),
        "::: {.quiz-progress}\n:::",
    ]
)


def manuscripts_of(root):
    console = Console("en")
    with Executor(console) as executor:
        return Pipeline(console, executor).manuscripts(load_book(root)).students


def site_with(root, text, downloads=True, answers=True):
    append(write_small_book(root), text)
    if not answers:
        hold_back_answers(root)
    return outputs.site(manuscripts_of(root), downloads)


def write_pages(root, text, answers=True):
    for path, content in site_with(root, text, downloads=False, answers=answers).items():
        (root / "_site" / path).parent.mkdir(parents=True, exist_ok=True)
        (root / "_site" / path).write_bytes(content_bytes(content))


def hold_back_answers(root):
    for path in (ES, EN):
        write(root, path, "---\nanswers: false\n---\n\n" + (root / path).read_text("utf-8"))
