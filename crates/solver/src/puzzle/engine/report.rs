//! Telling an observer what the engine did. It reads the trail between steps, so the inner loops know nothing of it.

use triline_core::Pos;
use triline_core::puzzle::Colour;
use triline_core::trace::{Action, Step};

use super::{Cause, Engine};
use crate::Observer;
use crate::bits::Bits;

pub(crate) struct Reporter<'a> {
    observer: &'a mut dyn Observer<Colour>,
    /// The trail as the observer knows it, with whether each cell was a guess.
    shown: Vec<(Pos, bool)>,
    depth: usize,
    pub wants_stop: bool,
}

impl<'a> Reporter<'a> {
    /// For an engine that has just been loaded.
    pub fn new<W: Bits>(observer: &'a mut dyn Observer<Colour>, engine: &Engine<W>) -> Self {
        let shown = engine.trail.iter().map(|literal| (engine.pos(literal.cell()), false)).collect();
        Self { observer, shown, depth: 0, wants_stop: false }
    }

    pub fn tell<W>(&mut self, engine: &Engine<W>, action: Action, cells: &[Pos], value: Option<Colour>) {
        if !self.wants_stop {
            self.wants_stop = self.observer.see(Step::new(action, cells, value, self.depth, engine.stats)).is_break();
        }
    }

    #[inline(never)]
    pub(super) fn filled<W: Bits>(&mut self, engine: &Engine<W>) {
        for literal in &engine.trail[self.shown.len()..] {
            let (at, is_guess) = (engine.pos(literal.cell()), engine.assignments[literal.cell()].cause == Cause::Guess);
            self.shown.push((at, is_guess));
            self.depth += usize::from(is_guess);
            let action = if is_guess { Action::Guess } else { Action::Forced };
            self.tell(engine, action, &[at], Some(Colour::BOTH[literal.colour()]));
        }
    }

    #[inline(never)]
    pub(super) fn undone<W: Bits>(&mut self, engine: &Engine<W>) {
        let undone = self.shown.split_off(engine.trail.len());
        self.depth -= undone.iter().filter(|(_, is_guess)| *is_guess).count();
        if !undone.is_empty() {
            self.tell(engine, Action::Undo, &undone.iter().map(|&(at, _)| at).collect::<Vec<_>>(), None);
        }
    }

    /// Shows a count's conflict as all the cells of the colour that overflows, which is how a person sees it.
    #[inline(never)]
    pub(super) fn conflict<W: Bits>(&mut self, engine: &mut Engine<W>, cause: Cause) {
        match cause {
            Cause::Count(snapshot) => {
                let snapshot = engine.snapshots[snapshot as usize];
                engine.push_line(snapshot.line.into(), snapshot.own);
            }
            Cause::Twins(one, other) => {
                for line in [one, other].map(usize::from) {
                    engine.push_line(line, engine.span(line).cells);
                }
            }
            _ => engine.push_cells(cause, None),
        }
        let cells: Vec<Pos> = engine.analysis.cells.iter().map(|&cell| engine.pos(cell as usize)).collect();
        engine.analysis.cells.clear();
        self.tell(engine, Action::Conflict, &cells, None);
    }
}
