"""Something wrong with the book, and where."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches

from coursebook.problems.messages import message


@dataclass(frozen=True, order=True)
class Place:
    path: str
    """From the book's folder, with forward slashes."""
    line: int = 1

    def __str__(self) -> str:
        return f"{self.path}:{self.line}" if self.line else self.path


@dataclass(frozen=True)
class Problem:
    place: Place
    key: str
    """Its entry in `messages`."""
    values: Mapping[str, object] = field(default_factory=dict)
    """The message's placeholders. `nearest`, when set, adds a "did you mean"."""
    notice: bool = False
    """A notice is shown, but stops nothing."""

    def text(self, language: str) -> str:
        parts = [f"{self.place}:"]
        if self.notice:
            parts.append(message("problem.notice", language))
        parts.append(message(self.key, language, **self.values))
        if self.values.get("nearest"):
            parts.append(message("problem.nearest", language, nearest=self.values["nearest"]))
        return " ".join(parts)


class BookError(Exception):
    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__("\n".join(describe(self.problems, "en")))


@contextmanager
def as_problems() -> Iterator[None]:
    """A file that the system refuses is a problem like any other, and needs no stack trace."""
    try:
        yield
    except OSError as error:
        place, cause = Place(str(error.filename or ".")), {"cause": error.strerror or error}
        raise BookError([Problem(place, "build.system", cause)]) from None


def describe(problems: Iterable[Problem], language: str) -> list[str]:
    """One text each, in the order of the files. A shared include's problem is told once."""
    ordered = sorted(problems, key=lambda problem: (problem.notice, problem.place))
    return list(dict.fromkeys(problem.text(language) for problem in ordered))


def nearest(name: str, valid: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(name, list(valid), n=1)), None)


def misspelt(name: str, valid: Iterable[str]) -> str | None:
    """The valid name that it is a slip for. Stricter than `nearest`, since this stops a build."""
    typed, known = name.lower(), sorted(valid)
    swapped = (each for each in known if sorted(each) == sorted(typed) and each[0] == typed[0])
    return next(iter(get_close_matches(typed, known, n=1, cutoff=0.8) or swapped), None)


def errors(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if not problem.notice]
