"""All that is shipped of the real students: counts, means and covariances of large groups.

`python -m pyfigs.data.summary PATH/data.csv` derives the shipped file again.
"""

import json
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from pyfigs.data.columns import ACADEMIC
from pyfigs.data.places import SHIPPED
from pyfigs.data.uci import read_uci

SMALLEST_GROUP = 20
HEAVY_LOAD = 10
_FILE = SHIPPED / "student-groups.json"


@dataclass(frozen=True)
class Group:
    outcome: str
    pattern: str
    size: int
    passed_nothing: dict[str, int]
    """How many passed no unit, by semester."""
    means: list[float]
    covariance: list[list[float]]


def summarise(students: pd.DataFrame) -> list[Group]:
    """One group per outcome and pattern of record. A small group joins its outcome's rest."""
    conditions = {
        "no_units": students.enrolled_1st == 0,
        "nothing_passed": students.approved_1st + students.approved_2nd == 0,
        "second_not_passed": students.approved_2nd == 0,
        "heavy_load": students.enrolled_1st >= HEAVY_LOAD,
    }
    table = students.assign(pattern=np.select(list(conditions.values()), list(conditions), "rest"))
    sizes = table.groupby(["outcome", "pattern"]).age.transform("size")
    table.loc[sizes < SMALLEST_GROUP, "pattern"] = "rest"
    return [
        Group(
            outcome=str(outcome),
            pattern=str(pattern),
            size=len(rows),
            passed_nothing={t: int((rows[f"approved_{t}"] == 0).sum()) for t in ("1st", "2nd")},
            means=rows[ACADEMIC].mean().tolist(),
            covariance=rows[ACADEMIC].cov().to_numpy().tolist(),
        )
        for (outcome, pattern), rows in table.groupby(["outcome", "pattern"])
    ]


def read_groups() -> list[Group]:
    return [Group(**group) for group in json.loads(_FILE.read_text(encoding="utf-8"))]


if __name__ == "__main__":
    lines = [json.dumps(asdict(group)) for group in summarise(read_uci(Path(sys.argv[1])))]
    _FILE.write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8", newline="\n")
