"""A random chapter over the whole vocabulary of docs/markup.md."""

import textwrap

from conformance.markers import FORMATS, Spot
from conformance.random_text import RandomText
from running_book import cell

DEEPEST = 3
LOOKS_LIKE_A_LIST = ("1. ", "A. ", "- ", "+ ")
LISTS = {
    "bullet list": ("- ", "- "),
    "numbered list": ("1. ", "2. "),
    "lettered list": ("(a) ", "(b) "),
    "roman list": ("i. ", "ii. "),
}


def div(attributes, *parts):
    return f"::: {{{attributes}}}\n" + "\n\n".join(parts) + "\n:::"


def item(bullet, *parts):
    return bullet + textwrap.indent("\n\n".join(parts), " " * len(bullet)).lstrip()


def split(word):
    """Python for the word, which then shows only if the code's result does."""
    return f"{word[:3]!r} + {word[3:]!r}"


class RandomChapter(RandomText):
    def write(self, stem):
        """Every construct in the open, in an answer and hidden, each with random contents."""
        spot = Spot(stem)
        answer = div(".answer", *self.everything(spot.inside("answer", is_answer=True)))
        sections = [
            "\n\n".join(self.everything(spot)),
            div(".question", self.sentence(spot), answer),
            div(".content-hidden", *self.everything(spot.hidden(".content-hidden"))),
        ]
        self.random.shuffle(sections)
        parts = [f"# {self.word(spot, 'chapter title')} {{#sec-{stem}}}"]
        for section in sections:
            parts += [f"## {self.word(spot, 'heading', '1. ')}", section]
        # Last, so that a number taken by anything hidden shows as a gap.
        parts += [self.figure(spot), self.pipe_table(spot), self.equation(spot)]
        return "\n\n".join([*parts, *self.notes]) + "\n"

    def kinds(self, spot):
        found = [self.sentence, self.figure, self.equation, self.pipe_table, self.grid_table]
        found += [self.listing, self.term, self.block_comment, self.cheat_sheet]
        found += [self.tiles, self.course_map, self.code_tabs, self.float_block]
        found += [self.printing_cell, self.frame_cell, self.styler_cell, self.markdown_cell]
        found += [self.picture_cell, self.silent_cell]
        if len(spot.within) < DEEPEST:
            found += [self.list, self.quote, self.callout, self.other_tabs, self.conditional]
            found += [self.theorem, self.side_by_side, self.margin_note, self.typed_html]
            found += [self.include] * ("include" not in spot.within)
            if not {"answer", "hint", "predict", "question", "exercise", "lab"} & set(spot.within):
                found += [self.task, self.quiz, self.numeric_quiz, self.lab]
        return found

    def everything(self, spot):
        kinds = self.kinds(spot)
        self.random.shuffle(kinds)
        lists = [self.list(spot, kind) for kind in LISTS]
        return [self.sentence(spot, None), *(kind(spot) for kind in kinds), *lists]

    def contents(self, spot):
        return [self.sentence(spot), self.random.choice(self.kinds(spot))(spot)]

    def label(self, spot, kind):
        """None where it depends on the format, since all outputs have the page's numbers."""
        if spot.formats not in (FORMATS, ()):
            return None
        name = f"{kind}-{len(self.ledger.numbered)}"
        self.ledger.numbered.append((kind, spot))
        if spot == Spot(spot.stem):
            self.labels.append(name)
        return name

    def title(self, spot):
        return f'title="{self.word(spot, "title", self.random.choice(LOOKS_LIKE_A_LIST))}"'

    def figure(self, spot):
        label = self.label(spot, "fig")
        attributes = f'#{label} fig-alt="Un color."' if label else 'fig-alt="Un color."'
        return f"![{self.word(spot, 'caption')}]({self.picture_file(spot)}){{{attributes}}}"

    def float_block(self, spot):
        if not (label := self.label(spot, "fig")):
            return self.picture(spot)
        spot = spot.inside("#fig- block")
        return div(f"#{label}", self.picture(spot), f"{self.word(spot)} {self.value(spot)}")

    def equation(self, spot):
        label = self.label(spot, "eq")
        formula = rf"$$ z = \frac{{1}}{{n}} + {self.number(spot, 'displayed formula')} $$"
        return f"{formula} {{#{label}}}" if label else formula

    def caption(self, spot):
        label = self.label(spot, "tbl")
        return f": {self.word(spot, 'caption')}" + (f" {{#{label}}}" if label else "")

    def pipe_table(self, outer):
        spot = outer.inside("pipe table")
        rows = [
            (self.word(spot, "head"), self.word(spot, "head", "1. ")),
            (":--", "--:"),
            (self.word(spot, "cell", "1. "), self.number(spot, "cell", "- 0.")),
            (self.sentence(spot, 1), self.number(spot, "cell", "+ 0.")),
        ]
        return (
            "".join(f"| {left} | {right} |\n" for left, right in rows) + f"\n{self.caption(spot)}"
        )

    def grid_table(self, outer):
        """Its cells hold blocks, so here a dash does make a list."""
        spot = outer.inside("grid table")

        def row(left, right, rule="-"):
            return f"| {left:24} | {right:24} |\n+{rule * 26}+{rule * 26}+\n"

        table = f"+{'-' * 26}+{'-' * 26}+\n"
        table += row(self.word(spot, "head"), self.word(spot, "head"), "=")
        table += row(f"- 0.{self.number(spot, 'list')}", f"1. {self.word(spot, 'list')}")
        table += row("\\" + self.number(spot, "cell", "- 0."), self.formula(spot))
        return f"{table}\n{self.caption(spot)}"

    def listing(self, spot):
        return f"```{self.random.choice(['python', 'r'])}\n{self.word(spot, 'listing')} = 1\n```"

    def term(self, spot):
        name = self.word(spot, "term")
        return f"[{name}]{{#term-{self.fresh_name()}}}\n: {self.sentence(spot.inside('term'))}"

    def block_comment(self, spot):
        spot = spot.hidden("comment")
        return f"<!--\n{self.word(spot)} {self.citation(spot)}\n\n{self.picture(spot)}\n-->"

    def list(self, spot, kind=None):
        kind = kind or self.random.choice(sorted(LISTS))
        first, second = LISTS[kind]
        spot = spot.inside(kind)
        nested = [self.sentence, self.figure, self.equation, self.printing_cell]
        nested += [self.list] * (len(spot.within) < DEEPEST)
        items = [
            item(first, self.sentence(spot), self.random.choice(nested)(spot)),
            item(second, self.word(spot, "second item")),
        ]
        # The paragraph keeps two lists from being read as one.
        return "\n\n".join([*items, "Fin."])

    def quote(self, spot):
        spot = spot.inside("quote")
        return f"> {self.sentence(spot)}\n>\n> - {self.word(spot, 'list')}"

    def beside(self, spot, kind, body):
        before, after = (
            [self.word(spot, "paragraph beside the list")] if self.random.random() < 0.6 else []
            for _ in range(2)
        )
        return div(f".{kind}", *before, body, *after)

    def cards(self, spot, kind, head):
        style = self.random.choice(["bullet list", "numbered list"])
        inner = spot.inside(kind).inside(style)
        items = [f"{bullet}**{head(inner)}** {self.word(inner)}" for bullet in LISTS[style]]
        return self.beside(spot.inside(kind), kind, "\n".join(items))

    def tiles(self, spot):
        return self.cards(spot, "tiles", self.number)

    def course_map(self, spot):
        return self.cards(spot, "course-map", lambda inner: self.word(inner, "heading", "1. "))

    def cheat_sheet(self, spot):
        spot = spot.inside("cheat-sheet")
        entries = [f"{self.word(spot, 'name')}\n: {self.sentence(spot, 1)}" for _ in range(2)]
        return self.beside(spot, "cheat-sheet", "\n\n".join(entries))

    def callout(self, spot):
        kind = self.random.choice(["note", "tip", "warning", "important", "caution"])
        spot = spot.inside("callout")
        if self.random.random() < 0.5:
            return div(f".callout-{kind} {self.title(spot)}", *self.contents(spot))
        heading = f"## {self.word(spot, 'title', '1. ')}"
        return div(f".callout-{kind}", heading, *self.contents(spot))

    def theorem(self, spot):
        spot = spot.inside("theorem")
        kind = self.random.choice([f"#thm-{self.fresh_name()}", ".proof", ".remark"])
        return div(f'{kind} name="{self.word(spot, "title")}"', *self.contents(spot))

    def side_by_side(self, spot):
        spot = spot.inside("columns")
        columns = (div(".column", self.sentence(spot), self.picture(spot)) for _ in range(2))
        return div(self.random.choice([".columns", "layout-ncol=2"]), *columns)

    def margin_note(self, spot):
        return div(".column-margin", self.sentence(spot.inside("margin")))

    def typed_html(self, spot):
        spot = spot.inside("HTML")
        table = f"<table><tr><td>{self.word(spot)}</td><td>{self.value(spot)}</td></tr></table>"
        return f'<center><img src="{self.picture_file(spot)}" alt="Un color."></center>\n\n{table}'

    def conditional(self, spot):
        attributes, inner = self.condition(spot)
        return div(attributes, *self.contents(inner))

    def include(self, spot):
        text = "\n\n".join(self.contents(spot.inside("include"))) + "\n"
        path = f"_parts/{self.fresh_name()}.qmd"
        self.ledger.files[f"chapters/{path}"] = text
        return f"{{{{< include ../{path} >}}}}"

    def answer(self, spot):
        return div(".answer", *self.contents(spot.inside("answer", is_answer=True)))

    def task(self, spot):
        kind = self.random.choice(["predict", "question", "exercise"])
        spot = spot.inside(kind)
        hint = div(".hint", *self.contents(spot.inside("hint")))
        return div(f".{kind} {self.title(spot)}", *self.contents(spot), hint, self.answer(spot))

    def lab(self, spot):
        spot = spot.inside("lab")
        parts = self.sentence(spot), self.picture_cell(spot), self.sentence(spot), self.answer(spot)
        return div(f".lab {self.title(spot)}", *parts)

    def options(self, spot, label):
        feedback = spot.inside("feedback", is_answer=True)
        boxes = self.random.sample("x ", 2)
        return [
            item("- ", f"[{box}] {label()}", self.sentence(feedback, None if box == "x" else 2))
            for box in boxes
        ]

    def quiz(self, spot):
        spot = spot.inside("quiz")
        options = self.options(spot, lambda: self.word(spot, "option"))
        return div(f".quiz {self.title(spot)}", self.sentence(spot), *options)

    def numeric_quiz(self, spot):
        spot = spot.inside("numeric quiz")
        options = self.options(spot, lambda: self.number(spot.inside("key", is_answer=True)))
        return div(".quiz .numeric", self.sentence(spot), *options)

    def code_tabs(self, spot):
        group = self.random.choice(["", ' group="language"'])
        spot = spot.inside(f"tabs{group}")
        python = self.word(spot.inside("Python", tab="python"), "code")
        r = self.word(spot.inside("R", tab="r"), "code")
        tabs = "## Python", cell(f"{python} = 1", "echo: true"), "## R", f"```r\n{r} <- 1\n```"
        return div(f".panel-tabset{group}", *tabs)

    def other_tabs(self, spot):
        spot = spot.inside("other tabs")
        tabs = [(f"## {self.word(spot, 'name')}", self.sentence(spot)) for _ in range(2)]
        return div(".panel-tabset", *tabs[0], *tabs[1])

    def cell(self, spot, construct, make, kind=None):
        """`make(spot)` is code whose result holds the markers."""
        echo = self.random.random() < 0.4
        spot = spot.inside(f"{'visible' if echo else 'hidden'} cell")
        name = self.word(spot, "code") if echo else self.word(spot.hidden("code"))
        options = [f"echo: {str(echo).lower()}", *['fig-alt: "Un color."'] * (kind == "fig")]
        if kind and self.random.random() < 0.6 and (label := self.label(spot, kind)):
            options += [f"label: {label}", f'{kind}-cap: "{self.word(spot, "caption")}"']
        return cell(f"{name} = 1\n{make(spot.inside(construct, student_runs_it=echo))}", *options)

    def printing_cell(self, spot):
        return self.cell(spot, "print", lambda inner: f"print({split(self.word(inner))})")

    def frame(self, spot):
        head, row = split(self.word(spot, "head")), split(self.word(spot, "row"))
        cells = [split(self.word(spot, "cell", before)) for before in ("1. ", "- ")]
        return f"import pandas\npandas.DataFrame({{{head}: [{', '.join(cells)}]}}, [{row}, 'b'])"

    def frame_cell(self, spot):
        return self.cell(spot, "DataFrame", self.frame, "tbl")

    def styler_cell(self, spot):
        return self.cell(spot, "Styler", lambda inner: self.frame(inner) + ".style", "tbl")

    def markdown_cell(self, spot):
        start = "from IPython.display import Markdown\nMarkdown('**' + "
        return self.cell(spot, "Markdown", lambda at: f"{start}{split(self.word(at))} + '**')")

    def picture_cell(self, spot):
        def draw(inner):
            colour = split(self.colour(inner, "picture"))
            return f"import PIL.Image\nPIL.Image.new('RGB', (48, 32), {colour})"

        return self.cell(spot, "result", draw, "fig")

    def silent_cell(self, spot):
        option = self.random.choice(["include: false", "output: false"])
        return cell(f"print({split(self.word(spot.hidden(option)))})", option)
