import copy
import itertools
import math
import pickle
import subprocess
import sys
from xml.etree import ElementTree

import numpy
import pytest

import triline
from triline import Grid, Puzzle, no3

TANGO = Puzzle(["W--", "--B"], signs=[((0, 0), "=", (0, 1))], unique_lines=True, title="<b> & 'co'", odd=True)


def values():
    puzzle = Puzzle(["W---", "----", "----", "----"])
    board = no3.Board(4, [(0, 1), (3, 2)], "any")
    results = [puzzle.solve(), puzzle.hint(), puzzle.mark("x"), puzzle.explain(), TANGO.signs[0], board.check()]
    results += [Puzzle(["BB", "-B"]).explain(), Puzzle(["B-", "--"]).walkthrough()]
    return [puzzle, TANGO, board, no3.solve(2), *results]


@pytest.mark.parametrize("value", values(), ids=lambda value: type(value).__name__)
def test_a_value_survives_pickle_copy_and_its_repr(value):
    for twin in pickle.loads(pickle.dumps(value)), copy.deepcopy(value), eval(repr(value), vars(triline) | vars(no3)):
        assert (twin, hash(twin), repr(twin)) == (value, hash(value), repr(value))
    assert value != object()


def test_pickles_of_version_1_still_open(root):
    assert pickle.loads((root / "fixtures/formats/python-v1.pickle").read_bytes())[:4] == values()[:4]


def test_a_setter_gets_repairs_additions_and_a_finished_draft():
    broken = Puzzle(["B-", "--"], signs=[((0, 0), "=", (0, 1))]).explain()
    assert broken.repairs == ((triline.Sign((0, 0), "=", (0, 1)), "unique"),)
    draft = Puzzle(["WBWB", "BWBW", "WB--", "B---"])
    report = draft.explain()
    assert (report.undetermined, report.settled.rows[3]) == (((2, 2), (2, 3), (3, 2), (3, 3)), "BW--")
    assert report.singles[0] == (((2, 2), "white"), 4, "easy")
    finished = next(triline.generate(draft=draft, seed=1))
    assert (finished.check(), finished.clues.rows[:2]) == ("unique", draft.clues.rows[:2])
    assert sum(steps for _, steps in finished.walkthrough().techniques) == len(list(finished.hints()))


def test_equality_heeds_rules_but_not_titles_or_the_order_of_pieces():
    assert Puzzle(["W-", "--"], title="one") == Puzzle(["W-", "--"]) != Puzzle(["W-", "--"], unique_lines=True)
    assert no3.Board(3, [(0, 0), (1, 2)]) == no3.Board(3, [(1, 2), (0, 0)]) != no3.Board(3, [(0, 0), (2, 1)])
    assert Puzzle.parse(str(TANGO)) == TANGO


@pytest.mark.parametrize(
    "rows",
    [
        ["W-", "-B"],
        ["0.", ".1"],
        ["O _", "_ X"],
        [["w", "-"], ["", "B"]],
        [[0, None], [-1, 1]],
        [[False, math.nan], [None, True]],
        numpy.array([[0, -1], [-1, 1]], dtype=numpy.int8),
        numpy.array([[0, numpy.nan], [numpy.nan, 1]]),
        numpy.array([["W", "-"], ["-", "B"]]),
        Grid(["W-", "-B"]),
    ],
)
def test_rows_come_in_many_forms(rows):
    assert Puzzle(rows).clues.rows == ("W-", "-B")


def test_arrays_go_by_row_and_column():
    assert numpy.asarray(TANGO).tolist() == TANGO.to_numpy().tolist() == [[0, -1, -1], [-1, -1, 1]]
    assert (TANGO.shape, TANGO.clues[1, 2], TANGO.to_numpy().dtype) == ((2, 3), "B", numpy.int8)
    assert numpy.array(no3.Board(2, [(1, 0)])).tolist() == [[0, 1], [0, 0]]


def test_numpy_is_not_needed():
    script = "import sys; sys.modules['numpy'] = None; import triline; print(triline.Puzzle(['W-', '--']).solve())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "WB\nBW\n"


def test_a_picture_keeps_a_title_as_text(sample):
    assert TANGO.title in ElementTree.fromstring(TANGO._repr_svg_()).itertext()
    for value in sample.solve(), no3.solve(5), no3.Board(3, [(0, 0), (0, 1), (0, 2), (7, 7)]):
        assert ElementTree.fromstring(value._repr_svg_()).tag.endswith("svg")


def test_a_count_outgrows_64_bits():
    # Each row of two cells is WB or BW, so the count is that of the valid columns.
    ways = {(1, 0, 1): 1, (0, 1, 1): 1}
    for _ in range(119):
        following = {}
        for ((blues, last, run), count), colour in itertools.product(ways.items(), (0, 1)):
            state = (blues + (colour == 0), colour, run + 1 if colour == last else 1)
            if state[2] < 3:
                following[state] = following.get(state, 0) + count
        ways = following
    expected = sum(count for (blues, _, _), count in ways.items() if blues == 60)
    assert Puzzle(["--"] * 120).count() == expected > 2**64


@pytest.mark.parametrize(
    "answer, kind",
    [
        ("BWWBBW\nWWBWBB\nBBWBWW\nWBBWWB\nBWBWBW\nWBWBWB\n", None),
        ("Here it is:\n\n1 0 0 1 1 0\n0 0 1 0 1 1\n1 1 0 1 0 0\n0 1 1 0 0 1\n1 0 1 0 1 0\n0 1 0 1 0 1", None),
        ("WWWBBW\nWWBWBB\nBBWBWW\nWBBWWB\nBWBWBW\nWBWBWB\n", "three"),
        ("BWWBBW\nWWBWBB\nBBWBWW\nWBBWWB\nBWBWBW\nWBWBWB\n\nNo solution.\n", "unreadable"),
        ("", "missing"),
        ("\ud800", "unreadable"),
        (None, "solvable"),
        ([[0, 1], [1, 0]], "shape"),
        ([[0, 7], [1, 0]], "unreadable"),
        (42, "unreadable"),
    ],
)
def test_any_answer_gets_a_mark(sample, answer, kind):
    mark = sample.mark(answer)
    assert (mark.kind, bool(mark)) == (kind, kind is None)


def test_a_strict_mark_wants_the_exact_bytes(sample):
    assert sample.mark(f"{sample.solve()}\n", strict=True)
    assert sample.mark(str(sample.solve()).lower(), strict=True).kind == "format"


def test_a_mistake_comes_before_any_step(sample):
    hint = sample.hint(["W-----"] + ["------"] * 5)
    assert (hint.status, hint.cells) == ("mistake", ((0, 0),))


@pytest.mark.parametrize(
    "call, words",
    [
        (lambda: Puzzle.parse("4\nW---\n--Q-\n----\n----"), "line 3, column 3"),
        (lambda: Puzzle.parse("3\nW--\n---\n---"), "odd=True"),
        (lambda: Puzzle.parse("0120\n2222\n2102\n2222"), "marks="),
        (lambda: Puzzle.parse("6x6:cBHAcCjBad\n6x6:cBHAcCjBad"), "2 puzzles"),
        (lambda: Puzzle.parse(""), "no puzzle"),
        (lambda: Puzzle.parse("W-\n--", format="sudoku"), "format: `sudoku` is not one of"),
        (lambda: Puzzle([[0, 1], [2, 0]]), "rows[1][0] is 2"),
        (lambda: Puzzle([[0, 1], [0]]), "rows[1] has 1 cells"),
        (lambda: Puzzle([0, 1]), "rows[0] is 0"),
        (lambda: Puzzle(numpy.zeros((2, 2, 2))), "rows[0][0]"),
        (lambda: Puzzle([]), "2 to 256"),
        (lambda: Puzzle(["---"] * 3), "odd=True"),
        (lambda: Puzzle(["--"] * 2, signs=[((0, 0), "=", (1, 1))]), "not neighbours"),
        (lambda: Puzzle(["--"] * 2, signs=[((0, 0), "<", (0, 1))]), "signs[0]"),
        (lambda: Puzzle(["--"] * 2, signs=[((0, 2**64 - 1), "=", (0, 2**64 - 2))]), "outside"),
        (lambda: Puzzle(["--"] * 2).check(timeout=-1), "timeout"),
        (lambda: TANGO.to_text("takuzu"), "cannot hold"),
        (lambda: triline.generate(1000), "2 to 256"),
        (lambda: triline.generate(-6), "size must be"),
        (lambda: triline.generate(6, "fiendish"), "level: `fiendish` is not one of"),
        (lambda: list(triline.generate(4, "hard")), "no new puzzle"),
        (lambda: triline.check_all([], threads=0), "threads"),
        (lambda: no3.solve(0), "1 to 4096"),
        (lambda: no3.solve(4, start=[(0, 0), (0, 1), (0, 2)]), "illegal"),
        (lambda: no3.count(33), "sizes 1 to 32"),
        (lambda: no3.Board(4, [(0, -1)]), "points[0]"),
        (lambda: no3.Board(4, lines="rooks"), "lines: `rooks`"),
    ],
)
def test_bad_input_names_its_place_and_cause_in_pythons_terms(call, words):
    with pytest.raises(ValueError) as raised:
        call()
    assert words in str(raised.value)
    assert " --" not in str(raised.value)
