//! Both games as plain state, shards, and arguments that once made a call panic.

use triline_core::no3::{self, Board, CountJob, Fault, Lines, PartialCount};
use triline_core::puzzle::{Colour, Game, Line, Puzzle, Relation, Sign, Verdict};
use triline_core::shard::{MergeError, merge};
use triline_core::trace::{Action, Stats, Step, Trace};
use triline_core::{Error, Pos};

#[test]
fn a_clue_and_a_cell_off_the_grid_cannot_be_played() {
    let mut game = Game::new(Puzzle::new("B- --".parse().unwrap()));
    let given = Pos::new(0, 0);
    assert_eq!(
        (game.cycle(given), game.cycle(Pos::new(2, 0))),
        (Err(Error::Given(given)), Err(Error::Outside(Pos::new(2, 0))))
    );
}

#[test]
fn a_broken_rule_names_its_cells() {
    let mut game = Game::new(Puzzle::new("B- --".parse().unwrap()));
    let (given, beside) = (Pos::new(0, 0), Pos::new(0, 1));
    game.set(beside, Some(Colour::Blue)).unwrap();
    assert_eq!((Vec::from_iter(game.broken_cells()), game.count(Line::Row(0), Colour::Blue)), (vec![given, beside], 2));
}

#[test]
fn undo_brings_back_a_pencil_mark() {
    let mut game = Game::new(Puzzle::new("B- --".parse().unwrap()));
    let beside = Pos::new(0, 1);
    game.cycle_pencil(beside).unwrap();
    game.set(beside, Some(Colour::Blue)).unwrap();
    assert_eq!(
        (game.undo(), game.pencil()[beside], game.position()[beside]),
        (Some(beside), Some(Colour::White), None)
    );
    assert_eq!((game.redo(), game.redo()), (Some(beside), None));
}

#[test]
fn a_full_grid_that_keeps_the_rules_wins() {
    let mut game = Game::new(Puzzle::new("B- --".parse().unwrap()));
    for at in [Pos::new(0, 1), Pos::new(1, 0), Pos::new(1, 1), Pos::new(1, 1)] {
        assert!(!game.is_won());
        game.cycle(at).unwrap();
    }
    assert!(game.is_won());
}

#[test]
fn a_pencil_leaves_a_filled_cell_alone() {
    let mut game = Game::new(Puzzle::new("B- --".parse().unwrap()));
    game.cycle(Pos::new(0, 1)).unwrap();
    let before = game.clone();
    assert_eq!((game.cycle_pencil(Pos::new(0, 1)), game), (Ok(()), before));
}

#[test]
fn lifting_a_piece_is_a_move_that_can_be_taken_back() {
    let mut game = no3::Game::new(Board::new(3, Lines::Queens).unwrap());
    let row = [0, 1, 2].map(|col| Pos::new(0, col));
    row[..2].iter().for_each(|&at| game.place(at).unwrap());
    assert_eq!((game.lift(row[2]), game.lift(row[0]), game.place(row[2])), (false, true, Ok(())));
    assert_eq!((game.undo(), game.undo()), (Some(row[2]), Some(row[0])));
    assert_eq!(game.board().pieces(), [row[1], row[0]]);
}

#[test]
fn a_piece_that_is_taken_back_opens_its_lines() {
    let mut game = no3::Game::new(Board::new(3, Lines::Queens).unwrap());
    let row = [0, 1, 2].map(|col| Pos::new(0, col));
    assert_eq!(row.map(|at| game.place(at)), [Ok(()), Ok(()), Err(Fault::InLine(row))]);
    assert_eq!((game.undo(), game.redo(), game.undo()), (Some(row[1]), Some(row[1]), Some(row[1])));
    assert_eq!((game.place(row[2]), game.redo()), (Ok(()), None));
}

#[test]
fn only_all_the_parts_of_one_count_are_added() {
    let part = |size, part| {
        let mut partial_count = PartialCount::new(CountJob::new(size, Lines::Any, false).shard(part, 2).unwrap(), 7, 0);
        partial_count.weight = 5;
        partial_count
    };
    assert_eq!(merge(&[part(8, 2), part(8, 1)]), Ok(10));
    assert_eq!(merge(&[part(8, 1), part(9, 2)]), Err(MergeError::OtherCount(1)));
    assert_eq!(merge(&[part(8, 1), part(8, 1)]), Err(MergeError::Repeated(0, 1)));
    assert_eq!(merge(&[part(8, 1)]).unwrap_err().to_string(), "missing parts: 2/2");
}

#[test]
fn odd_arguments_get_an_answer() {
    let far = Pos::new(usize::MAX, usize::MAX);
    let sign = Sign::new(Pos::new(3, 2), Relation::Same, Pos::new(3, 3)).unwrap();
    let puzzle = Puzzle::new("---- ---- ---- ----".parse().unwrap()).with_signs([sign]).unwrap();
    assert_eq!(puzzle.violations(&"WB BW".parse().unwrap()), []);
    assert_eq!(puzzle.with_clues("WB BW".parse().unwrap()).signs(), []);
    assert_eq!(Lines::Any.three_in_line(&[Pos::new(0, 0), far, Pos::new(0, usize::MAX)]), None);
    let mut trace = Trace::new(0, [None], 0);
    trace.record(Step::new(Action::Guess, &[far], Some(1), 0, Stats::default()));
    assert_eq!(trace.latest().position, [None]);
    assert_eq!(Verdict::Multiple.to_string().parse(), Ok(Verdict::Multiple));
}
