"""A whole book, from the file that describes it."""

from __future__ import annotations

import warnings
from dataclasses import dataclass, field
from os import PathLike

from . import _engine
from ._arguments import thread_count, whole
from ._puzzle import Puzzle


@dataclass(frozen=True)
class Book:
    """The two files that a printer takes, and what is in them."""

    sections: tuple[tuple[Puzzle, ...], ...] = field(repr=False)
    pdf: bytes = field(repr=False)
    cover: bytes = field(repr=False)
    pages: int


def book(
    path: str | PathLike[str], *, seed: int | None = None, threads: int | None = None, timeout: float | None = None
) -> Book:
    """The same bytes as `triline puzzle book` writes, and it writes the same lock file. Warnings are `UserWarning`s."""
    made = _engine.book(path, None if seed is None else whole("seed", seed), thread_count(threads), timeout)
    sections, pdf, cover, pages, notes = next(made)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return Book(tuple(tuple(map(Puzzle._of, section)) for section in sections), pdf, cover, pages)
