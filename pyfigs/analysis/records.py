"""What credited courses and degrees, which the academic block leaves out, explain of its PCA.

`python -m pyfigs.analysis.records PATH/data.csv` derives the shipped figures again.
"""

import json
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

import pandas as pd

from pyfigs import data
from pyfigs.analysis.decomposition import pca
from pyfigs.analysis.fidelity import record_kinds
from pyfigs.analysis.resampling import align
from pyfigs.data.places import SHIPPED
from pyfigs.data.uci import read_details, read_uci

NURSING = 9500
_TOP = 200
_FILE = SHIPPED / "student-records.json"


@dataclass(frozen=True)
class RecordFindings:
    """Figures about large groups only, since they are shipped."""

    credited: int
    """How many students have any credited course."""
    credited_share: float
    credits_with_pc2: float
    """The correlation between the year's credited courses and the PC2 score."""
    top: int
    top_credited: int
    """How many of the `top` highest PC1 scorers have any."""
    uncredited_pc1_agreement: float
    """For those with none, the correlation of their own PCA's PC1 scores with the whole table's."""
    uncredited_age_with_enrolled: float
    uncredited_age_with_approved: float
    """Their correlations between age and the first semester's courses."""
    ordinary_age_on_pc2: float
    """Age's loading among those with no credited course who enrolled in something."""
    heavy_load: int
    heavy_load_nursing: int
    heavy_load_others_credited: int
    """Of that record kind: all, those in Nursing, and the others who have credited courses."""


def record_findings() -> RecordFindings:
    """Always about the real students: from the table in use if it can tell, else as shipped."""
    try:
        details = data.student_details()
    except data.StudentsError:
        return RecordFindings(**json.loads(_FILE.read_text(encoding="utf-8")))
    return _measure(data.students(), details)


def _measure(students: pd.DataFrame, details: pd.DataFrame) -> RecordFindings:
    block, kinds = students[data.ACADEMIC], record_kinds(students)
    courses = details.credited_1st + details.credited_2nd
    credited, nursing, heavy = courses > 0, details.degree == NURSING, kinds == "heavy_load"
    fit, uncredited = pca(block), block[~credited]
    ordinary = pca(block[~credited & (kinds != "no_units")]).loadings
    places, signs = align(ordinary.to_numpy(), fit.loadings.iloc[:, :2].to_numpy())
    return RecordFindings(
        credited=int(credited.sum()),
        credited_share=credited.mean(),
        credits_with_pc2=courses.corr(fit.scores["PC2"]),
        top=_TOP,
        top_credited=int(credited[fit.scores["PC1"].nlargest(_TOP).index].sum()),
        uncredited_pc1_agreement=pca(uncredited).scores["PC1"].corr(fit.scores["PC1"]),
        uncredited_age_with_enrolled=uncredited.age.corr(uncredited.enrolled_1st),
        uncredited_age_with_approved=uncredited.age.corr(uncredited.approved_1st),
        ordinary_age_on_pc2=signs[1] * ordinary.iloc[:, places[1]]["age"],
        heavy_load=int(heavy.sum()),
        heavy_load_nursing=int((heavy & nursing).sum()),
        heavy_load_others_credited=int((heavy & ~nursing & credited).sum()),
    )


if __name__ == "__main__":
    source = Path(sys.argv[1])
    text = json.dumps(asdict(_measure(read_uci(source), read_details(source))), indent=2)
    _FILE.write_text(text + "\n", encoding="utf-8", newline="\n")
