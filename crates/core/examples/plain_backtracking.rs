//! The 3-In-A-Row assignment, solved by plain backtracking. `docs/how-it-works.md` goes on from here.
//!
//! ```sh
//! cargo run --example plain_backtracking < fixtures/inputs/same/assignment.txt
//! ```

use std::error::Error;

use triline_core::Pos;
use triline_core::puzzle::{Colour, Grid, Line};

fn main() -> Result<(), Box<dyn Error>> {
    let input = std::io::read_to_string(std::io::stdin())?;
    let (size, rows) = input.split_once('\n').ok_or("expected a line with n, and then n rows")?;
    let mut grid: Grid = rows.parse()?;
    let size: usize = size.trim().parse()?;
    if grid.width() != size || grid.height() != size || size % 2 == 1 {
        return Err("expected an even n, and then n rows of n cells".into());
    }

    let clues_fit = grid.filled().all(|(at, colour)| fits(&grid, at, colour));
    if clues_fit && solve(&mut grid) {
        print!("{grid}");
    } else {
        println!("No solution.");
    }
    Ok(())
}

/// Fills the empty cells and returns true, or leaves them empty and returns false.
fn solve(grid: &mut Grid) -> bool {
    // Choose a cell. If none is empty, the grid is solved.
    let Some(at) = grid.positions().find(|&at| grid[at].is_none()) else {
        return true;
    };
    for colour in [Colour::White, Colour::Blue] {
        // Guess, and if no rule is broken, solve the rest in the same way.
        grid[at] = Some(colour);
        if fits(grid, at, colour) && solve(grid) {
            return true;
        }
    }
    // Neither colour works, so an earlier guess was wrong. Undo this one, and go back.
    grid[at] = None;
    false
}

/// Whether the row and the column of this cell keep both rules for its colour.
fn fits(grid: &Grid, at: Pos, colour: Colour) -> bool {
    line_fits(grid, Line::Row(at.row), colour) && line_fits(grid, Line::Column(at.col), colour)
}

fn line_fits(grid: &Grid, line: Line, colour: Colour) -> bool {
    let (mut in_all, mut in_a_row) = (0, 0);
    for at in grid.along(line) {
        if grid[at] == Some(colour) {
            in_all += 1;
            in_a_row += 1;
        } else {
            in_a_row = 0;
        }
        if in_a_row == 3 {
            return false;
        }
    }
    in_all <= grid.width() / 2
}
