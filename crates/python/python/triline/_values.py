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


Clue = tuple[Cell, Colour]


class Repair(NamedTuple):
    """A clue or sign as the puzzle has it, and the verdict once it is changed or dropped."""

    constraint: Clue | Sign
    leaves: Verdict


class Addition(NamedTuple):
    """A new clue or sign, the undetermined cells that it settles, and the level that results if that is all of them."""

    constraint: Clue | Sign
    settles: int
    level: Level | None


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
    additions: tuple[Clue, ...] = ()
    """With several: more clues that leave only the first."""
    signs: tuple[Sign, ...] = ()
    """With no solution: the signs that the clash needs."""
    repairs: tuple[Repair, ...] = ()
    """With no solution: each single change that is enough. Those that leave one solution come first."""
    together: tuple[Clue | Sign, ...] = ()
    """If there is no such change: a smallest set that is enough."""
    undetermined: tuple[Cell, ...] = ()
    """With several solutions: the cells in which they differ."""
    settled: Grid | None = None
    """With several: all the other cells."""
    singles: tuple[Addition, ...] = ()
    """With several: each single clue or sign that leaves one or, if none does, those that settle the most."""
    partial: bool = False
    """Whether time ran out after the verdict was known, so that some of the lists are cut short."""
    svg: str | None = field(default=None, compare=False, repr=False)
    """A picture of it."""

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str | None:
        return self.svg


@dataclass(frozen=True)
class Walkthrough:
    """The steps from the clues, the easiest always first, and where they are hard."""

    text: str
    steps: tuple[Hint, ...]
    techniques: tuple[tuple[Technique, int], ...]
    """Each technique that it needs, easiest first, with its number of steps."""
    hardest: tuple[int, ...]
    """The indices of up to three of the hardest steps."""
    partial: bool = False
    """Whether time ran out before the last step."""
    svg: str | None = field(default=None, compare=False, repr=False)
    """A map of the step and technique at which each cell is filled."""

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str | None:
        return self.svg
