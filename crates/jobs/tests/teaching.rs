//! Hints in a player's words, lessons, the first puzzle, and the puzzles of the day.

use triline_core::puzzle::{Game, Level, Puzzle, Symbols, Technique};
use triline_core::wording::ExplanationStep;
use triline_io::puzzle::id_of;
use triline_jobs::puzzle::{Batch, BatchError, Daily, HintDetails, lesson, score};
use triline_solver::Options;
use triline_solver::puzzle::Solver;
use triline_solver::puzzle::{Generator, Recipe};

/// Three lines on a small phone.
const MAX_LETTERS: usize = 140;

#[test]
fn every_hint_ends_in_the_right_answer_and_names_no_cell() {
    let mut solver = Solver::default();
    for &technique in Technique::ALL {
        let made = Generator::new(Options::default()).one(&Recipe::to_practise(technique)).unwrap();
        let (solution, mut game, mut is_met) = (made.solution.unwrap(), Game::new(made.puzzle.clone()), false);
        while !game.is_won() {
            let details =
                HintDetails::of(solver.hint(&made.puzzle, game.position()).unwrap(), &made.puzzle, game.position());
            is_met |= matches!(&details.hint, triline_core::puzzle::Hint::Step(step) if step.technique() == technique);
            for &symbols in Symbols::ALL {
                for ExplanationStep { text, .. } in details.explanation(&made.puzzle, game.position(), symbols) {
                    let names_a_place = text.as_bytes().windows(2).any(|two| two[0] == b'r' && two[1].is_ascii_digit());
                    assert!(!names_a_place, "{text}");
                    assert!(!text.contains(['(', '-']), "{text}");
                    assert!(text.chars().count() <= MAX_LETTERS, "{text}");
                }
            }
            let explanation = details.explanation(&made.puzzle, game.position(), Symbols::Colours);
            let (last, before) = explanation.split_last().unwrap();
            assert!(before[0].framed.is_empty());
            assert!(before.iter().all(|explanation_step| explanation_step.answer.is_none()));
            assert!(
                explanation
                    .iter()
                    .flat_map(|explanation_step| &explanation_step.pencilled)
                    .all(|&(at, _)| game.position()[at].is_none())
            );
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
        let explanation = lesson(technique, &Options::default()).unwrap().explanation(Symbols::Colours);
        assert!(
            explanation
                .iter()
                .any(|explanation_step| !explanation_step.broken.is_empty() && !explanation_step.pencilled.is_empty()),
            "{explanation:?}"
        );
    }
}

#[test]
fn the_first_puzzle_leads_to_its_only_solution() {
    let (puzzle, mut solver) = (Puzzle::primer(), Solver::default());
    assert_eq!(solver.check(&puzzle), Ok(triline_core::puzzle::Verdict::Unique));
    let (solution, mut game) = (solver.solve(&puzzle).unwrap().unwrap(), Game::new(puzzle));
    for _ in 0..4 {
        assert!(!game.is_won());
        ExplanationStep::of_primer(game.position())
            .framed
            .into_iter()
            .for_each(|at| game.set(at, solution[at]).unwrap());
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
            let made = Daily::Tango.generate(date, Options::default()).unwrap();
            score(&mut solver, &made.puzzle).unwrap().score.unwrap()
        });
        assert!(scores.is_sorted_by(|one, next| one < next), "{scores:?}");
    }
}

#[test]
fn a_date_keeps_its_puzzles() {
    let id = |kind: Daily, date| id_of(&kind.generate(date, Options::default()).unwrap().puzzle);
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
    let Err(BatchError::Incomplete(short)) =
        Batch::new(Recipe::new(4, 4, Level::Hard)).first(&mut Generator::default())
    else {
        panic!("a hard 4 × 4 was made");
    };
    assert!(
        triline_jobs::puzzle::no_puzzle_message(&short[0].recipe, &short[0].cause)
            .starts_with("There seem to be no such hard puzzles of 4 × 4.")
    );
}
