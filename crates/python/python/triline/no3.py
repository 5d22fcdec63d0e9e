"""No-three-in-line: best boards, and counts and listings of the boards with 2n pieces.

A line is as a queen moves, unless `lines="any"` asks for every slope, which is the classic problem.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from . import _engine
from ._arguments import MEMORY, as_bytes, only, pair, result_of, thread_count, whole
from ._values import Symmetry

if TYPE_CHECKING:
    from numpy import int8
    from numpy.typing import DTypeLike, NDArray

__all__ = ["Best", "Board", "Judgement", "boards", "count", "count_by_class", "solve"]

Point = tuple[int, int]
"""`(x, y)`: the column and then the row, from 0."""
Lines = Literal["queens", "any"]
Standing = Literal["proven", "best-of-symmetry", "best-found"]


@dataclass(frozen=True)
class Judgement:
    """Whether a board is legal and finished. `fault` has the squares that make it illegal, or that were misprinted."""

    status: Literal["finished", "unfinished", "illegal", "misprinted"]
    text: str
    fault: tuple[Point, ...]
    symmetry_class: str

    def __str__(self) -> str:
        return self.text


class Board:
    """Pieces on a square board, legal or not. Two are equal whatever the order of their pieces."""

    __slots__ = ("_handle",)
    _handle: _engine.Board

    def __init__(self, size: int, points: Iterable[Iterable[int]] = (), lines: Lines = "queens") -> None:
        pairs = [pair(f"points[{index}]", point) for index, point in enumerate(points)]
        self._handle = _engine.Board(whole("size", size), pairs, lines)

    @staticmethod
    def _of(handle: _engine.Board) -> Board:
        board = object.__new__(Board)
        board._handle = handle
        return board

    @staticmethod
    def parse(
        text: str | bytes, *, size: int | None = None, lines: Lines | None = None, count_from: int | None = None
    ) -> Board:
        """The one board in a text of any format."""
        return only(Board.parse_all(text, size=size, lines=lines, count_from=count_from), "board")

    @staticmethod
    def parse_all(
        text: str | bytes, *, size: int | None = None, lines: Lines | None = None, count_from: int | None = None
    ) -> list[Board]:
        """Every board in a text."""
        if count_from not in (None, 0, 1):
            raise ValueError(f"count_from must be 0 or 1, not {count_from!r}")
        handles = _engine.read_boards(as_bytes(text), None if size is None else whole("size", size), lines, count_from)
        return [Board._of(handle) for handle in handles]

    @property
    def size(self) -> int:
        return self._handle.size

    @property
    def lines(self) -> Lines:
        return self._handle.lines

    @property
    def points(self) -> list[Point]:
        return self._handle.points

    def check(self) -> Judgement:
        status, text, fault, symmetry_class = self._handle.check()
        return Judgement(status, text, tuple(fault), symmetry_class)

    def to_text(self, format: str = "board") -> str:
        """As `board`, `moves`, `points`, `csv`, `code`, `rle` or `json`."""
        return self._handle.write(format)

    def to_svg(self) -> str:
        return self._handle.svg()

    def to_numpy(self) -> NDArray[int8]:
        """The squares by `[y, x]`, with 1 for a piece."""
        return self.__array__()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        import numpy

        squares = numpy.zeros((self.size, self.size), dtype=numpy.int8 if dtype is None else dtype)
        for x, y in self.points:
            if max(x, y) >= self.size:
                raise ValueError(f"the point {x, y} is off the board")
            squares[y, x] = 1
        return squares

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _key(self) -> tuple[int, str, tuple[Point, ...]]:
        return self.size, self.lines, tuple(sorted(self.points))

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[type[Board], tuple[object, ...]]:
        return Board, (self.size, self.points, self.lines)

    def __str__(self) -> str:
        judgement = self.check()
        return judgement.text if judgement.status == "illegal" else self.to_text().rstrip()

    def __repr__(self) -> str:
        return f"Board({self.size}, {self.points}, lines={self.lines!r})"


class Best(Board):
    """The best board that a search found. `status` says how good it is known to be, and `text` says that in words."""

    __slots__ = ("status", "text")

    def __init__(self, board: Board, status: Standing, text: str) -> None:
        self._handle = board._handle
        self.status = status
        self.text = text

    def __reduce__(self) -> tuple[type[Board], tuple[object, ...]]:
        return Best, (Board._of(self._handle), self.status, self.text)

    def __repr__(self) -> str:
        return f"Best({super().__repr__()}, {self.status!r}, {self.text!r})"


def solve(
    size: int,
    lines: Lines = "queens",
    *,
    goal: Literal["most", "fewest"] = "most",
    symmetry: Symmetry | None = None,
    start: Iterable[Iterable[int]] = (),
    seed: int = 0,
    memory: int = MEMORY,
    threads: int | None = None,
    timeout: float | None = None,
) -> Best:
    """A finished board with the most pieces, or the fewest, that has the points of `start`.

    At the timeout it gives the best so far, with the status `best-found`. Large sizes need one.
    """
    first = Board(size, start, lines)._handle
    search = _engine.best_board(
        first, goal, symmetry, whole("seed", seed), whole("memory", memory), thread_count(threads), timeout
    )
    return result_of(search, lambda found: Best(Board._of(found[0]), found[1], found[2]))


def count(
    size: int,
    lines: Lines = "queens",
    *,
    distinct: bool = False,
    symmetry: Symmetry = "none",
    threads: int | None = None,
    timeout: float | None = None,
) -> int:
    """The number of boards with 2n pieces. `distinct` counts a board's rotations and reflections once."""
    empty = Board(size, lines=lines)._handle
    return next(_engine.count_boards(empty, symmetry, distinct, False, thread_count(threads), timeout))[0]


def count_by_class(
    size: int,
    lines: Lines = "queens",
    *,
    symmetry: Symmetry = "none",
    threads: int | None = None,
    timeout: float | None = None,
) -> dict[str, int]:
    """The number of distinct boards with 2n pieces in each class of symmetry."""
    empty = Board(size, lines=lines)._handle
    return dict(next(_engine.count_boards(empty, symmetry, False, True, thread_count(threads), timeout))[1])


def boards(
    size: int,
    lines: Lines = "queens",
    *,
    distinct: bool = False,
    symmetry: Symmetry = "none",
    start: Iterable[Iterable[int]] = (),
    threads: int | None = None,
    timeout: float | None = None,
) -> Iterator[Board]:
    """Every board with 2n pieces, as it is asked for. The timeout is for each."""
    first = Board(size, start, lines)._handle
    return map(Board._of, _engine.list_boards(first, symmetry, distinct, thread_count(threads), timeout))
