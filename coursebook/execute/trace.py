"""What a page read and wrote when it ran. Its results hold for as long as that stays the same."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from coursebook.execute.surroundings import Surroundings, is_litter
from coursebook.in_kernel import facts

UNSETTLED = "changed while the page ran"


@dataclass
class Trace:
    files: dict[str, str] = field(default_factory=dict)
    """The content of each file that it read or looked for."""
    listings: dict[str, list[str]] = field(default_factory=dict)
    modules: dict[str, list[str]] = field(default_factory=dict)
    variables: dict[str, str] = field(default_factory=dict)
    whole_book: dict[str, str] | None = None
    """For a page that used a process or a C library, which may have read anything."""
    wrote: dict[str, str] = field(default_factory=dict)
    """As it left each of the book's files that it changed."""
    rewrote: list[str] = field(default_factory=list)
    """The files that it read and then changed."""

    def paths(self, root: Path) -> set[Path]:
        names = (*self.files, *self.listings, *self.modules, *(self.whole_book or ()))
        return {root / name for name in names}

    def changes(
        self,
        now: Surroundings,
        written_before: Mapping[str, str],
        written_after: Collection[str],
        just_ran: bool,
    ) -> Iterator[str]:
        """The name of each thing that the page would now find otherwise.

        Earlier pages leave `written_before` for it, whatever later ones have put on the disk since.
        """
        for name, content in self.files.items():
            if just_ran and name in self.rewrote:
                continue
            if content != (written_before.get(name) or now.content(name)):
                yield name
        for listed, measure in ((self.listings, facts.listing), (self.modules, facts.modules)):
            for folder, names in listed.items():
                for name in set(names) ^ set(measure(now.root / folder)):
                    path = str(PurePosixPath(folder, name))
                    if path not in self.wrote and not is_litter(name):
                        yield path
        for name, value in self.variables.items():
            if value != facts.variable(now.environment, name):
                yield name
        if self.whole_book is not None:
            book = now.whole_book() | dict(written_before)
            for name in (book.keys() | self.whole_book.keys()) - self.wrote.keys():
                content = book.get(name, facts.ABSENT)
                # Two pages that each wrote the time to a file would outdate each other for ever.
                if content == facts.FOLDER or (
                    name in written_after and name not in written_before
                ):
                    continue
                if content != self.whole_book.get(name, facts.ABSENT):
                    yield name
