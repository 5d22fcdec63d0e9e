"""Many puzzles at once, on all cores."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, TypeVar, cast

from . import _engine
from ._arguments import as_bytes, number_or_pair, result_of, thread_count, whole
from ._grid import Grid
from ._puzzle import Puzzle
from ._values import Level, Symmetry, Technique, Verdict

T = TypeVar("T")
Unknown = Literal["unknown"]


def _ask_each(
    question: str,
    puzzles: Iterable[Puzzle],
    threads: int | None,
    timeout: float | None,
    convert: Callable[[list[str]], T],
) -> T:
    handles = _handles("puzzles", puzzles)
    return result_of(_engine.ask_each(question, handles, thread_count(threads), timeout), convert)


def _handles(name: str, puzzles: Iterable[Puzzle]) -> list[_engine.Puzzle]:
    listed = list(puzzles)
    try:
        return [puzzle._handle for puzzle in listed]
    except AttributeError:
        index, other = next(item for item in enumerate(listed) if not isinstance(item[1], Puzzle))
        raise TypeError(f"{name}[{index}] is {type(other).__name__}, not Puzzle") from None


def _mask_text(mask: str | Iterable[Iterable[object]]) -> bytes:
    def mark(cell: object) -> str:
        return cell if isinstance(cell, str) else "#" if cell else "."

    return as_bytes(mask if isinstance(mask, str) else "\n".join("".join(map(mark, row)) for row in mask))


def check_all(
    puzzles: Iterable[Puzzle], *, threads: int | None = None, timeout: float | None = None
) -> list[Verdict | Unknown]:
    """`check()` of each puzzle. The timeout is for each, and one that passes it is `"unknown"`."""
    return cast("list[Verdict | Unknown]", _ask_each("check", puzzles, threads, timeout, list))


def grade_all(
    puzzles: Iterable[Puzzle], *, threads: int | None = None, timeout: float | None = None
) -> list[Level | Literal["none", "multiple", "unknown"]]:
    """The same for `grade()`."""
    grades = _ask_each("grade", puzzles, threads, timeout, list)
    return cast("list[Level | Literal['none', 'multiple', 'unknown']]", grades)


def solve_all(
    puzzles: Iterable[Puzzle], *, threads: int | None = None, timeout: float | None = None
) -> list[Grid | Unknown | None]:
    """The same for `solve()`."""

    def solution(text: str) -> Grid | Unknown | None:
        if text == "unknown":
            return "unknown"
        return Grid._of(text.split()) if text else None

    return _ask_each("solve", puzzles, threads, timeout, lambda texts: [solution(text) for text in texts])


def generate(
    size: int | tuple[int, int] | None = None,
    level: Level | Iterable[Level] | None = None,
    count: int | None = 1,
    seed: int | None = None,
    *,
    unique_lines: bool = False,
    signs: bool = False,
    tidy: bool = False,
    givens: int | tuple[int, int] | None = None,
    sign_count: int | tuple[int, int] | None = None,
    symmetry: Symmetry = "none",
    verdict: Verdict = "unique",
    distinct: bool = False,
    odd: bool = False,
    mask: str | Iterable[Iterable[object]] | None = None,
    draft: Puzzle | None = None,
    needs: Technique | None = None,
    score: int | tuple[int, int] | None = None,
    sort: bool = False,
    exclude: Iterable[Puzzle] = (),
    threads: int | None = None,
    timeout: float | None = None,
) -> Iterator[Puzzle]:
    """New puzzles, as they are asked for: `count` of each level, or with None no end of them.

    `size` is a side, or rows and columns. The other arguments are those of `triline puzzle generate`, and a seed gives
    the same puzzles as there. It raises `ValueError` when a size has no more to give, after the other levels' puzzles.

    `mask` is rows of `#` and `.`, or of true and false. Each puzzle keeps the clues, signs and rules of `draft`.
    With no `level` they are medium or, with `mask`, `draft`, `needs` or `score`, of any level that suits those.
    """
    if size is None and mask is None and draft is None:
        raise TypeError("generate() needs a size, a mask or a draft")
    levels = [] if level is None else [level] if isinstance(level, str) else list(level)
    if level is not None and not levels:
        count = 0
    order: dict[str, object] = {
        "shape": None if size is None else number_or_pair("size", size),
        "levels": levels,
        "count": None if count is None else whole("count", count),
        "seed": secrets.randbits(32) if seed is None else whole("seed", seed),
        "unique_lines": unique_lines,
        "signs": signs,
        "tidy": tidy,
        "givens": None if givens is None else number_or_pair("givens", givens),
        "sign_count": None if sign_count is None else number_or_pair("sign_count", sign_count),
        "symmetry": symmetry,
        "verdict": verdict,
        "distinct": distinct,
        "odd": odd,
        "mask": None if mask is None else _mask_text(mask),
        "draft": None if draft is None else _handles("draft", [draft])[0],
        "needs": needs,
        "score": None if score is None else number_or_pair("score", score),
        "sort": sort,
        "exclude": _handles("exclude", exclude),
    }
    return map(Puzzle._of, _engine.generate(order, thread_count(threads), timeout))
