"""Cells that are white, blue or empty."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from . import _engine
from ._arguments import as_bytes, only

if TYPE_CHECKING:
    from numpy import int8
    from numpy.typing import DTypeLike, NDArray

Rows = Iterable[Iterable[object]]
"""Strings in any marks that `Puzzle.parse` reads; or lists, or an array, of 0, 1, and None or -1 for an empty cell."""

_NUMBERS = {"W": 0, "B": 1, "-": -1}


def _mark(cell: object, row: int, column: int) -> str:
    mark = _engine.mark_of(cell)
    if mark is None:
        cause = "a cell is 0 or 'W' for white, 1 or 'B' for blue, and None, -1, NaN or '-' when empty"
        raise ValueError(f"rows[{row}][{column}] is {cell!r}; {cause}")
    return mark


def letters(rows: Rows) -> list[str]:
    """The rows in `W`, `B` and `-`."""
    if isinstance(rows, (str, bytes)):
        return only(_engine.read_puzzles(as_bytes(rows), None, None, True, None), "grid").rows
    given = list(rows)
    texts = [row for row in given if isinstance(row, str)]
    if texts and len(texts) == len(given) and not set("".join(texts)) <= _NUMBERS.keys():
        found = letters("\n".join(texts))
        if len(found) != len(given):
            raise ValueError(f"only {len(found)} of the {len(given)} strings are rows of cells")
        return found
    found = []
    for index, row in enumerate(given):
        if not isinstance(row, Iterable):
            raise ValueError(f"rows[{index}] is {row!r}, not a row of cells")
        found.append("".join(_mark(cell, index, column) for column, cell in enumerate(row)))
        if len(found[-1]) != len(found[0]):
            raise ValueError(f"rows[{index}] has {len(found[-1])} cells, and rows[0] has {len(found[0])}")
    return found


class Grid:
    """A solution, or the clues of a puzzle. It is a sequence of rows, each a string of `W`, `B` and `-`."""

    __slots__ = ("_rows",)
    _rows: tuple[str, ...]

    def __init__(self, rows: Rows) -> None:
        self._rows = tuple(_engine.Puzzle(letters(rows), [], False, None, True).rows)

    @classmethod
    def _of(cls, rows: Iterable[str]) -> Grid:
        grid = object.__new__(cls)
        grid._rows = tuple(rows)
        return grid

    @property
    def rows(self) -> tuple[str, ...]:
        return self._rows

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns."""
        return len(self._rows), len(self._rows[0])

    def key(self) -> Grid:
        """One grid for this solution and all its images: turned, mirrored, or with the colours swapped."""
        return Grid._of(_engine.solution_key(self._rows))

    def tolist(self) -> list[list[int]]:
        """0 for white, 1 for blue and -1 for empty."""
        return [[_NUMBERS[mark] for mark in row] for row in self._rows]

    def to_numpy(self) -> NDArray[int8]:
        """The same, as an array."""
        return self.__array__()

    def to_svg(self, symbols: str = "colours") -> str:
        """A picture in `colours`, `suns`, `digits` or `crosses`."""
        blank = ["-" * len(row) for row in self._rows]
        return _engine.Puzzle(blank, [], False, None, True).svg(self._rows, symbols)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        import numpy

        return numpy.array(self.tolist(), dtype=numpy.int8 if dtype is None else dtype)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __getitem__(self, index: int | tuple[int, int]) -> str:
        """A row, or with `[row, column]` one mark."""
        return self._rows[index[0]][index[1]] if isinstance(index, tuple) else self._rows[index]

    def __eq__(self, other: object) -> bool:
        return self._rows == other._rows if isinstance(other, Grid) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._rows)

    def __reduce__(self) -> tuple[type[Grid], tuple[tuple[str, ...]]]:
        return type(self), (self._rows,)

    def __str__(self) -> str:
        return "\n".join(self._rows)

    def __repr__(self) -> str:
        return f"Grid({list(self._rows)!r})"
