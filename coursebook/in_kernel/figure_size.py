"""Quarto's `fig-width` and `fig-height`: the size of a figure whose code gives none."""

from typing import Final

from IPython.core.interactiveshell import InteractiveShell

_KEY: Final = "figure.figsize"


def set_for_one_cell(width: float | None, height: float | None) -> None:
    from matplotlib import rcParams

    before, events = rcParams[_KEY], InteractiveShell.instance().events
    rcParams[_KEY] = asked = [width or before[0], height or before[1]]

    def restore(_: object) -> None:
        events.unregister("post_run_cell", restore)
        if rcParams[_KEY] == asked:
            rcParams[_KEY] = before

    events.register("post_run_cell", restore)
