"""A page's code, and what came of running it, kept in the store with its trace."""

import json
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from pathlib import Path

from coursebook.execute.cells import Run, places
from coursebook.execute.pictures import save_picture
from coursebook.execute.results import program, steps
from coursebook.execute.trace import Trace
from coursebook.markup.source import Cell, Prose, Source
from coursebook.problems import Place, Problem
from coursebook.project.book import Book, Chapter
from coursebook.runtime.store import Store, digest


@dataclass(frozen=True)
class Program:
    chapter: Chapter
    key: str
    """Covers its code, its language and the supplier: an edit to prose leaves it alone."""
    steps: tuple[Cell | Prose, ...]

    @property
    def places(self) -> list[Place]:
        return [place for step in self.steps for place in places(step)]

    @property
    def code(self) -> str:
        parts = (p for s in self.steps for p in (s.inlines if isinstance(s, Prose) else [s]))
        return "\n".join(part.code for part in parts)


@dataclass(frozen=True)
class Record:
    trace: Trace
    results: Path | None = None
    """The store's folder, unless the run had problems."""
    problems: list[Problem] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    """The program's, when it ran."""


def program_of(book: Book, chapter: Chapter, source: Source, supplies: str) -> Program:
    folder = book.working_folder(chapter).relative_to(book.root).as_posix()
    return Program(chapter, *_key_and_steps(source, folder, chapter.language, supplies))


@lru_cache(maxsize=4096)
def _key_and_steps(
    source: Source, folder: str, language: str, supplies: str
) -> tuple[str, tuple[Cell | Prose, ...]]:
    return digest(program(source), source.path, folder, language, supplies), tuple(steps(source))


def new_record(store: Store, page: Program, run: Run, trace: Trace) -> Record:
    if run.problems:
        return Record(trace, None, run.problems, page.places)

    def write(folder: Path) -> None:
        outputs = [[save_picture(output, folder) for output in cell] for cell in run.outputs]
        results = {"outputs": outputs, "values": run.values, "opened": run.opened}
        (folder / "results.json").write_text(json.dumps(results), encoding="utf-8")

    return Record(trace, store.folder("results", (run.outputs, run.values, run.opened), write))


def keep(store: Store, key: str, record: Record) -> None:
    """In place of the page's last record."""
    if record.results:
        written = store.scratch() / "record.json"
        fields = {"trace": asdict(record.trace), "results": record.results.name}
        written.write_text(json.dumps(fields), encoding="utf-8")
        written.replace(store.folder("records", key, lambda _: None) / written.name)
        written.parent.rmdir()


def kept(store: Store, key: str) -> Record | None:
    folder = store.find("records", key)
    if folder is None or not (folder / "record.json").exists():
        return None
    fields = json.loads((folder / "record.json").read_bytes())
    results = store.entry("results", fields["results"])
    return Record(Trace(**fields["trace"]), results) if results else None
