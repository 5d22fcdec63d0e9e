"""One puzzle, and the questions about it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from . import _engine
from ._arguments import MEMORY, as_bytes, only, pair, thread_count, whole
from ._grid import Grid, Rows, letters
from ._search import Stats, Strategy, searching
from ._values import Addition, Cell, Clue, Diagnosis, Hint, Level, Mark, Repair, Sign, Verdict, Walkthrough

if TYPE_CHECKING:
    from numpy import int8
    from numpy.typing import DTypeLike, NDArray


def _sign(index: int, sign: tuple[Cell, str, Cell]) -> tuple[Cell, bool, Cell]:
    name = f"signs[{index}]"
    if len(sign) != 3 or sign[1] not in ("=", "x"):
        raise ValueError(f"{name} is {sign!r}; a sign is ((row, column), '=' or 'x', (row, column))")
    return pair(name, sign[0]), sign[1] == "=", pair(name, sign[2])


def _constraint(fields: Clue | _engine._Sign) -> Clue | Sign:
    return fields if len(fields) == 2 else Sign(*fields)


def _hint(fields: _engine._Hint) -> Hint:
    status, text, cells, evidence, step = fields
    colour, technique, level = step or (None, None, None)
    return Hint(status, text, tuple(cells), tuple(evidence), colour, technique, level)


class Puzzle:
    """Clues, and the rules that they are to be completed under. Two are equal whatever their titles.

    A call that passes its `timeout`, in seconds, raises `TimeoutError`. An iterator has that long for each item.
    """

    __slots__ = ("_handle",)
    _handle: _engine.Puzzle

    def __init__(
        self,
        rows: Rows,
        *,
        signs: Iterable[tuple[Cell, str, Cell]] = (),
        unique_lines: bool = False,
        title: str | None = None,
        odd: bool = False,
    ) -> None:
        """A side of odd length is taken for a missing row or column, unless `odd` says that it is meant."""
        if isinstance(rows, (str, bytes, Puzzle)):
            raise TypeError("Puzzle() takes rows; Puzzle.parse() reads text, and a puzzle's rows are its .clues")
        plain_signs = [_sign(index, sign) for index, sign in enumerate(signs)]
        self._handle = _engine.Puzzle(letters(rows), plain_signs, unique_lines, title, odd)

    @classmethod
    def _of(cls, handle: _engine.Puzzle) -> Puzzle:
        puzzle = object.__new__(cls)
        puzzle._handle = handle
        return puzzle

    @classmethod
    def parse(
        cls,
        text: str | bytes | PathLike[str],
        *,
        format: str | None = None,
        marks: str | None = None,
        odd: bool = False,
        unique_lines: bool | None = None,
    ) -> Puzzle:
        """The one puzzle in a text of any format, in a screenshot, or in the file at a `Path`.

        `unique_lines` overrides what the text says.
        """
        return only(cls.parse_all(text, format=format, marks=marks, odd=odd, unique_lines=unique_lines), "puzzle")

    @classmethod
    def parse_all(
        cls,
        text: str | bytes | PathLike[str],
        *,
        format: str | None = None,
        marks: str | None = None,
        odd: bool = False,
        unique_lines: bool | None = None,
    ) -> list[Puzzle]:
        """Every puzzle in a text."""
        text = Path(text).read_bytes() if isinstance(text, PathLike) else text
        return [cls._of(handle) for handle in _engine.read_puzzles(as_bytes(text), format, marks, odd, unique_lines)]

    @property
    def clues(self) -> Grid:
        return Grid._of(self._handle.rows)

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns."""
        return self.clues.shape

    @property
    def signs(self) -> tuple[Sign, ...]:
        return tuple(Sign(*sign) for sign in self._handle.signs)

    @property
    def unique_lines(self) -> bool:
        return self._handle.unique_lines

    @property
    def title(self) -> str | None:
        return self._handle.title

    @property
    def id(self) -> str:
        """One word that holds all but the title. `parse`, the command line and the browser app read it."""
        return self._handle.id

    def solve(
        self,
        *,
        strategy: str | Strategy = "auto",
        stats: Stats | None = None,
        seed: int = 0,
        timeout: float | None = None,
    ) -> Grid | None:
        """A solution, or None if there is none. The work is added to `stats`, and `seed` is for random orders."""
        # The usual call takes a microsecond, which setting up a search would multiply.
        if strategy == "auto" and stats is None and not seed:
            rows = self._handle.solve(None, timeout)
        else:
            with searching(strategy, stats, seed) as search:
                rows = self._handle.solve(search, timeout)
        return None if rows is None else Grid._of(rows)

    def check(
        self,
        *,
        strategy: str | Strategy = "auto",
        stats: Stats | None = None,
        seed: int = 0,
        timeout: float | None = None,
    ) -> Verdict:
        """Whether there is one solution, several or none. The arguments are those of `solve`."""
        if strategy == "auto" and stats is None and not seed:
            return self._handle.check(None, timeout)
        with searching(strategy, stats, seed) as search:
            return self._handle.check(search, timeout)

    def grade(self, *, timeout: float | None = None) -> Level | Literal["none", "multiple"]:
        """The level of the hardest technique needed or, without exactly one solution, the verdict."""
        return self._handle.grade(timeout)

    def score(self, *, timeout: float | None = None) -> int | None:
        """From 1000 to 4999, a thousand for each level. Without exactly one solution, None."""
        return self._handle.score(timeout)

    def count(
        self,
        *,
        strategy: str | Strategy = "auto",
        stats: Stats | None = None,
        seed: int = 0,
        memory: int = MEMORY,
        threads: int | None = None,
        timeout: float | None = None,
    ) -> int:
        """The exact number of solutions. It raises `MemoryError` if its tables would pass `memory` bytes.

        The strategy lists the solutions while they are few. Where they are many, tables take over.
        """
        with searching(strategy, stats, seed) as search:
            count = next(self._handle.count(search, whole("memory", memory), thread_count(threads), timeout))
        return int.from_bytes(count, "little")

    def solutions(self, *, timeout: float | None = None) -> Iterator[Grid]:
        """Every solution, as it is asked for."""
        return map(Grid._of, self._handle.solutions(timeout))

    def hint(self, position: Rows | None = None, *, symbols: str = "colours", timeout: float | None = None) -> Hint:
        """The easiest next step from the clues, or from a player's position. A mistake comes first."""
        return _hint(next(self._handle.hints(None if position is None else letters(position), symbols, timeout)))

    def hints(
        self, position: Rows | None = None, *, symbols: str = "colours", timeout: float | None = None
    ) -> Iterator[Hint]:
        """Every step to the solution. If the steps end short of it, one last hint says why."""
        found = self._handle.hints(None if position is None else letters(position), symbols, timeout)
        return filter(lambda hint: hint.status != "solved", map(_hint, found))

    def explain(self, *, symbols: str = "colours", timeout: float | None = None) -> Diagnosis:
        """Which clue is wrong, what is still open and what to add, or which clues one solution does not need."""
        found = self._handle.explain(symbols, timeout)
        return Diagnosis(
            found["status"],
            found["text"],
            clash=tuple(found["clash"]),
            redundant=tuple(found["redundant"]),
            solutions=tuple(map(Grid._of, found["solutions"])),
            additions=tuple(found["additions"]),
            signs=tuple(Sign(*sign) for sign in found["signs"]),
            repairs=tuple(Repair(_constraint(what), leaves) for what, leaves in found["repairs"]),
            together=tuple(map(_constraint, found["together"])),
            undetermined=tuple(found["undetermined"]),
            settled=None if found["settled"] is None else Grid._of(found["settled"]),
            singles=tuple(Addition(_constraint(what), settles, level) for what, settles, level in found["singles"]),
            partial=found["partial"],
            svg=found["svg"],
        )

    def walkthrough(self, *, symbols: str = "colours", timeout: float | None = None) -> Walkthrough:
        """Which techniques it needs and how often, and its hardest steps."""
        found = self._handle.walkthrough(symbols, timeout)
        steps, techniques = tuple(map(_hint, found["steps"])), tuple(found["techniques"])
        return Walkthrough(found["text"], steps, techniques, tuple(found["hardest"]), found["partial"], found["svg"])

    def mark(
        self,
        answer: str | bytes | Rows | None,
        *,
        strict: bool = False,
        reply: bool = False,
        timeout: float | None = None,
    ) -> Mark:
        """Judges text, rows, or None for "no solution". What cannot be read is wrong, and raises nothing.

        `strict` also wants a text to be the assignment's exact bytes. With `reply` it is free text, such as a
        language model's, in which only the final answer counts.
        """
        if strict and reply:
            raise ValueError("a reply is free text, so it cannot be strict")
        if isinstance(answer, (str, bytes)):
            flaw, score = self._handle.mark(as_bytes(answer), strict, reply, timeout)
        else:
            try:
                rows, unreadable = None if answer is None else letters(answer), None
            except (TypeError, ValueError) as error:
                rows, unreadable = None, str(error)
            flaw, score = self._handle.mark_grid(rows, unreadable, timeout)
        return Mark("right") if flaw is None else Mark("wrong", *flaw, score)

    def to_text(self, format: str = "tango") -> str:
        """The puzzle in a format of the command line's. One that would lose a sign or a rule is refused."""
        return self._handle.write(format)

    def to_svg(self, symbols: str = "colours") -> str:
        """A picture in `colours`, `suns`, `digits` or `crosses`."""
        return self._handle.svg(None, symbols)

    def to_numpy(self) -> NDArray[int8]:
        """The clues: 0 for white, 1 for blue and -1 for empty."""
        return self.clues.to_numpy()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self.clues.__array__(dtype)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __eq__(self, other: object) -> bool:
        return self.id == other.id if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.id)

    def __getstate__(self) -> str:
        return self.to_text("json")

    def __setstate__(self, state: str) -> None:
        self._handle = Puzzle.parse(state, format="json")._handle

    def __str__(self) -> str:
        """Text that `parse` reads back: rows if those hold it all, and otherwise JSON."""
        return self.to_text("json" if self.unique_lines or self._handle.has_odd_side else "tango").rstrip()

    def __repr__(self) -> str:
        handle = self._handle
        details = dict(signs=handle.signs, unique_lines=self.unique_lines, title=self.title, odd=handle.has_odd_side)
        arguments = [repr(handle.rows)] + [f"{name}={value!r}" for name, value in details.items() if value]
        return f"Puzzle({', '.join(arguments)})"
