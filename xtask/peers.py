"""Runs general solvers on Triline's two problems for `cargo xtask bench`, and prints a JSON line for each answer.

The clock runs only inside a solver's own search, on one thread. Building the model is free, which favours the peer.
"""

import argparse
import json
import math
import random
import re
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations, product
from pathlib import Path
from typing import Any

Literals = list[int]


@dataclass
class Sum:
    """A variable may stand in it more than once."""

    terms: Literals
    least: int
    most: int


@dataclass
class Model:
    """Clauses and bounded sums over variables from 1, in the order that a solver is given them."""

    variables: int
    rules: list[Literals | Sum] = field(default_factory=list)

    def fresh(self) -> int:
        self.variables += 1
        return self.variables


class SatPeer:
    """MiniCard, which has sums of its own, or CaDiCaL, which gets them as totalizers."""

    def __init__(self, name: str, model: Model) -> None:
        from pysat.card import CardEnc, EncType
        from pysat.solvers import Solver

        self.solver: Any = Solver(name="minicard" if name == "minicard" else "cadical195")
        self.seconds = 0.0
        for rule in model.rules:
            if not isinstance(rule, Sum):
                self.solver.add_clause(rule)
                continue
            terms, least, most = self.without_repeats(model, rule.terms), rule.least, rule.most
            if name == "minicard":
                self.solver.add_atmost(terms, most)
                if least > 0:
                    self.solver.add_atmost([-term for term in terms], len(terms) - least)
            else:
                for encode, bound in (CardEnc.atleast, least), (CardEnc.atmost, most):
                    encoded = encode(terms, bound, top_id=model.variables, encoding=EncType.totalizer)
                    model.variables = max(model.variables, encoded.nv)
                    self.solver.append_formula(encoded.clauses)

    def without_repeats(self, model: Model, terms: Literals) -> Literals:
        result = list(dict.fromkeys(terms))
        for term in (Counter(terms) - Counter(result)).elements():
            result.append(model.fresh())
            self.solver.append_formula([[term, -result[-1]], [-term, result[-1]]])
        return result

    def solve(self, cap: float) -> Literals | None:
        """A solution, an empty list if there is none, or None at the cap."""
        while self.seconds < cap:
            self.solver.conf_budget(20_000)
            started = time.perf_counter()
            outcome = self.solver.solve_limited()
            self.seconds += time.perf_counter() - started
            if outcome is not None:
                return list(self.solver.get_model()) if outcome else []
        return None

    def require(self, clause: Literals) -> None:
        self.solver.add_clause(clause)


class CpSatPeer:
    def __init__(self, model: Model, uses_lp: bool) -> None:
        from ortools.sat.python import cp_model

        self.api: Any = cp_model
        self.model: Any = cp_model.CpModel()
        self.booleans: list[Any] = [self.model.new_bool_var("") for _ in range(model.variables)]
        self.uses_lp = uses_lp
        self.seconds = 0.0
        for rule in model.rules:
            if isinstance(rule, Sum):
                self.model.add_linear_constraint(sum(self.booleans[term - 1] for term in rule.terms), rule.least, rule.most)
            else:
                self.require(rule)

    def solve(self, cap: float) -> Literals | None:
        solver = self.api.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.linearization_level = int(self.uses_lp)
        solver.parameters.max_time_in_seconds = max(cap - self.seconds, 1e-3)
        outcome = solver.solve(self.model)
        self.seconds += solver.wall_time
        if outcome in (self.api.UNKNOWN, self.api.INFEASIBLE):
            return None if outcome == self.api.UNKNOWN else []
        return [number if solver.value(boolean) else -number for number, boolean in enumerate(self.booleans, 1)]

    def require(self, clause: Literals) -> None:
        self.model.add_bool_or([self.booleans[term - 1] if term > 0 else ~self.booleans[-term - 1] for term in clause])


def puzzle_model(rows: list[str], signs: list[str], unique_lines: bool) -> Model:
    width, height = len(rows[0]), len(rows)
    model = Model(width * height)
    across = [list(range(row * width + 1, (row + 1) * width + 1)) for row in range(height)]
    down = [list(range(col + 1, width * height + 1, width)) for col in range(width)]
    for line in across + down:
        for start, sign in product(range(len(line) - 2), (1, -1)):
            model.rules.append([sign * cell for cell in line[start : start + 3]])
        model.rules.append(Sum(line, len(line) // 2, (len(line) + 1) // 2))
    for first, second in [*combinations(across, 2), *combinations(down, 2)] if unique_lines else []:
        witnesses = [model.fresh() for _ in first]
        for (witness, a, b), sign in product(zip(witnesses, first, second), (1, -1)):
            model.rules.append([-witness, sign * a, sign * b])
        model.rules.append(witnesses)
    for written in signs:
        row, col, other_row, other_col = (int(number) - 1 for number in re.findall(r"\d+", written))
        one, other = across[row][col], across[other_row][other_col] * (1 if "=" in written else -1)
        model.rules += [[one, -other], [-one, other]]
    colours = {"B": 1, "W": -1}
    model.rules += [[colours[mark] * cell] for cell, mark in enumerate("".join(rows), 1) if mark in colours]
    return model


def board_lines(size: int) -> Iterator[list[tuple[int, int]]]:
    """Every line of any slope with three squares or more."""
    steps = range(-(size // 2), size // 2 + 1)
    for (down, across), (row, col) in product(product(steps, steps), product(range(size), repeat=2)):
        is_start = not (0 <= row - down < size and 0 <= col - across < size)
        if is_start and (down, across) > (0, 0) and math.gcd(down, across) == 1:
            ray = ((row + step * down, col + step * across) for step in range(size))
            line = [square for square in ray if 0 <= min(square) and max(square) < size]
            if len(line) >= 3:
                yield line


def no3_model(size: int, quarter_turn: bool, seed: int) -> Model:
    """At most two on every line, and two in each row and column. The seed shuffles the variables."""
    side = size // 2 if quarter_turn else size
    numbers = random.Random(seed).sample(range(1, side * side + 1), side * side)

    def variable(row: int, col: int) -> int:
        return numbers[row * side + col] if max(row, col) < side else variable(col, size - 1 - row)

    sums = {
        (tuple(sorted(variable(*square) for square in line)), 2 * (line[0][0] == line[1][0] or line[0][1] == line[1][1]))
        for line in board_lines(size)
    }
    return Model(side * side, [Sum(list(terms), least, 2) for terms, least in sorted(sums, key=lambda rule: rule[::-1])])


def check_puzzles(args: argparse.Namespace) -> Iterator[tuple[str, float]]:
    for block in args.file.read_text().strip().split("\n\n"):
        rows, signs = ([line for line in block.splitlines()[1:] if ("r" in line) == is_sign] for is_sign in (False, True))
        model, cells = puzzle_model(rows, signs, args.unique_lines), len(rows) * len(rows[0])
        peer = CpSatPeer(model, uses_lp=True) if args.peer == "cpsat" else SatPeer(args.peer, model)
        found, solution = 0, peer.solve(args.cap)
        if args.first:
            yield "unknown" if solution is None else "solved" if solution else "none", peer.seconds
            continue
        if solution:
            peer.require([-literal for literal in solution[:cells]])
            found, solution = 1, peer.solve(args.cap)
        yield "unknown" if solution is None else ["none", "unique", "multiple"][found + bool(solution)], peer.seconds


def find_board(args: argparse.Namespace) -> Iterator[tuple[str, float]]:
    model = no3_model(args.size, args.symmetry == "quarter-turn", args.seed)
    peer = CpSatPeer(model, uses_lp=False) if args.peer == "cpsat" else SatPeer(args.peer, model)
    yield "found" if peer.solve(args.cap) else "unknown", peer.seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    problems = parser.add_subparsers(required=True)
    puzzles, no3 = problems.add_parser("puzzles"), problems.add_parser("no3")
    for problem, run in (puzzles, check_puzzles), (no3, find_board):
        problem.set_defaults(run=run)
        problem.add_argument("peer", choices=["minicard", "cadical", "cpsat"])
        problem.add_argument("--cap", type=float, required=True)
    puzzles.add_argument("file", type=Path)
    puzzles.add_argument("--unique-lines", action="store_true")
    puzzles.add_argument("--first", action="store_true", help="stop at the first solution")
    no3.add_argument("size", type=int)
    no3.add_argument("symmetry", choices=["none", "quarter-turn"])
    no3.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    for verdict, seconds in args.run(args):
        print(json.dumps({"verdict": verdict, "seconds": seconds}))


if __name__ == "__main__":
    main()
