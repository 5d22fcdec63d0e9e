//! The steps from a picture to a [`Sighting`].
//!
//! Evenly spaced lines give the grid (`tilt`, `lines`, `ruled`, `unruled`). Its cells are sorted into kinds by their
//! likeness to each other (`tiles`, `symbols`), givens are told from moves (`givens`), and the signs are read (`signs`).
//! Then `leftovers` looks for all that this does not explain. No rule of the puzzle is used, so the rules remain a fair
//! second check.

use triline_core::Pos;
use triline_core::puzzle::{Grid, MAX_SIDE, Puzzle, Sign, Symbols};
use triline_io::ReadError;

use crate::borders::{self, Border};
use crate::cells::{Cell, Cells};
use crate::edges::Edges;
use crate::lattice::{Lattice, MIN_SIDE};
use crate::leftovers::{Evidence, Fit, Flaw};
use crate::patch::Patches;
use crate::raster::Raster;
use crate::{Bitmap, givens, lines, ruled, signs, tilt, unruled};

/// A grid with under this share of the largest one's area is an ornament, or an example in the rules.
const MIN_SHARE: f32 = 0.6;
/// How much wider than high a cell may be, or higher than wide: to count as square, and at all.
const NEARLY_SQUARE: f32 = 1.15;
const MAX_STRETCH: f32 = 3.5;

/// What a picture shows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sighting {
    /// The givens and the signs. Where givens have no look of their own, every filled cell is one.
    pub puzzle: Puzzle,
    /// The givens and the player's moves.
    pub position: Grid,
    /// Whether givens have a look of their own, such as a shade or a dot.
    pub marks_givens: bool,
    /// What the two kinds of cell look most like.
    pub symbols: Symbols,
    /// A word for what was taken for white, and for blue, such as `sun` or `red`.
    pub looks: [&'static str; 2],
    /// The cells that may be other than they were read.
    pub doubtful_cells: Vec<Pos>,
    /// The same for the places between two cells.
    pub doubtful_signs: Vec<[Pos; 2]>,
    /// What is wrong with the picture as a whole, if anything.
    pub flaw: Option<Flaw>,
    /// Where the grid is in the picture, once that is level: left, top, width and height, in pixels.
    pub frame: [f32; 4],
}

/// What has been found in a picture so far.
#[derive(Default)]
struct Findings {
    /// The readings of the best attempt, of which there are several if the picture has several grids.
    readings: Vec<Sighting>,
    has_grid: bool,
    is_distorted: bool,
}

impl Findings {
    /// Reads some grids, and keeps them if they are the best so far. It says whether nothing is left in doubt.
    fn attempt(&mut self, raster: &Raster<'_>, lattices: &[Lattice]) -> bool {
        let mut readings = Vec::from_iter(lattices.iter().filter_map(|lattice| Sighting::within(raster, lattice)));
        let largest = readings.iter().map(Sighting::area).fold(0.0, f32::max);
        readings.retain(|reading| reading.area() >= MIN_SHARE * largest);
        readings.sort_by_key(|reading| reading.position.filled().count());
        self.has_grid |= !lattices.is_empty();
        self.is_distorted |= readings.is_empty() && lattices.iter().any(|it| borders::is_distorted(raster, it));
        let merit = |readings: &[Sighting]| readings.first().map_or(0.0, Sighting::merit);
        if merit(&readings) > merit(&self.readings) {
            self.readings = readings;
        }
        self.readings.first().is_some_and(Sighting::is_sure)
    }

    /// Tries square cells, then oblong ones, then a grid without lines.
    fn search(&mut self, raster: &Raster<'_>) {
        let profiles = lines::profiles(raster);
        let combs = profiles.each_ref().map(|profile| lines::combs(profile));
        let is_sure = self.attempt(raster, &ruled::find(raster, &combs, 1.0..=NEARLY_SQUARE))
            || self.attempt(raster, &ruled::find(raster, &combs, NEARLY_SQUARE..=MAX_STRETCH));
        if !is_sure && self.readings.is_empty() {
            self.attempt(raster, unruled::find(raster, &profiles).as_slice());
        }
    }
}

impl Sighting {
    /// Finds the grid, and reads it. A puzzle beside its own solution is one puzzle.
    ///
    /// # Errors
    ///
    /// If the picture has no grid, several different ones, or one whose cells are not of two kinds.
    pub fn of(picture: &Bitmap) -> Result<Self, ReadError> {
        let (raster, mut findings) = (Raster::new(picture), Findings::default());
        let turned = tilt::estimate(&raster).map(|angle| tilt::undo(picture, angle));
        if let Some(turned) = &turned {
            findings.search(&Raster::new(turned));
        }
        // A wallpaper may be tilted behind a level grid.
        if findings.readings.first().is_none_or(|reading| reading.flaw.is_some()) {
            findings.search(&raster);
        }
        let cause = match &findings.readings[..] {
            [first, rest @ ..] if rest.iter().all(|other| other.puzzle == first.puzzle) => return Ok(first.clone()),
            [] if findings.is_distorted => Flaw::Distorted.to_string(),
            [] if findings.has_grid => {
                "the picture has a grid, but its cells are not two kinds of symbol or colour".into()
            }
            [] => format!(
                "no grid was found in the picture; it needs at least {MIN_SIDE} × {MIN_SIDE} cells, between straight and evenly \
                 spaced lines that are within {}° of level, which a photograph seldom has",
                tilt::MAX_DEGREES
            ),
            several => format!("the picture has {} different grids; crop it to one", several.len()),
        };
        Err(ReadError::Content(cause))
    }

    /// Whether the reading explains all that the picture shows of the grid.
    pub fn is_sure(&self) -> bool {
        self.flaw.is_none() && self.doubts() == 0
    }

    fn doubts(&self) -> usize {
        self.doubtful_cells.len() + self.doubtful_signs.len()
    }

    fn area(&self) -> f32 {
        self.frame[2] * self.frame[3]
    }

    /// Of two readings of a picture, the better explains a larger area.
    fn merit(&self) -> f32 {
        let share = if self.flaw.is_some() { 0.8 } else { 1.0 };
        share * self.area() * (1.0 - 0.5 * self.doubts() as f32 / self.position.cells().len() as f32).max(0.5)
    }

    fn within(raster: &Raster<'_>, lattice: &Lattice) -> Option<Self> {
        lattice.cells.iter().all(|&side| side <= MAX_SIDE + 1).then_some(())?;
        let mut lattice = *lattice;
        let read_cells = |lattice: &Lattice| {
            let edges = Edges::new(raster, lattice);
            let patches = Patches::new(raster, lattice, &edges);
            Some((Cells::read(&patches)?, patches, edges))
        };
        let (mut cells, mut patches, mut edges) = read_cells(&lattice)?;
        let labelled = labelled_sides(&lattice, &cells, &patches);
        for border in &labelled {
            lattice.origin[border.axis] = lattice.line(border.axis, f32::from(!border.is_far));
            lattice.cells[border.axis] -= 1;
        }
        if !labelled.is_empty() {
            (cells, patches, edges) = read_cells(&lattice)?;
        }
        if 3 * cells.misfits() > cells.all.len() {
            return None;
        }
        let [width, height] = lattice.cells;
        let marks_givens = givens::tell(&mut cells, &patches, width);
        let signs = signs::read(raster, &lattice, &edges, &cells);
        let (lattice, patches, edges, cells, signs, labelled) = (&lattice, &patches, &edges, &cells, &signs, &labelled);
        let leftovers = Evidence { raster, lattice, patches, edges, cells, signs, marks_givens, labelled }.leftovers();
        let grid = |is_wanted: fn(&Cell) -> bool| {
            let colours = cells.all.iter().map(|cell| cell.colour.filter(|_| is_wanted(cell)));
            Grid::from_cells(width, height, colours.collect()).ok()
        };
        let signs = signs.iter().filter_map(|sign| Sign::new(sign.cells[0], sign.relation?, sign.cells[1]).ok());
        Some(Self {
            puzzle: Puzzle::new(grid(|cell| !cell.is_move)?).with_signs(signs).ok()?,
            position: grid(|_| true)?,
            marks_givens,
            symbols: cells.symbols,
            looks: cells.looks,
            doubtful_cells: leftovers.cells,
            doubtful_signs: leftovers.signs,
            flaw: leftovers.flaw,
            frame: lattice.frame(),
        })
    }
}

/// The sides whose outermost row or column holds labels or counts: on an axis with an odd number of cells, most of its
/// cells are like no others. What is left must be square.
fn labelled_sides(lattice: &Lattice, cells: &Cells, patches: &Patches) -> Vec<Border> {
    let has_labels = |border: &Border| {
        let (axis, line) = (border.axis, if border.is_far { lattice.cells[border.axis] - 1 } else { 0 });
        let own = lattice
            .positions()
            .zip(cells.all.iter().zip(&patches.all))
            .filter(|(at, _)| [at.col, at.row][axis] == line);
        let misfits = own.filter(|(_, (cell, patch))| cell.fit != Fit::Exact || patch.is_mixed).count();
        lattice.cells[axis] % 2 == 1 && 2 * misfits > lattice.cells[1 - axis]
    };
    let mut sides = Vec::from_iter(Border::ALL.into_iter().filter(has_labels));
    sides.dedup_by_key(|border| border.axis);
    let left = [0, 1].map(|axis| lattice.cells[axis] - sides.iter().filter(|border| border.axis == axis).count());
    if left[0] == left[1] { sides } else { Vec::new() }
}
