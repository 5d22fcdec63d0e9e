from collections.abc import Callable, Iterator, Sequence
from os import PathLike
from typing import Generic, Literal, TypedDict, TypeVar, final, type_check_only

from ._values import Clue, Colour, Level, Technique, Verdict

__all__ = [
    "VERSION",
    "Board",
    "Comparison",
    "Position",
    "Puzzle",
    "Search",
    "Stream",
    "ask_each",
    "best_board",
    "book",
    "compare",
    "count_boards",
    "generate",
    "list_boards",
    "mark_of",
    "read_boards",
    "read_puzzles",
    "read_screenshot",
    "solution_key",
    "strategy_name",
]

_T = TypeVar("_T")
_Pair = tuple[int, int]
_Mark = tuple[tuple[str, str] | None, float]
_Hint = tuple[
    Literal["step", "mistake", "solved", "none", "multiple"],
    str,
    list[_Pair],
    list[_Pair],
    tuple[Colour, str, Level] | None,
]
_Sign = tuple[_Pair, Literal["=", "x"], _Pair]
_Run = tuple[
    str,
    int,
    _Pair,
    Level | None,
    Literal["solved", "none", "unknown"],
    Literal["nodes", "time"] | None,
    int,
    int,
    float,
]

VERSION: str

@type_check_only
class _Diagnosis(TypedDict):
    status: Verdict
    text: str
    svg: str
    partial: bool
    repairs: list[tuple[Clue | _Sign, Verdict]]
    together: list[Clue | _Sign]
    clash: list[_Pair]
    signs: list[_Sign]
    redundant: list[_Pair]
    solutions: list[list[str]]
    additions: list[Clue]
    undetermined: list[_Pair]
    settled: list[str] | None
    singles: list[tuple[Clue | _Sign, int, Level | None]]

@type_check_only
class _Walkthrough(TypedDict):
    text: str
    svg: str
    partial: bool
    steps: list[_Hint]
    techniques: list[tuple[Technique, int]]
    hardest: list[int]

@final
class Stream(Generic[_T]):
    def __iter__(self) -> Iterator[_T]: ...
    def __next__(self) -> _T: ...
    def stop(self) -> None: ...

@final
class Puzzle:
    def __new__(
        cls,
        rows: Sequence[str],
        signs: Sequence[tuple[_Pair, bool, _Pair]],
        unique_lines: bool,
        title: str | None,
        odd: bool,
    ) -> Puzzle: ...
    @property
    def rows(self) -> list[str]: ...
    @property
    def signs(self) -> list[_Sign]: ...
    @property
    def unique_lines(self) -> bool: ...
    @property
    def title(self) -> str | None: ...
    @property
    def has_odd_side(self) -> bool: ...
    @property
    def id(self) -> str: ...
    def write(self, format: str) -> str: ...
    def svg(self, position: Sequence[str] | None, symbols: str) -> str: ...
    def solve(self, search: Search | None, timeout: float | None) -> list[str] | None: ...
    def check(self, search: Search | None, timeout: float | None) -> Verdict: ...
    def grade(self, timeout: float | None) -> Level | Literal["none", "multiple"]: ...
    def score(self, timeout: float | None) -> int | None: ...
    def explain(self, symbols: str, timeout: float | None) -> _Diagnosis: ...
    def walkthrough(self, symbols: str, timeout: float | None) -> _Walkthrough: ...
    def mark(self, answer: bytes, strict: bool, reply: bool, timeout: float | None) -> _Mark: ...
    def mark_grid(self, rows: Sequence[str] | None, unreadable: str | None, timeout: float | None) -> _Mark: ...
    def count(
        self, search: Search | None, memory: int, threads: int | None, timeout: float | None
    ) -> Stream[bytes]: ...
    def solutions(self, timeout: float | None) -> Stream[list[str]]: ...
    def hints(self, position: Sequence[str] | None, symbols: str, timeout: float | None) -> Stream[_Hint]: ...

@final
class Position:
    @property
    def rows(self) -> list[str]: ...
    @property
    def open_cells(self) -> list[_Pair]: ...
    def domain(self, cell: _Pair) -> list[Colour]: ...
    def degree(self, cell: _Pair) -> int: ...
    def freedom(self, cell: _Pair) -> int: ...
    def would_block(self, cell: _Pair, is_blue: bool) -> int: ...

@final
class Search:
    def __new__(
        cls,
        strategy: str,
        seed: int,
        choose_cell: Callable[[Position], _Pair] | None,
        choose_colour: Callable[[Position, _Pair], bool] | None,
    ) -> Search: ...
    @property
    def work(self) -> tuple[int, int]: ...
    def raise_any(self) -> None: ...

@final
class Comparison:
    @property
    def runs(self) -> list[_Run]: ...
    @property
    def puzzles(self) -> list[Puzzle]: ...
    def table(self) -> str: ...
    def csv(self) -> str: ...
    def svg(self, title: str) -> str: ...

@final
class Board:
    def __new__(cls, size: int, points: Sequence[_Pair], lines: str) -> Board: ...
    @property
    def size(self) -> int: ...
    @property
    def lines(self) -> Literal["queens", "any"]: ...
    @property
    def points(self) -> list[_Pair]: ...
    def check(self) -> tuple[Literal["finished", "unfinished", "illegal", "misprinted"], str, list[_Pair], str]: ...
    def write(self, format: str) -> str: ...
    def svg(self) -> str: ...

def strategy_name(
    base: str | None, inference: str | None, variable_order: str | None, value_order: str | None, learning: bool | None
) -> str: ...
def compare(
    searches: Sequence[tuple[str, Search]] | None,
    puzzles: Sequence[Puzzle] | None,
    new: tuple[Sequence[_Pair], Sequence[str], int | None],
    seed: int,
    max_nodes: int | None,
    threads: int | None,
    timeout: float | None,
) -> Stream[Comparison]: ...
def mark_of(cell: object) -> str | None: ...
def read_puzzles(
    text: bytes, format: str | None, marks: str | None, odd: bool, unique_lines: bool | None
) -> list[Puzzle]: ...
def read_screenshot(
    picture: bytes, odd: bool, trust: bool
) -> tuple[Puzzle, list[str], str, str, str | None, list[_Pair], list[tuple[_Pair, _Pair]]]: ...
def ask_each(
    question: str, puzzles: Sequence[Puzzle], threads: int | None, timeout: float | None
) -> Stream[list[str]]: ...
def generate(asked: dict[str, object], threads: int | None, timeout: float | None) -> Stream[Puzzle]: ...
def solution_key(rows: Sequence[str]) -> list[str]: ...
def book(
    path: str | PathLike[str], seed: int | None, threads: int | None, timeout: float | None
) -> Stream[tuple[list[list[Puzzle]], bytes, bytes, int, list[str]]]: ...
def read_boards(text: bytes, size: int | None, lines: str | None, count_from: int | None) -> list[Board]: ...
def best_board(
    start: Board, goal: str, symmetry: str | None, seed: int, memory: int, threads: int | None, timeout: float | None
) -> Stream[tuple[Board, Literal["proven", "best-of-symmetry", "best-found"], str]]: ...
def count_boards(
    empty: Board, symmetry: str, distinct: bool, by_class: bool, threads: int | None, timeout: float | None
) -> Stream[tuple[int, list[tuple[str, int]]]]: ...
def list_boards(
    start: Board, symmetry: str, distinct: bool, threads: int | None, timeout: float | None
) -> Stream[Board]: ...
