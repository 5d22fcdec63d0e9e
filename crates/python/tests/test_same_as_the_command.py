import json

import pytest

import triline
from triline import Puzzle, no3


def objects(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize(
    "flags, arguments",
    [
        ("--size 8 --level hard", dict(size=8, level="hard")),
        ("--size 10x6 --unique-lines", dict(size=(6, 10), unique_lines=True)),
        ("--size 7 --odd --signs --symmetry mirror", dict(size=7, odd=True, signs=True, symmetry="mirror")),
        ("--size 6 --givens 6-8 --sign-count 7", dict(size=6, givens=(6, 8), sign_count=7)),
        ("--size 6 --level easy,medium --distinct", dict(size=6, level=["easy", "medium"], distinct=True)),
        ("--size 8 --verdict none", dict(size=8, verdict="none")),
        ("--size 8 --needs last-cell --sort", dict(size=8, needs="last-cell", sort=True)),
        ("--size 8 --score 1800-2400", dict(size=8, score=(1800, 2400))),
    ],
)
def test_a_seed_gives_the_same_puzzles(command, flags, arguments):
    ids = command(f"puzzle generate --seed 5 --count 4 --to id {flags}").split()
    assert [puzzle.id for puzzle in triline.generate(count=4, seed=5, **arguments)] == ids


def test_a_mask_and_excluded_puzzles_give_the_same_puzzles(command, tmp_path):
    rows = ["#....#", ".####.", ".#..#.", ".#..#.", ".####.", "#....#"]
    old = list(triline.generate(6, "easy", 300, 1))
    (tmp_path / "mask.txt").write_text("\n".join(rows))
    (tmp_path / "old.txt").write_text("\n".join(puzzle.id for puzzle in old))
    ids = command("puzzle generate --seed 5 --count 4 --to id --mask mask.txt --exclude old.txt").split()
    for mask in ("\n".join(rows), rows, [[mark == "#" for mark in row] for row in rows]):
        new = list(triline.generate(mask=mask, count=4, seed=5, exclude=old))
        assert [puzzle.id for puzzle in new] == ids
    assert not {puzzle.solve().key() for puzzle in new} & {puzzle.solve().key() for puzzle in old}


def test_a_screenshot_is_read_from_its_bytes_or_its_path(command, tmp_path, sample):
    command("puzzle convert --symbols suns -o shot.png", sample.id)
    path = tmp_path / "shot.png"
    assert Puzzle.parse(path) == Puzzle.parse(path.read_bytes()) == sample
    shot = triline.Screenshot.read(str(path))
    assert f"{shot.hint().text} [pair]\n" == command("puzzle hint shot.png --symbols input")

    command("puzzle convert --symbols digits -o shot.png", "4\nWB--\nW-B-\n----\n----\n")
    with pytest.raises(ValueError, match="several solutions(.|\n)*W-B-"):
        triline.Screenshot.read(path)
    assert "several" in triline.Screenshot.read(path, trust=True).objection


def test_a_book_has_the_same_bytes(command, tmp_path):
    (tmp_path / "book.toml").write_text("title = 'Thin'\n[[section]]\nsize = 6\ncount = 3\n")
    command("puzzle book book.toml -o book.pdf --cover cover.pdf")
    with pytest.warns(UserWarning, match="at least 24 pages"):
        book = triline.book(tmp_path / "book.toml")
    assert (book.pdf, book.cover) == ((tmp_path / "book.pdf").read_bytes(), (tmp_path / "cover.pdf").read_bytes())
    assert [len(section) for section in book.sections] == [3]
    with pytest.raises(FileNotFoundError, match="lost.toml"):
        triline.book(tmp_path / "lost.toml")


def test_every_question_has_the_same_answer(command):
    puzzles = [
        puzzle
        for verdict in ["unique", "none", "multiple"]
        for puzzle in triline.generate(8, ["easy", "expert"], 3, 2, verdict=verdict, signs=verdict == "unique")
    ]
    ids = "\n".join(puzzle.id for puzzle in puzzles)
    assert command("puzzle check", ids).split() == [one.check() for one in puzzles] == triline.check_all(puzzles)
    assert command("puzzle grade", ids).split() == [one.grade() for one in puzzles] == triline.grade_all(puzzles)
    assert [graded["score"] for graded in objects(command("puzzle grade --json", ids))] == [
        one.score() for one in puzzles
    ]
    assert command("puzzle count", ids).split() == [str(one.count()) for one in puzzles]
    assert [one.solve() for one in puzzles] == triline.solve_all(iter(puzzles), threads=3)
    assert command("puzzle solve", ids) == "\n".join(f"{one.solve() or 'No solution.'}\n" for one in puzzles)
    for puzzle in puzzles:
        assert len(set(puzzle.solutions())) == puzzle.count()
        explained = command("puzzle check --explain", puzzle.id)
        assert all(line in explained for line in puzzle.explain().text.split("\n"))
        steps = [hint for hint in objects(command("puzzle hint --all --json", puzzle.id)) if hint["status"] != "solved"]
        assert [(hint.text, hint.technique) for hint in puzzle.hints()] == [
            (step["text"], step.get("technique")) for step in steps
        ]


def test_boards_are_the_same(command):
    [best] = objects(command("no3 solve --size 14 --lines any --seed 3 --json"))
    assert [list(point) for point in no3.solve(14, "any", seed=3).points] == best["points"]
    listed = command("no3 solve --all --size 8 --lines any --distinct --to code")
    assert "".join(board.to_text("code") for board in no3.boards(8, "any", distinct=True)) == listed
    assert no3.Board.parse_all(listed, lines="any") == list(no3.boards(8, "any", distinct=True))
    assert no3.count(6) == int(command("no3 count --size 6"))
    assert (
        len(no3.solve(8, goal="fewest").points) == len(command("no3 solve --size 8 --goal fewest --points").split()) / 2
    )


def test_every_sample_file_is_read_alike(command, root):
    files = [path for path in (root / "fixtures/inputs/same").iterdir()]
    assert len(files) > 5
    for path in files:
        assert Puzzle.parse(path.read_bytes()).id == command(f"puzzle convert {path} --to id").strip()
