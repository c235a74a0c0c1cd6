"""Work that mostly waits for other programs, spread over the cores."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from coursebook.problems import BookError, Problem

T = TypeVar("T")
R = TypeVar("R")


def in_parallel(work: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """The results in order. If any item has problems, those of all are raised together."""
    pool = ThreadPoolExecutor(min((os.cpu_count() or 1) + 1, 8))
    results: list[R] = []
    problems: list[Problem] = []
    try:
        for future in [pool.submit(work, item) for item in items]:
            try:
                results.append(future.result())
            except BookError as error:
                problems += error.problems
    finally:
        pool.shutdown(cancel_futures=True)
    if problems:
        raise BookError(problems)
    return results
