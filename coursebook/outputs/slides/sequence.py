"""How slides bear on one another, as their references tell: whose notes, and in what order."""

from collections.abc import Iterator

from coursebook.markup.nodes import Node
from coursebook.outputs.slides.slide import HELD_BACK, Slide, repeated

_MOST_ROWS_IN_A_QUIZ = 10


def with_notes(pieces: list[Slide | Node]) -> list[Slide]:
    """A Node is prose. It discusses the slide before it, until a paragraph leads to the next."""
    slides: list[Slide] = []
    prose: list[Node] = []
    for piece in pieces:
        if isinstance(piece, Node):
            prose.append(piece)
            continue
        if slides:
            turn = _turning_point(prose, slides[-1], piece)
            slides[-1].notes += prose[:turn]
            del prose[:turn]
        piece.notes, prose = prose + piece.notes, []
        slides.append(piece)
    if slides:
        slides[-1].notes += prose
    return slides


def _turning_point(prose: list[Node], before: Slide, after: Slide) -> int:
    for at, paragraph in enumerate(prose):
        if after.is_cited_in([paragraph]):
            return at
    looks_back = before.kind == "cover" or before.is_cited_in(prose[-1:])
    return len(prose) if looks_back and after.kind != "formula" else max(len(prose) - 1, 0)


def guess_first(slides: list[Slide]) -> list[Slide]:
    """A prediction goes ahead of a figure that its answer cites and its question does not need."""
    ordered: list[Slide] = []
    for slide in slides:
        parts = [part for b in slide.blocks if "predict" in b.classes for part in b.children]
        answers = [part for part in parts if part.role == "answer"]
        question = _asked(slide)
        settling = (
            at
            for at, earlier in enumerate(ordered)
            if earlier.is_cited_in(answers)
            and not any(each.is_cited_in(question) for each in ordered[at:])
        )
        ordered.insert(next(settling, len(ordered)), slide)
    return ordered


def with_reminders(slides: list[Slide]) -> Iterator[Slide]:
    """A room cannot turn back a page, so a question brings back the figure or table that it cites.

    A short table goes inside a quiz. Anything else comes on the slide before.
    """
    floats: list[Slide] = []
    for previous, slide in zip([None, *slides], slides, strict=False):
        asked = _asked(slide)
        for cited in (each for each in floats if each.is_cited_in(asked)):
            whole = repeated(cited.blocks[0])
            rows = sum(node.kind == "Row" for node in whole.walk())
            if slide.blocks[0].role == "quiz" and 0 < rows <= _MOST_ROWS_IN_A_QUIZ:
                asked[-1].children += whole.children[:-1]
            elif cited is not previous:
                yield Slide("block", [whole], slide.heading)
        floats += [slide for block in slide.blocks[:1] if block.role == "float"]
        yield slide


def _asked(slide: Slide) -> list[Node]:
    """What the room is asked, or told on the slides alone, before any answer."""
    if slide.kind == "added":
        return slide.blocks[:1]
    tasks = (block for block in slide.blocks[:1] if block.role in ("task", "quiz"))
    return [p for task in tasks for p in task.children if p.role not in (*HELD_BACK, "option")]
