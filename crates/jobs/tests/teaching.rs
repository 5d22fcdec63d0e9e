//! Hints in a player's words, lessons, the first puzzle, and the puzzles of the day.

use triline_core::puzzle::{Beat, Game, Level, Puzzle, Symbols, Technique};
use triline_io::puzzle::id_of;
use triline_jobs::puzzle::{Daily, Order, Press, PressError, lesson, score, tips};
use triline_solver::Options;
use triline_solver::puzzle::Solver;

/// Three lines on a small phone.
const MOST_LETTERS: usize = 140;

#[test]
fn every_hint_ends_in_the_right_answer_and_names_no_cell() {
    let mut solver = Solver::default();
    for &technique in Technique::ALL {
        let made = Press::new(Options::default()).make_one(&Order::to_practise(technique)).unwrap();
        let (solution, mut game, mut is_met) = (made.solution.unwrap(), Game::new(made.puzzle.clone()), false);
        while !game.is_won() {
            let tip = tips(&mut solver, &made.puzzle, game.position(), 1).unwrap().remove(0);
            is_met |= matches!(&tip.hint, triline_core::puzzle::Hint::Step(step) if step.technique() == technique);
            for &symbols in Symbols::ALL {
                for Beat { text, .. } in tip.beats(&made.puzzle, game.position(), symbols) {
                    let names_a_place = text.as_bytes().windows(2).any(|two| two[0] == b'r' && two[1].is_ascii_digit());
                    assert!(
                        !names_a_place && !text.contains(['(', '-']) && text.chars().count() <= MOST_LETTERS,
                        "{text}"
                    );
                }
            }
            let beats = tip.beats(&made.puzzle, game.position(), Symbols::Colours);
            let (last, before) = beats.split_last().unwrap();
            assert!(before[0].framed.is_empty() && before.iter().all(|beat| beat.answer.is_none()));
            assert!(beats.iter().flat_map(|beat| &beat.pencilled).all(|&(at, _)| game.position()[at].is_none()));
            for &at in &last.framed {
                assert_eq!(last.answer, solution[at]);
                game.set(at, last.answer).unwrap();
            }
        }
        assert!(is_met, "{technique}");
    }
}

#[test]
fn a_supposition_is_followed_to_a_broken_rule() {
    for technique in [Technique::LastCell, Technique::Duplicate, Technique::WhatIf] {
        let beats = lesson(technique, &Options::default()).unwrap().beats(Symbols::Colours);
        assert!(beats.iter().any(|beat| !beat.broken.is_empty() && !beat.pencilled.is_empty()), "{beats:?}");
    }
}

#[test]
fn the_first_puzzle_leads_to_its_only_solution() {
    let (puzzle, mut solver) = (Puzzle::primer(), Solver::default());
    assert_eq!(solver.check(&puzzle), Ok(triline_core::puzzle::Verdict::Unique));
    let (solution, mut game) = (solver.solve(&puzzle).unwrap().unwrap(), Game::new(puzzle));
    for _ in 0..4 {
        assert!(!game.is_won());
        Beat::of_primer(game.position()).framed.into_iter().for_each(|at| game.set(at, solution[at]).unwrap());
    }
    assert!(game.is_won());
}

#[test]
fn tango_grows_harder_from_each_monday() {
    let mut solver = Solver::default();
    // One week has a new year in it, and one a leap day.
    for week in [
        [20261228, 20261229, 20261230, 20261231, 20270101, 20270102, 20270103],
        [20280228, 20280229, 20280301, 20280302, 20280303, 20280304, 20280305],
    ] {
        let scores = week.map(|date| {
            let made = Daily::Tango.make(date, Options::default()).unwrap();
            score(&mut solver, &made.puzzle).unwrap().score.unwrap()
        });
        assert!(scores.is_sorted_by(|one, next| one < next), "{scores:?}");
    }
}

#[test]
fn a_date_keeps_its_puzzles() {
    let id = |kind: Daily, date| id_of(&kind.make(date, Options::default()).unwrap().puzzle);
    assert_eq!(
        [
            id(Daily::Classic, 20261228),
            id(Daily::Tango, 20261228),
            id(Daily::Tango, 20261231),
            id(Daily::Tango, 20270103)
        ],
        [
            "tri1-8x8-tiiyanwadkgddeafc4kq",
            "tri1-6x6-yi6cyas3aaaaadagaaaad5ynb4",
            "tri1-6x6-yibqybsaagqaaaabbaiakddn3m",
            "tri1-6x6-myaraabayabrgmaaijpvs"
        ]
    );
}

#[test]
fn a_level_that_a_size_lacks_is_said_plainly() {
    let Err(PressError::Short(short)) = Press::new(Options::default()).make_one(&Order::new(4, 4, Level::Hard)) else {
        panic!("a hard 4 × 4 was made");
    };
    assert!(short[0].in_plain_words().starts_with("There seem to be no such hard puzzles of 4 × 4."));
}
