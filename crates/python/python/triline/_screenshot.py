"""A puzzle from a picture of a screen."""

from __future__ import annotations

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from . import _engine
from ._grid import Grid
from ._puzzle import Puzzle
from ._values import Cell, Hint


@dataclass(frozen=True)
class Screenshot:
    """What a picture shows. As a string, it says what was read."""

    puzzle: Puzzle
    position: Grid
    """The givens and the player's moves."""
    symbols: str
    text: str
    objection: str | None = None
    """Why a person should check the reading, if one should."""
    doubtful_cells: tuple[Cell, ...] = ()
    doubtful_signs: tuple[tuple[Cell, Cell], ...] = ()

    @classmethod
    def read(cls, picture: bytes | str | PathLike[str], *, odd: bool = False, trust: bool = False) -> Screenshot:
        """From the bytes or the path of a PNG, JPEG or WebP.

        A reading that is in doubt, or has not exactly one solution, raises `ValueError` with the reading as text. With
        `trust` it is returned, and has an `objection`.
        """
        content = picture if isinstance(picture, bytes) else Path(picture).read_bytes()
        puzzle, position, symbols, text, objection, cells, signs = _engine.read_screenshot(content, odd, trust)
        return cls(Puzzle._of(puzzle), Grid._of(position), symbols, text, objection, tuple(cells), tuple(signs))

    def hint(self, *, timeout: float | None = None) -> Hint:
        """The next step from the position, in the picture's own symbols. A mistake comes first."""
        return self.puzzle.hint(self.position, symbols=self.symbols, timeout=timeout)

    def __str__(self) -> str:
        return self.text
