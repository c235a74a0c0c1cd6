"""What each option is worth. Moodle's importer refuses a percentage that is not on its list."""

from collections.abc import Sequence


def percentages(rights: Sequence[bool], is_several: bool) -> list[float]:
    """Where several may be marked the wrong ones cost as much, so marking all earns nothing."""
    if not is_several:
        return [100 * right for right in rights]
    gains, losses = iter(_shares(rights.count(True))), iter(_shares(rights.count(False)))
    return [next(gains) if right else -next(losses) for right in rights]


def _shares(count: int) -> list[float]:
    """The list has a half, a third and so on to a tenth, and then only a twentieth."""
    if count <= 10:
        return [100 / count for _ in range(count)]
    tenths = max(20 - count, 0)
    return [10.0] * tenths + [5.0] * (count - tenths)
