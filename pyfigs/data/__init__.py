"""The book's four tables. Importing this package does not import pandas."""

from pyfigs.data.columns import ACADEMIC, CAREER, ITEMS, OUTCOMES
from pyfigs.data.export import folder
from pyfigs.data.frames import arrests, attrition, personality, student_details, students
from pyfigs.data.messages import StudentsError
from pyfigs.data.source import is_simulated

__all__ = [
    "ACADEMIC",
    "CAREER",
    "ITEMS",
    "OUTCOMES",
    "StudentsError",
    "arrests",
    "attrition",
    "folder",
    "is_simulated",
    "personality",
    "student_details",
    "students",
]
