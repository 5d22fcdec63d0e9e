//! The plain rules, against hand-worked cases and first principles.

use triline_core::no3::{Board, Class, Fault, Judgement, Lines, Square};
use triline_core::puzzle::{Colour, Deduction, Grid, Line, Puzzle, Reason, Relation, Sign, Symbols, Violation};
use triline_core::trace::{Action, Stats, Step, Trace};
use triline_core::wording::Worded;
use triline_core::{Error, Pos};

fn violations(rows: &str, unique_lines: bool) -> Vec<Violation> {
    let puzzle = Puzzle::new(rows.parse().unwrap()).with_unique_lines(unique_lines);
    puzzle.violations(puzzle.clues())
}

#[test]
fn each_puzzle_rule_is_named() {
    let three = [0, 1, 2].map(|col| Pos::new(0, col));
    assert_eq!(violations("BBB--- ------", false), [Violation::Three(three, Colour::Blue)]);
    assert_eq!(violations("W- W- -- W-", false), [Violation::TooMany(Line::Column(0), Colour::White)]);
    assert_eq!(violations("WB -- WB --", true), [Violation::Duplicate(Line::Row(0), Line::Row(2))]);
    assert_eq!(violations("WB -- WB --", false), []);
    assert_eq!(violations("WBW BWB", false), []);
}

#[test]
fn ninety_of_all_four_by_four_grids_are_solutions() {
    let empty = Puzzle::new(Grid::empty(4, 4).unwrap());
    let grid = |bits: usize| Grid::from_cells(4, 4, (0..16).map(|i| Some(Colour::BOTH[bits >> i & 1])).collect());
    let solutions: Vec<_> = (0..1 << 16).map(|bits| grid(bits).unwrap()).filter(|g| empty.is_solved_by(g)).collect();
    assert_eq!(solutions.len(), 90);
    let unique = empty.with_unique_lines(true);
    assert_eq!(solutions.iter().filter(|grid| unique.is_solved_by(grid)).count(), 72);
}

#[test]
fn signs_are_checked() {
    let (a, b) = (Pos::new(0, 0), Pos::new(0, 1));
    let [same, different] = [Relation::Same, Relation::Different].map(|relation| Sign::new(b, relation, a).unwrap());
    let puzzle = Puzzle::new("WB --".parse().unwrap());
    assert_eq!(puzzle.clone().with_signs([same, different]), Err(Error::TwoSigns(a, b)));
    assert!(Sign::new(a, Relation::Same, Pos::new(1, 1)).is_err());
    let puzzle = puzzle.with_signs([same]).unwrap();
    assert_eq!(puzzle.violations(puzzle.clues()), [Violation::Sign(same)]);
}

#[test]
fn a_knights_line_blocks_only_at_any_slope() {
    let pieces = [Pos::new(0, 0), Pos::new(2, 4)];
    for (lines, middle) in [(Lines::Any, Square::Blocked), (Lines::Queens, Square::Open)] {
        assert_eq!(Board::with_pieces(5, lines, &pieces).unwrap().square(Pos::new(1, 2)), Some(middle));
        assert_eq!(lines.three_in_line(&[pieces[0], pieces[1], Pos::new(1, 2)]).is_some(), lines == Lines::Any);
    }
}

#[test]
fn a_long_trace_is_thinned_and_keeps_both_ends() {
    let mut trace = Trace::new(1, [None], 10);
    for step in 0..1001 {
        let (action, value) = if step % 2 == 0 { (Action::Guess, Some(step)) } else { (Action::Undo, None) };
        trace.record(Step::new(action, &[Pos::new(0, 0)], value, 0, Stats::default()));
        assert!(trace.frames().count() <= 10);
    }
    assert_eq!(trace.frames().next().unwrap().action, Action::Start);
    assert_eq!(trace.frames().last().unwrap().position, [Some((1000, Action::Guess))]);
}

#[test]
fn a_step_is_told_in_the_players_words() {
    let step = Deduction::new(vec![Pos::new(0, 0)], Colour::White, Reason::FullCount(Line::Row(0)), Vec::new());
    assert_eq!(step.to_string(), "r1c1 is white: row 1 already has all its blue cells.");
    assert_eq!(step.in_words(Symbols::Suns), "r1c1 is a sun: row 1 already has all its moons.");
    assert_eq!(step.in_words(Symbols::Digits), "r1c1 is 0: row 1 already has all its 1s.");
}

#[test]
fn the_full_boards_of_size_four_fall_into_the_known_classes() {
    let mut classes = std::collections::BTreeMap::new();
    for set in (0..1_u32 << 16).filter(|set| set.count_ones() == 8) {
        let pieces: Vec<Pos> = (0..16).filter(|bit| set >> bit & 1 == 1).map(|bit| Pos::from_index(bit, 4)).collect();
        if Lines::Any.three_in_line(&pieces).is_none() {
            *classes.entry(Class::of(4, &pieces).name()).or_insert(0) += 1;
        }
    }
    assert_eq!(Vec::from_iter(classes), [("dia2", 2), ("full", 1), ("ort1", 4), ("rot2", 4)]);
    let class = |pieces: &[(usize, usize)]| Class::of(4, &Vec::from_iter(pieces.iter().map(|&(r, c)| Pos::new(r, c))));
    assert_eq!(class(&[(0, 1), (1, 3), (3, 2), (2, 0)]), Class::QuarterTurn);
    assert_eq!(class(&[(0, 1), (0, 2), (3, 1), (3, 2)]), Class::BothMirrors);
    assert_eq!((class(&[(0, 3)]), class(&[(0, 1)])), (Class::OneDiagonal, Class::Identity));
}

#[test]
fn a_judgement_names_the_first_fault_and_keeps_every_piece() {
    let diagonal = [0, 1, 2].map(|index| Pos::new(index, index));
    let judge = |pieces: &[Pos]| Judgement::new(Board::new(3, Lines::Queens).unwrap(), pieces);
    let judged = judge(&[&diagonal[..], &[Pos::new(0, 1)]].concat());
    assert_eq!((judged.fault(), judged.pieces().len()), (Some(Fault::InLine(diagonal)), 4));
    assert_eq!(judge(&[diagonal[0]; 2]).to_string(), "illegal: A 0 is taken twice");
    assert_eq!(judge(&[Pos::new(3, 0)]).to_string(), "illegal: A 3 is off the board of size 3");
    assert_eq!(judge(&diagonal[..1]).to_string(), "legal, not finished: 1 piece on 3 x 3, and B 0 is open");
}
