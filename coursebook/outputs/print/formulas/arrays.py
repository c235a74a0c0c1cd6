"""Matrices, cases, arrays and aligned equations, as Typst's `mat`."""

from lxml.etree import _Element as Element

from coursebook.outputs.print.formulas.notation import call, ems, space

_STRUT = "#box(height:1.2em,baseline:0.36em);"
# `mat` has one alignment for all columns, but each obeys its own points of alignment.
_ALIGNED = {"left": "&{}", "right": "{}&"}


def array(table: Element, rows: list[list[str]], sides: list[str]) -> str:
    """`rows` holds the cells' maths, and `sides` names the edges that have a rule."""
    width = max(map(len, rows), default=0)
    if not width:
        return ""
    aligns = _each(table.get("columnalign", "center"), width)
    gaps = [ems(gap) for gap in _each(table.get("columnspacing", "0em"), width)]
    # KaTeX's row spacing is 0.16em for rows that touch, and 0.25em for equations 0.3em apart.
    spacing = ems(table.get("rowspacing"))
    strut = _STRUT if spacing > 0.1 else ""
    row_gap = 0.3 if spacing == 0.25 else max(0, spacing - 0.16) if strut else 0.1
    lines = []
    for row in rows:
        cells = []
        for at, cell in enumerate(row + [""] * (width - len(row))):
            padded = space(gaps[at - 1] - min(gaps) if at else 0) + strut + cell
            cells.append(_ALIGNED.get(aligns[at], "{}").format(padded))
        lines.append(",".join(cells))
    across, down = table.get("rowlines", "").split(), table.get("columnlines", "").split()
    dash = "dashed" if "dashed" in across + down and "solid" not in across + down else "solid"
    rules = (
        f"hline:{_rules(across, len(rows), 'top' in sides, 'bottom' in sides)},"
        f"vline:{_rules(down, width, 'left' in sides, 'right' in sides)},"
        f'stroke:(thickness:0.04em,dash:"{dash}")'
    )
    gap = {"row_gap": f"{row_gap:.4f}em", "column_gap": f"{min(gaps)}em"}
    return call("mat", ";".join(lines), delim="none", augment=rules, **gap)


def _each(values: str, count: int) -> list[str]:
    """The last value stands for the remaining columns."""
    listed = values.split() or [""]
    return listed + listed[-1:] * (count - len(listed))


def _rules(between: list[str], count: int, first: bool, last: bool) -> tuple[int, ...]:
    inner = [at for at, rule in enumerate(between[: count - 1], 1) if rule != "none"]
    return tuple([0] * first + inner + [count] * last)
