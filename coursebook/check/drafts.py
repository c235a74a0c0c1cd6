"""A half-written draft does not keep the other chapters from being published."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from coursebook.markup.holding import holdings
from coursebook.markup.source import Line, Prose, Source
from coursebook.problems import Place, Problem, errors
from coursebook.project.book import Chapter


def without_broken_drafts(
    sources: Mapping[Chapter, Source], problems: Iterable[Problem], spare_held: bool
) -> dict[Chapter, Source] | None:
    """With only the title of each draft that has an error; nothing if none has one.

    Unless `spare_held`, a draft with `answers: false` stays, since its answers must be looked at.
    """
    held, faulty = holdings(sources), {problem.place.path for problem in errors(problems)}
    broken = {
        chapter.stem
        for chapter, source in sources.items()
        if held[chapter.stem].draft and (spare_held or held[chapter.stem].answers)
        # Nothing is left to take out of one that is only a title.
        if len(source.lines) > 1
        if faulty & {source.path, *(line.place.path for line in source.lines)}
    }
    if not broken:
        return None
    return {c: _title_of(each) if c.stem in broken else each for c, each in sources.items()}


def _title_of(source: Source) -> Source:
    prose = (each for each in source.segments if isinstance(each, Prose) and not each.verbatim)
    titles = (line for each in prose for line in each.lines if line.text.startswith("# "))
    title = next(titles, Line("# …", Place(source.path)))
    return replace(source, segments=(Prose((title,)),), problems=(), absent=())
