"""The data that each lab draws: every number, word and colour, ready for the browser."""

from pyfigs.labs.biplot import biplot
from pyfigs.labs.lab import Lab
from pyfigs.labs.neighbours import neighbours
from pyfigs.labs.plane import plane
from pyfigs.labs.profiles import profiles
from pyfigs.labs.reconstruction import reconstruction
from pyfigs.labs.scaling import scaling
from pyfigs.labs.turning_line import turning_line

__all__ = [
    "Lab",
    "biplot",
    "neighbours",
    "plane",
    "profiles",
    "reconstruction",
    "scaling",
    "turning_line",
]
