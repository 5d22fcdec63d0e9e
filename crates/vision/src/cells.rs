//! What the cells of a grid were taken for.

use triline_core::puzzle::{Colour, Symbols};

use crate::leftovers::Fit;
use crate::patch::{Patch, Patches};
use crate::tiles::MIN_APART;
use crate::tone::{distance, median_tone};
use crate::{symbols, tiles};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cell {
    pub colour: Option<Colour>,
    /// Whether it looks like a player's move, and not a given.
    pub is_move: bool,
    pub fit: Fit,
    /// How far its symbol reaches from the middle, in cells.
    pub radius: f32,
}

impl Cell {
    /// Notes a worse fit. A better one changes nothing.
    pub fn lower_fit(&mut self, fit: Fit) {
        self.fit = self.fit.max(fit);
    }
}

pub(crate) struct Cells {
    /// In reading order.
    pub all: Vec<Cell>,
    pub symbols: Symbols,
    /// Words for what was taken for white, and for blue.
    pub looks: [&'static str; 2],
    /// Whether the colour is that of the whole cell, and not of a symbol in it.
    pub are_tiles: bool,
}

impl Cells {
    /// Reads the cells as tiles and as symbols, and keeps the reading that explains more. Givens are not told yet.
    pub fn read(patches: &Patches) -> Option<Self> {
        let (mut tiles, symbols) = match (tiles::read(patches), symbols::read(patches)) {
            (Some(tiles), Some(symbols)) => (tiles, symbols),
            (tiles, symbols) => return tiles.or(symbols),
        };
        let both = |tile: Option<Colour>, symbol: Option<Colour>| {
            let pairs = tiles.all.iter().zip(&symbols.all);
            pairs.filter(|(a, b)| a.colour == tile && b.colour == symbol && b.fit == Fit::Exact).count()
        };
        let has_both_symbols = |tile: Colour| Colour::BOTH.iter().all(|&symbol| both(Some(tile), Some(symbol)) >= 2);
        let on_empty: usize = Colour::BOTH.iter().map(|&symbol| both(None, Some(symbol))).sum();
        // Grounds that do not follow the symbols are only shades or highlights.
        let are_shades = on_empty >= 2 || Colour::BOTH.into_iter().any(has_both_symbols);
        // A disc that nearly fills its cell has the look of a tile.
        let board = median_tone(patches.all.iter().map(|patch| patch.ground));
        let is_disc = |(cell, patch): &(&Cell, &Patch)| {
            cell.radius > 0.38
                && distance(patch.fill, patch.ground) > MIN_APART
                && distance(patch.ground, board) < MIN_APART
        };
        let are_discs = symbols.all.iter().zip(&patches.all).filter(is_disc).count() >= 2
            && symbols.of(None).len() <= tiles.of(None).len();
        if (are_shades || are_discs) && symbols.misfits() <= tiles.misfits() + 2 {
            return Some(symbols);
        }
        // Tiles that also bear a well-known symbol are called by that.
        let [same, swapped] = [[Colour::White, Colour::Blue], [Colour::Blue, Colour::White]]
            .map(|[white, blue]| both(Some(Colour::White), Some(white)) + both(Some(Colour::Blue), Some(blue)));
        let filled = tiles.all.iter().filter(|cell| cell.colour.is_some()).count();
        if symbols.symbols != Symbols::Colours && 4 * same.max(swapped) >= 3 * filled {
            (tiles.symbols, tiles.looks) = (symbols.symbols, symbols.looks);
            for cell in tiles.all.iter_mut().filter(|_| swapped > same) {
                cell.colour = cell.colour.map(Colour::other);
            }
        }
        Some(tiles)
    }

    /// The number of cells that are not just like others.
    pub fn misfits(&self) -> usize {
        self.all.iter().filter(|cell| cell.fit != Fit::Exact).count()
    }

    /// The indices of the cells of one colour, or of the empty ones.
    pub fn of(&self, colour: Option<Colour>) -> Vec<usize> {
        (0..self.all.len()).filter(|&cell| self.all[cell].colour == colour).collect()
    }
}

/// Leader clustering: puts each item with the first group whose first item it is like. The largest groups come first.
pub(crate) fn groups(
    items: impl IntoIterator<Item = usize>,
    is_like: impl Fn(usize, usize) -> bool,
) -> Vec<Vec<usize>> {
    let mut groups = Vec::<Vec<usize>>::new();
    for item in items {
        match groups.iter_mut().find(|group| is_like(group[0], item)) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    groups
}
