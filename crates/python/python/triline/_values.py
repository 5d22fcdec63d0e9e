"""What questions about a puzzle give back."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ._grid import Grid

Cell = tuple[int, int]
"""Row and column, from 0. Texts count from 1, so their `r1c3` is `(0, 2)`."""
Colour = Literal["white", "blue"]
Level = Literal["easy", "medium", "hard", "expert"]
Technique = Literal["pair", "gap", "sign", "full-count", "last-cell", "completions", "duplicate", "what-if", "search"]
Verdict = Literal["unique", "multiple", "none"]
Symmetry = Literal["none", "half-turn", "quarter-turn", "diagonal", "mirror"]


class Sign(NamedTuple):
    """Two neighbours that have one colour (`=`), or two (`x`)."""

    first: Cell
    relation: Literal["=", "x"]
    second: Cell


@dataclass(frozen=True)
class Hint:
    """A step: `cells` must be `colour`, because of the cells in `evidence`. Any other status says why there is none."""

    status: Literal["step", "mistake", "solved", "none", "multiple"]
    text: str
    cells: tuple[Cell, ...] = ()
    evidence: tuple[Cell, ...] = ()
    colour: Colour | None = None
    technique: str | None = None
    level: Level | None = None

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Mark:
    """Whether an answer is right, and so true. A wrong one has the kind of its flaw, and the reason in words."""

    status: Literal["right", "wrong"]
    kind: str | None = None
    reason: str | None = None
    partial: float = field(default=0.0, compare=False, repr=False)
    """The score of a wrong one."""

    @property
    def score(self) -> float:
        """From 0 to 1, and 1 only if it is right. Repeating the puzzle earns nothing, and guessing next to nothing."""
        return 1.0 if self else self.partial

    def __bool__(self) -> bool:
        return self.status == "right"

    def __str__(self) -> str:
        return self.status if self else f"{self.status}: {self.reason}"


@dataclass(frozen=True)
class Diagnosis:
    """A verdict with its reasons."""

    status: Verdict
    text: str
    clash: tuple[Cell, ...] = ()
    """With no solution: clues that have none together, though they do without any one of them."""
    redundant: tuple[Cell, ...] = ()
    """With one: the clues of which any one can be dropped."""
    solutions: tuple[Grid, ...] = ()
    """With several: two of them."""
    additions: tuple[tuple[Cell, Colour], ...] = ()
    """With several: more clues that leave only the first."""
    signs: tuple[Sign, ...] = ()
    """With no solution: the signs that the clash needs."""

    def __str__(self) -> str:
        return self.text
