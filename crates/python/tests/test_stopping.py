"""Work that would take hours. A test that passes has seen it stop."""

import itertools
import os
import signal
import threading

import pytest

import triline
from triline import Puzzle, no3


def empty(side):
    return Puzzle(["-" * side] * side)


def endless():
    """Signs make two columns equal, which a search finds out only by trying every column."""
    signs = [((row, column), "x", (row, column + 1)) for row in range(200) for column in (0, 1)]
    return Puzzle(["-" * 200] * 200, signs=signs, unique_lines=True)


def interrupt_soon():
    # A shell starts its background jobs with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer needs the GIL, so this also shows that the work has let go of it.
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()


CALLS = {
    "check": lambda **limit: endless().check(**limit),
    "solve": lambda **limit: endless().solve(**limit),
    "grade": lambda **limit: endless().grade(**limit),
    "explain": lambda **limit: endless().explain(**limit),
    "mark": lambda **limit: endless().mark(None, **limit),
    "hint": lambda **limit: endless().hint(**limit),
    "solutions": lambda **limit: next(endless().solutions(**limit)),
    "count": lambda **limit: empty(14).count(memory=8 << 30, **limit),
    "generate": lambda **limit: next(triline.generate(256, "expert", **limit)),
    "no3.count": lambda **limit: no3.count(24, "any", **limit),
    "no3.boards": lambda **limit: next(no3.boards(32, "any", **limit)),
}


@pytest.mark.parametrize("name", CALLS)
def test_a_call_stops_at_its_timeout_and_on_ctrl_c(name):
    with pytest.raises(TimeoutError):
        CALLS[name](timeout=0.05)
    with pytest.raises(KeyboardInterrupt):
        interrupt_soon()
        CALLS[name]()


def test_a_batch_keeps_the_answers_that_it_has(sample):
    assert triline.check_all([sample, endless(), sample], timeout=0.2) == ["unique", "unknown", "unique"]
    puzzles = [sample, endless(), sample]
    with pytest.raises(KeyboardInterrupt) as raised:
        interrupt_soon()
        triline.check_all(puzzles, threads=1)
    assert raised.value.partial[1:] == ["unknown", "unknown"]


def test_a_search_keeps_its_best_board():
    best = no3.solve(80, "any", timeout=0.2)
    assert (best.status, best.check().status) == ("best-found", "finished")
    with pytest.raises(KeyboardInterrupt) as raised:
        interrupt_soon()
        no3.solve(80, "any")
    assert raised.value.partial.check().status == "finished"


def test_listings_are_lazy_and_can_be_left():
    assert len(set(itertools.islice(empty(30).solutions(), 500))) == 500
    assert len(set(itertools.islice(triline.generate(10, count=None), 100))) == 100
    assert next(no3.boards(12)).check().status == "finished"
    with pytest.raises(KeyboardInterrupt):
        interrupt_soon()
        list(empty(30).solutions())


def test_an_iterator_goes_on_after_a_timeout():
    puzzles, made = triline.generate(30, "hard", 2, 1, timeout=0.001), []
    while len(made) < 2:
        try:
            made.append(next(puzzles))
        except TimeoutError:
            continue
    assert made == list(triline.generate(30, "hard", 2, 1))


def test_a_count_keeps_to_its_memory():
    with pytest.raises(MemoryError):
        empty(12).count(memory=1000)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("start", [lambda: empty(20).solutions(), lambda: triline.generate(6, count=None, seed=1)])
def test_an_iterator_goes_on_in_a_forked_child(start):
    expected, iterator = list(itertools.islice(start(), 200)), start()
    assert list(itertools.islice(iterator, 3)) == expected[:3]
    child = os.fork()
    if child == 0:
        signal.alarm(60)
        os._exit(0 if list(itertools.islice(iterator, 197)) == expected[3:] else 1)
    assert os.waitpid(child, 0)[1] == 0
    assert next(iterator) == expected[3]
