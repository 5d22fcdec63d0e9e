//! Pictures that are drawn here are read back, or refused, and never taken for another puzzle.

mod painter;
mod spoiler;

use std::io::Cursor;

use image::imageops::FilterType;
use image::{ImageFormat, Rgb, RgbImage};
use painter::Manner;
use spoiler::Spoiler;
use triline_core::puzzle::{Colour, Grid, Hint, Level, Puzzle, Symbols, Verdict};
use triline_core::{Pos, Rng};
use triline_draw::{Figure, Kind, Paper, write_figures};
use triline_jobs::puzzle::{Doubt, Puzzles, Screenshot};
use triline_solver::Options;
use triline_solver::puzzle::Solver;
use triline_solver::puzzle::{Generator, Recipe};
use triline_vision::Flaw;

/// A puzzle, a position with a third of its moves made, and its solution.
fn game(side: usize, seed: u64, change: impl FnOnce(&mut Recipe)) -> (Puzzle, Grid, Grid) {
    let (mut recipe, mut options) = (Recipe::new(side, side, Level::Medium), Options::default());
    options.seed = seed;
    change(&mut recipe);
    let made = Generator::new(options).one(&recipe).unwrap();
    let (mut position, solution) = (made.puzzle.clues().clone(), made.solution.unwrap());
    solution.positions().filter(|at| (at.row + 2 * at.col) % 3 == 0).for_each(|at| position[at] = solution[at]);
    (made.puzzle, position, solution)
}

fn saved(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn read(bytes: &[u8]) -> Result<Screenshot, String> {
    Screenshot::read(bytes, false, &mut Solver::default()).map_err(|error| error.to_string())
}

fn assert_read(bytes: &[u8], puzzle: &Puzzle, position: &Grid, case: impl std::fmt::Debug) -> Screenshot {
    let shot = read(bytes).unwrap_or_else(|error| panic!("{case:?}: {error}"));
    assert_eq!((shot.cause(), &shot.sighting.puzzle, &shot.sighting.position), (None, puzzle, position), "{case:?}");
    shot
}

#[test]
fn each_manner_is_read_at_each_side_light_and_dark_and_compressed() {
    let formats = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP];
    for (number, manner) in Manner::ALL.into_iter().enumerate() {
        for (turn, side) in (number..).zip([6, 10, 14]) {
            let (puzzle, position, _) = game(side, turn as u64, |recipe| recipe.signs = manner.has_signs());
            let puzzle = if manner.marks_givens() { puzzle } else { puzzle.with_clues(position.clone()) };
            let (cell, is_dark) = ((if manner.has_signs() { 71.3 } else { 52.3 }) - 1.3 * side as f32, turn % 2 == 1);
            let screen = painter::on_a_screen(&painter::grid(manner, &puzzle, &position, cell, is_dark), is_dark);
            assert_read(&saved(&screen, formats[turn % 3]), &puzzle, &position, (manner, side));
        }
    }
}

/// A puzzle in the middle of a game. Where givens have a look of their own, one move is wrong.
fn game_with_a_mistake(manner: Manner, seed: u64) -> (Puzzle, Grid) {
    let (puzzle, mut position, solution) = game(6, seed, |recipe| recipe.signs = manner.has_signs());
    if !manner.marks_givens() {
        return (puzzle.with_clues(position.clone()), position);
    }
    let at = Rng::new(seed).pick(position.positions().filter(|&at| position[at].is_none())).unwrap();
    position[at] = solution[at].map(Colour::other);
    (puzzle, position)
}

fn with_colours_swapped(grid: &Grid) -> Grid {
    let cells = grid.cells().iter().map(|cell| cell.map(Colour::other));
    Grid::from_cells(grid.width(), grid.height(), cells.collect()).unwrap()
}

#[test]
fn a_spoiled_picture_is_read_rightly_or_refused_and_a_mildly_spoiled_one_is_read() {
    const MARGIN: u32 = 20;
    let (mut trusted, mut refused) = (0, 0);
    for (seed, manner) in (0..).zip(Manner::ALL) {
        let (mut rng, (puzzle, position)) = (Rng::new(seed), game_with_a_mistake(manner, seed));
        let (cell, is_dark) = (if manner.has_signs() { 50.5 } else { 38.5 }, seed % 2 == 1);
        let grid = painter::grid(manner, &puzzle, &position, cell, is_dark);
        let clean = painter::with_margin(&grid, MARGIN, [if is_dark { 20 } else { 248 }; 3]);
        for (spoiler, is_mild) in Spoiler::ALL.into_iter().flat_map(|spoiler| [(spoiler, true), (spoiler, false)]) {
            let case = (manner, spoiler, is_mild);
            let shot = read(&saved(&spoiler.apply(&clean, MARGIN, is_mild, &mut rng), ImageFormat::Png));
            let seen = match shot {
                Ok(Screenshot { sighting, doubt: None, .. }) => sighting,
                refusal => {
                    assert!(
                        !is_mild || spoiler == Spoiler::Inversion,
                        "{case:?}: {:?}",
                        refusal.map(|shot| shot.cause())
                    );
                    refused += 1;
                    continue;
                }
            };
            // Symbols that differ only in colour change places when that is inverted, and the words for them follow.
            let is_swapped =
                spoiler == Spoiler::Inversion && seen.symbols == Symbols::Colours && seen.position != position;
            let unswapped = |grid: &Grid| if is_swapped { with_colours_swapped(grid) } else { grid.clone() };
            let read = seen.puzzle.with_clues(unswapped(seen.puzzle.clues()));
            assert_eq!((&read, &unswapped(&seen.position)), (&puzzle, &position), "{case:?}");
            let hint = Solver::default().hint(&seen.puzzle, &seen.position).unwrap();
            assert_eq!(hint.status() == "mistake", manner.marks_givens(), "{case:?}");
            trusted += 1;
        }
    }
    assert!(trusted > 2 * refused && refused > 10, "{trusted} and {refused}");
}

#[test]
fn where_moves_look_like_givens_only_a_broken_rule_is_called_a_mistake() {
    let (puzzle, position, solution) = game(6, 7, |_| ());
    let (mut broken, mut hidden) = (0, 0);
    for at in position.positions().filter(|&at| position[at].is_none()) {
        let mut wrong = position.clone();
        wrong[at] = solution[at].map(Colour::other);
        let bytes = saved(&painter::grid(Manner::Terminal, &puzzle, &wrong, 30.0, true), ImageFormat::Png);
        assert!(Puzzles::open(&bytes[..], Default::default(), &Options::default()).is_err());
        match Puzzles::open_for_hints(&bytes[..], Default::default(), &Options::default()) {
            Ok(mut puzzles) => {
                let hint = Solver::default().hint(&puzzles.next().unwrap().unwrap(), &wrong).unwrap();
                assert_eq!(hint, Hint::Broken(puzzle.violations(&wrong).remove(0)));
                broken += 1;
            }
            Err(error) => {
                assert!(puzzle.violations(&wrong).is_empty() && error.to_string().contains("look alike"), "{error}");
                hidden += 1;
            }
        }
    }
    assert!(broken > 0 && hidden > 0, "{broken} and {hidden}");
}

#[test]
fn a_picture_that_cannot_show_its_signs_or_its_shades_says_so() {
    let (puzzle, position, _) = game(6, 8, |recipe| recipe.signs = true);
    let picture =
        |cell: f32| painter::with_margin(&painter::grid(Manner::Tango, &puzzle, &position, cell, false), 20, [255; 3]);
    let mut bright = picture(84.0);
    bright.iter_mut().for_each(|channel| *channel = channel.saturating_add(23));
    let small = image::imageops::resize(&picture(60.0), 100, 100, FilterType::Triangle);
    for (picture, flaw) in [(small, Flaw::TooSmall), (bright, Flaw::Clipped)] {
        assert_eq!(read(&saved(&picture, ImageFormat::Png)).unwrap().doubt, Some(Doubt::Flaw(flaw)));
    }
}

#[test]
fn a_highlight_is_no_given_and_a_round_button_is_no_disc() {
    const CELL: u32 = 60;
    let (puzzle, position, _) = game(6, 2, |_| ());
    let moved = position.positions().find(|&at| position[at].is_some() && puzzle.clues()[at].is_none()).unwrap();
    let empty = position.positions().find(|&at| position[at].is_none()).unwrap();
    for (manner, at, doubts) in [(Manner::Digits, moved, 0), (Manner::Tango, moved, 1), (Manner::Stones, empty, 1)] {
        let mut picture = painter::grid(manner, &puzzle, &position, CELL as f32, false);
        for (x, y) in (0..CELL).flat_map(|x| (0..CELL).map(move |y| (x, y))) {
            let pixel = picture.get_pixel_mut(at.col as u32 * CELL + x, at.row as u32 * CELL + y);
            if manner != Manner::Stones {
                pixel[0] = pixel[0].saturating_sub(25);
            } else if x.abs_diff(CELL / 2).pow(2) + y.abs_diff(CELL / 2).pow(2) < 26 * 26 {
                *pixel = Rgb([20, 40, 130]);
            }
        }
        let seen = read(&saved(&painter::on_a_screen(&picture, false), ImageFormat::Png)).unwrap().sighting;
        assert_eq!(seen.doubtful_cells, vec![at; doubts], "{manner:?}");
        assert!(doubts > 0 || seen.puzzle == puzzle);
    }
}

#[test]
fn our_own_pictures_are_read_in_every_style_and_at_other_scales() {
    for (turn, &symbols) in (0..).zip(Symbols::ALL) {
        for (is_print, scale) in [(false, 1.0), (true, 0.7), (false, 1.3)] {
            let (puzzle, position, solution) = game(6 + 2 * turn, turn as u64, |recipe| recipe.signs = scale >= 1.0);
            let (figure, shown) = match is_print {
                true => (Figure::solved("Ours", &puzzle, Ok(&solution)).for_print(), puzzle.clues()),
                false => (Figure::position("Ours", &puzzle, &position), &position),
            };
            let mut png = Vec::new();
            write_figures(&mut png, &[figure.with_symbols(symbols)], Kind::Png, Paper::A4).unwrap();
            let picture = image::load_from_memory(&png).unwrap();
            let scaled = picture.resize((scale * picture.width() as f32) as u32, u32::MAX, FilterType::Triangle);
            let shot = assert_read(&saved(&scaled.into_rgb8(), ImageFormat::Jpeg), &puzzle, shown, (symbols, scale));
            assert!(is_print || shot.sighting.symbols == symbols, "{symbols} as {}", shot.sighting.symbols);
        }
    }
}

#[test]
fn a_pointer_anywhere_is_seldom_a_doubt_and_never_a_misreading() {
    let (puzzle, position, _) = game(6, 1, |recipe| recipe.tidy = true);
    let (clean, mut doubts) = (painter::grid(Manner::Tango, &puzzle, &position, 62.0, false), 0);
    for step in 0..40 {
        let mut picture = clean.clone();
        spoiler::add_pointer(&mut picture, [(step * 37 % 360) as f32, (step * 91 % 350) as f32], 13.0, [0, 255]);
        let bytes = saved(&picture, ImageFormat::Jpeg);
        match read(&bytes).unwrap().doubt {
            Some(_) => doubts += 1,
            None => drop(assert_read(&bytes, &puzzle, &position, step)),
        }
    }
    assert!(doubts <= 6, "{doubts}");
}

#[test]
fn a_reading_without_one_solution_is_refused_as_text_to_correct() {
    for verdict in [Verdict::None, Verdict::Multiple] {
        let (puzzle, ..) = game(8, 3, |recipe| recipe.signs = true);
        let mut clues = if verdict == Verdict::None { puzzle.clues().clone() } else { Grid::empty(8, 8).unwrap() };
        let (at, colour) = puzzle.clues().filled().next().unwrap();
        for col in 0..if verdict == Verdict::None { 3 } else { 2 } {
            clues[Pos::new(at.row, col)] = Some(colour);
        }
        let puzzle = puzzle.with_clues(clues);
        let bytes = saved(&painter::grid(Manner::Tango, &puzzle, puzzle.clues(), 60.0, false), ImageFormat::Png);
        assert!(matches!(read(&bytes).unwrap().doubt, Some(Doubt::NotUnique(_))));
        let refusal = Puzzles::open(&bytes[..], Default::default(), &Options::default()).unwrap_err().to_string();
        let text = refusal.split_once('\n').unwrap().1;
        assert_eq!(
            Puzzles::open(text.as_bytes(), Default::default(), &Options::default()).unwrap().next().unwrap().unwrap(),
            puzzle
        );
    }
}

#[test]
fn a_puzzle_that_needs_unique_lines_gets_them() {
    let (puzzle, position, _) = game(6, 4, |recipe| (recipe.level, recipe.unique_lines) = (Some(Level::Hard), true));
    let picture = painter::grid(Manner::Tiles, &puzzle, &position, 50.0, true);
    let shot = assert_read(&saved(&picture, ImageFormat::Png), &puzzle, &position, "0h h1");
    assert!(shot.to_string().contains("red for white (W)"), "{shot}");
    assert!(shot.to_string().contains("unique lines"), "{shot}");
}

#[test]
fn a_grid_that_is_cut_off_or_askew_is_not_trusted() {
    let (puzzle, position, _) = game(10, 5, |_| ());
    let picture = painter::grid(Manner::Digits, &puzzle, &position, 40.0, false);
    let cut = [40, 80, 100].map(|lost| image::imageops::crop_imm(&picture, 0, 0, 400, 400 - lost).to_image());
    let askew = [0.02, 0.08].map(|slope| {
        RgbImage::from_fn(460, 460, |x, y| {
            let (x, y) = (x as f32 + slope * y as f32 - 40.0, y as f32 * (1.0 - slope * x as f32 / 400.0) - 20.0);
            *picture.get_pixel_checked(x as i32 as u32, y as i32 as u32).unwrap_or(&Rgb([230, 225, 210]))
        })
    });
    for (number, picture) in cut.iter().chain(&askew).enumerate() {
        let trusted = read(&saved(picture, ImageFormat::Jpeg)).ok().filter(|shot| shot.doubt.is_none());
        assert!(trusted.is_none_or(|shot| shot.sighting.puzzle == puzzle), "{number}");
    }
}

#[test]
fn a_whole_oblong_grid_is_read() {
    let (puzzle, position, _) = game(8, 6, |recipe| *recipe = Recipe::new(8, 6, Level::Easy));
    let picture = painter::grid(Manner::Tango, &puzzle, &position, 60.0, false);
    assert_read(&saved(&painter::on_a_screen(&picture, false), ImageFormat::Png), &puzzle, &position, "whole");
}

#[test]
fn a_part_of_a_grid_is_not_trusted_even_with_one_solution() {
    let (puzzle, position, _) = game(8, 6, |recipe| *recipe = Recipe::new(8, 6, Level::Easy));
    let taller = |grid: &Grid| Grid::from_cells(8, 8, [grid.cells(), &[None; 16]].concat()).unwrap();
    let picture = painter::grid(Manner::Tango, &Puzzle::new(taller(puzzle.clues())), &taller(&position), 60.0, false);
    for height in [364, 385] {
        let page = painter::with_margin(&picture, 20, [255; 3]);
        let cut = image::imageops::crop_imm(&page, 0, 0, page.width(), 20 + height).to_image();
        assert_eq!(
            read(&saved(&cut, ImageFormat::Png)).unwrap().doubt,
            Some(Doubt::Flaw(Flaw::CutOff("bottom"))),
            "{height}"
        );
    }
}

#[test]
fn a_picture_that_is_blank_damaged_or_huge_gets_its_cause() {
    let screen = saved(&painter::on_a_screen(&RgbImage::new(300, 200), false), ImageFormat::Png);
    let mut huge = saved(&RgbImage::new(8, 8), ImageFormat::Jpeg);
    let sides = huge.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap() + 5;
    huge[sides..sides + 4].copy_from_slice(&[0x23, 0x28, 0x23, 0x28]);
    let tiny = saved(&RgbImage::new(1, 1), ImageFormat::WebP);
    for (bytes, cause) in [
        (&screen[..], "no grid"),
        (&tiny, "no grid"),
        (&screen[..200], "damaged"),
        (&huge, "9000 × 9000"),
        (b"GIF89a", "PNG, JPEG or WebP"),
    ] {
        assert!(read(bytes).unwrap_err().contains(cause), "{cause}: {:?}", read(bytes));
    }
}
