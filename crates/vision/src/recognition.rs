//! A puzzle from a picture of a screen. This needs the feature `bitmaps`.
//!
//! There is no trained model. Evenly spaced lines give the grid (`lines.rs`, `lattice.rs`). Its cells are sorted into
//! kinds by their likeness to each other, as colours (`tiles.rs`) or as symbols (`symbols.rs`), and then the signs are
//! read (`signs.rs`). No rule of the puzzle is used, so the rules remain a fair check on the result.

use triline_core::Pos;
use triline_core::puzzle::{Grid, MAX_SIDE, Puzzle, Sign, Symbols};

use crate::Bitmap;
use crate::cells::{Cell, Cells};
use crate::lattice::Lattice;
use crate::patch::Patch;
use crate::raster::Raster;
use triline_io::ReadError;

/// A grid with under this share of the largest one's area is an ornament, or an example in the rules.
const MIN_SHARE: f32 = 0.6;

/// What a picture shows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sighting {
    /// The givens and the signs. Where givens have no look of their own, every filled cell is one.
    pub puzzle: Puzzle,
    /// The givens and the player's moves.
    pub position: Grid,
    /// What the two kinds of cell look most like.
    pub symbols: Symbols,
    /// A word for what was taken for white, and for blue, such as `sun` or `red`.
    pub looks: [&'static str; 2],
    /// The cells that may be other than they were read.
    pub doubtful_cells: Vec<Pos>,
    /// The same for the places between two cells.
    pub doubtful_signs: Vec<[Pos; 2]>,
    /// Whether the picture's edge may have cut rows or columns off.
    pub may_be_cut_off: bool,
    /// Where the grid is in the picture: left, top, width and height, in pixels.
    pub frame: [f32; 4],
}

impl Sighting {
    /// Finds the grid, and reads it. A puzzle beside its own solution is one puzzle.
    pub fn of(picture: &Bitmap) -> Result<Self, ReadError> {
        let refuse = |cause: &str| Err(ReadError::Content(cause.into()));
        let raster = Raster::new(picture);
        let lattices = crate::lattice::find(&raster);
        let mut seen = Vec::from_iter(
            lattices.iter().filter_map(|lattice| Some((lattice.area(), Self::within(&raster, lattice)?))),
        );
        let largest = seen.iter().fold(0.0, |largest, (area, _)| area.max(largest));
        seen.retain(|(area, _)| *area >= MIN_SHARE * largest);
        seen.sort_by_key(|(_, sighting)| sighting.position.filled().count());
        match &seen[..] {
            [] if lattices.is_empty() => refuse(&format!(
                "no grid was found in the picture; it needs a screenshot with level lines, at least 4 × 4 cells, and {} pixels to a cell",
                crate::lines::MIN_PITCH
            )),
            [] => refuse("the picture has a grid, but its cells are not two kinds of symbol or colour"),
            [(_, first), rest @ ..] if rest.iter().all(|(_, other)| other.puzzle == first.puzzle) => Ok(first.clone()),
            _ => refuse(&format!("the picture has {} different grids; crop it to one", seen.len())),
        }
    }

    fn within(raster: &Raster<'_>, lattice: &Lattice) -> Option<Self> {
        let [width, height] = Some(lattice.cells).filter(|sides| sides.iter().all(|&side| side <= MAX_SIDE))?;
        let patches = Vec::from_iter(lattice.positions().map(|at| Patch::new(raster, lattice, at)));
        let cells = match crate::tiles::read(&patches) {
            Some(tiles) if tiles.all.iter().any(|cell| cell.colour.is_none()) => tiles,
            // Two grounds may also be the plain and the shaded cells under symbols.
            full => full.into_iter().chain(crate::symbols::read(&patches)).min_by_key(Cells::doubts)?,
        };
        if 3 * cells.doubts() > patches.len() {
            return None;
        }
        let grid = |is_wanted: fn(&Cell) -> bool| {
            Grid::from_cells(
                width,
                height,
                cells.all.iter().map(|cell| cell.colour.filter(|_| is_wanted(cell))).collect(),
            )
            .ok()
        };
        let signs = crate::signs::read(raster, lattice);
        let sure = signs.iter().filter_map(|sign| Sign::new(sign.cells[0], sign.relation?, sign.cells[1]).ok());
        Some(Self {
            puzzle: Puzzle::new(grid(|cell| !cell.is_move)?).with_signs(sure).ok()?,
            position: grid(|_| true)?,
            symbols: cells.symbols,
            looks: if cells.looks[0] == cells.looks[1] { ["the lighter", "the darker"] } else { cells.looks },
            doubtful_cells: lattice.positions().filter(|at| cells.all[at.index(width)].is_doubtful).collect(),
            doubtful_signs: signs.iter().filter(|sign| sign.is_doubtful).map(|sign| sign.cells).collect(),
            may_be_cut_off: lattice.may_be_cut_off(raster),
            frame: lattice.frame(),
        })
    }
}
