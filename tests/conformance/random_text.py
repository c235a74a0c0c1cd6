"""Random sentences, in which each piece carries a marker."""

import io
import random

from conformance.markers import COLOURS, FORMATS, LANGUAGES, NUMBER, WORD, Marker, colour_name
from PIL import Image


class Ledger:
    """What the chapters of one book have used."""

    def __init__(self):
        self.markers, self.works, self.files = [], [], {}
        self.numbered = []
        """The kind and spot of each figure, table and equation that has a label."""
        self.colours = iter(COLOURS)

    def mark(self, pattern, spot, before=""):
        self.markers.append(Marker(pattern.format(len(self.markers)), spot, before))
        return before + self.markers[-1].value


class RandomText:
    def __init__(self, ledger, seed):
        self.ledger, self.random = ledger, random.Random(seed)
        self.notes, self.labels = [], ["sec-glossary"]
        # A page with no list of references ends differently.
        self.cites = seed % 3 < 2

    def word(self, spot, construct="word", before=""):
        return self.ledger.mark(WORD, spot.inside(construct), before)

    def number(self, spot, construct="number", before=""):
        return self.ledger.mark(NUMBER, spot.inside(construct), before)

    def colour(self, spot, construct):
        return self.ledger.mark(colour_name(next(self.ledger.colours)), spot.inside(construct))

    def fresh_name(self):
        """Good until the next marker is made."""
        return f"n{len(self.ledger.markers)}"

    def picture_file(self, spot):
        kind = self.random.choice(["png", "jpeg", "svg"])
        colour = self.colour(spot, f"{kind} picture")
        content = io.BytesIO()
        if kind == "svg":
            size = 'width="48" height="32"'
            svg = f'<svg xmlns="http://www.w3.org/2000/svg" {size}><rect {size} fill="{colour}"/>'
            content.write(f"{svg}</svg>".encode())
        else:
            Image.new("RGB", (48, 32), colour).save(content, kind)
        path = f"images/{self.fresh_name()}.{kind}"
        self.ledger.files[f"chapters/{path}"] = content.getvalue()
        return f"../{path}"

    def sentence(self, spot, count=2):
        """With `count=None`, every kind of piece that may stand there."""
        kinds = [self.styled, self.formula, self.value, self.reference, self.link, self.picture]
        kinds += [self.comment, self.conditional_words]
        # A note holds no note, and the book has one list of references for all formats.
        kinds += [self.inline_note, self.note] * ("footnote" not in spot.within)
        kinds += [self.citation] * (self.cites and spot.formats in (FORMATS, ()))
        pieces = [kind(spot) for kind in self.random.sample(kinds, count or len(kinds))]
        return f"{self.word(spot)} {' y '.join(pieces)} fin."

    def styled(self, spot):
        forms = ["*_*", "**_**", '"_"', "`_`", "[_]{.smallcaps}", "[_]{.underline}", "[_]{lang=en}"]
        form = self.random.choice([*forms, "~~_~~", "x^_^", "<kbd>_</kbd>"])
        return form.replace("_", self.word(spot, form))

    def formula(self, spot):
        return f"$x_1 = {self.number(spot, 'formula')}$"

    def value(self, spot):
        code = f"`{{python}} {int(self.number(spot, 'computed value')) - 10**9} + 10**9`"
        return self.random.choice([code, f"$y = {code}$"])

    def reference(self, spot):
        return f"[{self.word(spot, 'cross-reference')} @{self.random.choice(self.labels)}]"

    def link(self, spot):
        target = self.random.choice(["glossary.qmd#term-year", "index.qmd", "https://example.org"])
        return f"[{self.word(spot, 'link')}]({target})"

    def picture(self, spot):
        return f'![]({self.picture_file(spot)}){{fig-alt="Un color."}}'

    def comment(self, spot):
        return f"<!-- {self.word(spot.hidden('comment'))} -->"

    def citation(self, spot):
        title, key = self.word(spot, "cited work's title"), self.fresh_name()
        fields = f"author = {{Autor{key}, A.}}, title = {{{title}}}, year = 2000"
        self.ledger.works.append(f"@book{{{key}, {fields}}}\n")
        return self.random.choice([f"[@{key}, p. 3]", f"@{key}"])

    def inline_note(self, spot):
        return f"nota^[{self.word(spot.inside('footnote'))}]"

    def note(self, spot):
        spot = spot.inside("footnote")
        text = f"{self.sentence(spot)}\n\n    {self.word(spot, 'second paragraph')}"
        self.notes.append(f"[^{self.fresh_name()}]: {text}")
        return f"nota[^{self.fresh_name()}]"

    def condition(self, spot):
        """The attributes of some conditional content, and the spot inside it."""
        visible, when = (self.random.random() < 0.5 for _ in range(2))
        key, field, options = self.random.choice(
            [("format", "formats", FORMATS), ("profile", "languages", LANGUAGES)]
        )
        named = self.random.choice(options)
        kept = tuple(each for each in getattr(spot, field) if ((each == named) == when) == visible)
        attributes = f".content-{'visible' if visible else 'hidden'} "
        attributes += f'{"when" if when else "unless"}-{key}="{named}"'
        return attributes, spot.inside(attributes, **{field: kept})

    def conditional_words(self, spot):
        attributes, inner = self.condition(spot)
        return f"[{self.word(inner)}]{{{attributes}}}"
