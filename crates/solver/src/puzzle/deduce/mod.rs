//! Solving as a person does: a ladder of techniques, a file each, apart from the fast engine.
//!
//! A technique for one line has two halves. `forbidden` finds the empty cells that cannot take a colour, in a few word
//! operations, which is all that grading and generating need. `explain` turns them into a [`Deduction`].

mod completions;
mod duplicate;
mod full_count;
mod gap;
mod last_cell;
mod pair;
mod sheet;
mod sign;
mod what_if;

use triline_core::puzzle::{Colour, Deduction, Level, Technique};

pub(super) use self::sheet::Sheet;
use self::sheet::View;
use crate::Stopped;
use crate::bits::Bits;
use crate::control::Budget;

/// The techniques that look at one line, easiest first.
const LADDER: [Technique; 7] = [
    Technique::Pair,
    Technique::Gap,
    Technique::Sign,
    Technique::FullCount,
    Technique::LastCell,
    Technique::Completions,
    Technique::Duplicate,
];

impl<W: Bits> Sheet<W> {
    /// The empty cells of the line that `technique` forbids to white, and to blue.
    #[inline(always)]
    fn forbidden(&self, technique: Technique, line: usize) -> [W; 2] {
        let views = [self.view(line, 0), self.view(line, 1)];
        let [white, blue] = match technique {
            Technique::Pair => views.map(pair::forbidden),
            Technique::Gap => views.map(gap::forbidden),
            Technique::Sign => views.map(sign::forbidden),
            Technique::FullCount => views.map(full_count::forbidden),
            Technique::LastCell => views.map(last_cell::forbidden),
            Technique::Completions => completions::forbidden(views[0]),
            _ => duplicate::forbidden(self, line),
        };
        [white & views[0].open(), blue & views[0].open()]
    }

    /// Puts into words why `cells` cannot be `colour`. Where they have separate reasons, it takes the first cell's.
    fn explain(&self, technique: Technique, line: usize, colour: usize, cells: W) -> Deduction {
        let view = self.view(line, colour);
        let (cells, reason, evidence) = match technique {
            Technique::Pair => pair::explain(view, cells),
            Technique::Gap => gap::explain(view, cells),
            Technique::Sign => sign::explain(view, cells),
            Technique::FullCount => full_count::explain(view, cells),
            Technique::LastCell => last_cell::explain(view, cells),
            Technique::Completions => completions::explain(view, cells),
            _ => duplicate::explain(self, line, cells),
        };
        Deduction::new(view.positions(cells), Colour::BOTH[colour ^ 1], reason, evidence)
    }

    /// The easiest step there is, short of a search.
    pub fn easiest_step(&self, budget: &Budget) -> Result<Option<Deduction>, Stopped> {
        for technique in LADDER {
            for line in 0..self.line_count() {
                for (colour, cells) in self.forbidden(technique, line).into_iter().enumerate() {
                    if cells.any() {
                        return Ok(Some(self.explain(technique, line, colour, cells)));
                    }
                }
            }
        }
        what_if::shortest(self, budget)
    }

    /// Applies every technique up to `level` until none finds more, and says whether that fills the grid. The position
    /// must have a solution.
    pub fn close(&mut self, level: Level, budget: &Budget) -> Result<bool, Stopped> {
        let mut prober = what_if::Prober::default();
        loop {
            close_lines(self, level);
            if self.is_full() || level < Level::Expert {
                return Ok(self.is_full());
            }
            match prober.next_refuted(self, budget)? {
                Some((at, colour)) => self.set(at, colour.other()),
                None => return Ok(false),
            }
        }
    }

    #[inline(always)]
    fn apply(&mut self, technique: Technique, line: usize) {
        for (colour, cells) in self.forbidden(technique, line).into_iter().enumerate() {
            self.set_along(line, cells, colour ^ 1);
        }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn close_lines<W: Bits>(sheet: &mut Sheet<W>, level: Level) {
    loop {
        while let Some(line) = sheet.take_changed(0) {
            sheet.apply(Technique::Pair, line);
            sheet.apply(Technique::Gap, line);
            sheet.apply(Technique::Sign, line);
            sheet.apply(Technique::FullCount, line);
            if level >= Technique::LastCell.level() {
                sheet.apply(Technique::LastCell, line);
            }
        }
        if level < Level::Hard {
            return;
        }
        if let Some(line) = sheet.take_changed(1) {
            sheet.apply(Technique::Completions, line);
            continue;
        }
        for line in (0..sheet.line_count()).filter(|_| sheet.unique_lines).collect::<Vec<_>>() {
            sheet.apply(Technique::Duplicate, line);
        }
        if !sheet.has_changes() {
            return;
        }
    }
}

/// What a technique's `explain` gives: the cells that it decides, the reason, and the evidence.
type Argument<W> = (W, triline_core::puzzle::Reason, Vec<triline_core::Pos>);
