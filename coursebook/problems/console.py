"""What the person at the terminal sees."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass

from coursebook.problems import Problem, describe
from coursebook.problems.messages import message


@dataclass(frozen=True)
class Console:
    language: str

    def say(self, key: str, /, **values: object) -> None:
        print(message(key, self.language, **values), flush=True)

    def report(self, problems: Iterable[Problem]) -> None:
        for text in describe(problems, self.language):
            print(text, file=sys.stderr, flush=True)
