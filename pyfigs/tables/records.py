"""What is said of one student's record, when the table in use can tell."""

from pyfigs import data
from pyfigs.numbers import Numeral, integer
from pyfigs.words import word


def credited_clause(row: int, column: str) -> Numeral:
    """`, 3 of them credited`, to follow a count of courses. Empty if none were, or if unknown."""
    try:
        courses = data.student_details()[column][row]
    except data.StudentsError:
        return Numeral()
    return Numeral(word("records.credited", count=integer(courses)) if courses else "")
