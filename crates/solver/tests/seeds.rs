//! A seed keeps its puzzle, in every release and on every target.

use std::ops::ControlFlow;

use triline_core::puzzle::Level;
use triline_solver::puzzle::{Recipe, generate};
use triline_solver::{Options, Symmetry};

#[test]
fn a_seed_gives_the_puzzles_that_it_gave_in_the_first_release() {
    let cases = [
        (6, 6, Level::Easy, "", 1),
        (8, 8, Level::Medium, "", 2),
        (10, 10, Level::Hard, "", 3),
        (12, 12, Level::Expert, "", 4),
        (6, 6, Level::Hard, "signs", 5),
        (10, 10, Level::Hard, "unique", 6),
        (14, 8, Level::Medium, "half-turn", 7),
        (7, 9, Level::Expert, "signs unique", 8),
        (20, 20, Level::Expert, "", 9),
        (40, 40, Level::Hard, "", 10),
        (70, 66, Level::Medium, "", 11),
    ];
    let mut expected = include_str!("seeds.txt").split("\n\n").map(str::trim_end);
    for (width, height, level, variants, seed) in cases {
        let (mut recipe, mut options) = (Recipe::new(width, height, level), Options::default());
        recipe.signs = variants.contains("signs");
        recipe.unique_lines = variants.contains("unique");
        recipe.symmetry = if variants.contains("half-turn") { Symmetry::HalfTurn } else { Symmetry::None };
        options.seed = seed;
        let mut made = Vec::new();
        let ended = generate(&recipe, &options, |puzzle| {
            let signs = puzzle.signs().iter().map(ToString::to_string);
            made.push(Vec::from_iter(puzzle.clues().row_strings().into_iter().chain(signs)).join("\n"));
            if made.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        assert_eq!(ended, Ok(()));
        for puzzle in made {
            assert_eq!(Some(format!("seed {seed}\n{puzzle}").as_str()), expected.next());
        }
    }
}
