"""The 3-In-A-Row puzzle (Binairo, Takuzu, Unruly, Tango) and, in `triline.no3`, no-three-in-line.

>>> Puzzle.parse("6x6:cBHAcCjBad").solve()[0]
'BWWBBW'
"""

from . import no3
from ._batches import check_all, generate, grade_all, solve_all
from ._book import Book, book
from ._compare import Comparison, Run, compare
from ._engine import VERSION as __version__
from ._grid import Grid
from ._puzzle import Puzzle
from ._screenshot import Screenshot
from ._search import Position, Stats, Strategy
from ._values import Addition, Diagnosis, Hint, Level, Mark, Repair, Sign, Technique, Verdict, Walkthrough

__all__ = [
    "Addition",
    "Book",
    "Comparison",
    "Diagnosis",
    "Grid",
    "Hint",
    "Level",
    "Mark",
    "Position",
    "Puzzle",
    "Repair",
    "Run",
    "Screenshot",
    "Sign",
    "Stats",
    "Strategy",
    "Technique",
    "Verdict",
    "Walkthrough",
    "__version__",
    "book",
    "check_all",
    "compare",
    "generate",
    "grade_all",
    "no3",
    "solve_all",
]

# Pickles then name the package, and outlive any move of a private module.
for _value in (
    Addition,
    Book,
    Diagnosis,
    Grid,
    Hint,
    Mark,
    Puzzle,
    Repair,
    Run,
    Screenshot,
    Sign,
    Stats,
    Strategy,
    Walkthrough,
):
    _value.__module__ = __name__
