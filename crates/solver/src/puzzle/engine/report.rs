//! Telling an observer what the engine did, and why. It reads the trail between steps, so the inner loops know nothing
//! of it.

use triline_core::Pos;
use triline_core::puzzle::{Colour, Line, Relation, Sign};
use triline_core::trace::{Action, Step, Why};

use super::state::{Engine, Reason};
use crate::Observer;
use crate::bits::Bits;

pub(crate) struct Reporter<'a> {
    observer: &'a mut dyn Observer<Colour>,
    signs: &'a [Sign],
    /// The trail as the observer knows it, with whether each cell was a decision.
    shown: Vec<(Pos, bool)>,
    /// How many of those are clues.
    clues: usize,
    depth: usize,
    /// Whether the next decision is the other colour of one that has been searched.
    pub is_second_try: bool,
    pub wants_stop: bool,
}

impl<'a> Reporter<'a> {
    /// A reporter for an `engine` that has just been loaded.
    pub fn new<W: Bits>(observer: &'a mut dyn Observer<Colour>, signs: &'a [Sign], engine: &Engine<W>) -> Self {
        let shown = engine.trail.iter().map(|literal| (engine.pos(literal.cell()), false)).collect();
        Self { observer, signs, shown, clues: engine.trail.len(), depth: 0, is_second_try: false, wants_stop: false }
    }

    /// Reports a step that concerns no cell.
    pub fn tell<W>(&mut self, engine: &Engine<W>, action: Action, why: Option<Why>) {
        let mut step = Step::new(action, &[], None, self.depth, engine.stats);
        step.why = why;
        self.send(step);
    }

    fn send(&mut self, step: Step<'_, Colour>) {
        self.wants_stop = self.wants_stop || self.observer.see(step).is_break();
    }

    #[inline(never)]
    pub(super) fn filled<W: Bits>(&mut self, engine: &Engine<W>) {
        for literal in &engine.trail[self.shown.len()..] {
            let at = [engine.pos(literal.cell())];
            let reason = engine.assignments[literal.cell()].reason;
            let is_guess = reason == Reason::Decision;
            self.shown.push((at[0], is_guess));
            self.depth += usize::from(is_guess);
            let colour = Some(Colour::BOTH[literal.colour()]);
            if is_guess {
                let mut step = Step::new(Action::Guess, &at, colour, self.depth, engine.stats);
                step.why = std::mem::take(&mut self.is_second_try).then_some(Why::SecondTry);
                self.send(step);
            } else {
                let (why, mut evidence) = self.explain(engine, reason, Action::Forced);
                evidence.retain(|&other| other != at[0]);
                self.send(Step::new(Action::Forced, &at, colour, self.depth, engine.stats).because(why, &evidence));
            }
        }
    }

    #[inline(never)]
    pub(super) fn undone<W: Bits>(&mut self, engine: &Engine<W>, why: Option<Why>) {
        self.undo_to(engine.trail.len(), engine, why);
    }

    /// Takes back all but the clues, since another method will give the result.
    pub fn hand_over<W: Bits>(&mut self, engine: &Engine<W>) {
        self.undo_to(self.clues, engine, Some(Why::HandOver));
    }

    fn undo_to<W: Bits>(&mut self, cells: usize, engine: &Engine<W>, why: Option<Why>) {
        let undone = self.shown.split_off(cells);
        self.depth -= undone.iter().filter(|(_, is_guess)| *is_guess).count();
        let cells: Vec<Pos> = undone.iter().map(|&(at, _)| at).collect();
        if !cells.is_empty() {
            let mut step = Step::new(Action::Undo, &cells, None, self.depth, engine.stats);
            step.why = why;
            self.send(step);
        }
    }

    #[inline(never)]
    pub(super) fn conflict<W: Bits>(&mut self, engine: &Engine<W>, reason: Reason) {
        let (why, cells) = if reason == Reason::Fact {
            (Why::TooFewLines, Vec::new())
        } else {
            self.explain(engine, reason, Action::Conflict)
        };
        self.send(Step::new(Action::Conflict, &cells, None, self.depth, engine.stats).because(why, &[]));
    }

    /// The rule behind a cause, and its cells as a person sees them: a count shows all of its colour, where conflict
    /// analysis takes as few as it can.
    fn explain<W: Bits>(&self, engine: &Engine<W>, reason: Reason, action: Action) -> (Why, Vec<Pos>) {
        let line = |index: u16| {
            let index = usize::from(index);
            if index < engine.height { Line::Row(index) } else { Line::Column(index - engine.height) }
        };
        let along = |index: u16, cells: W| cells.ones().map(move |offset| line(index).at(offset));
        match reason {
            Reason::Decision | Reason::Fact => (Why::Learned, Vec::new()),
            Reason::Three { first, step } => {
                (Why::Three, (0..3).map(|steps| engine.pos(usize::from(first) + steps * usize::from(step))).collect())
            }
            Reason::Count(snapshot) => {
                let snapshot = engine.snapshots[snapshot as usize];
                // A forced cell would be one more.
                let cells = snapshot.own.count() + usize::from(action == Action::Forced);
                if cells > engine.span(snapshot.line.into()).share {
                    (Why::FullCount(line(snapshot.line)), along(snapshot.line, snapshot.own).collect())
                } else {
                    (
                        Why::ShareNeeded(line(snapshot.line)),
                        along(snapshot.line, snapshot.own | snapshot.other).collect(),
                    )
                }
            }
            Reason::Twins(one, other) => {
                let cells = engine.span(one.into()).cells;
                (
                    Why::Twins(line(one.min(other)), line(one.max(other))),
                    along(one, cells).chain(along(other, cells)).collect(),
                )
            }
            Reason::GlobalChecks => {
                (engine.global_checks.why.unwrap_or(Why::Learned), engine.global_checks.blamed.clone())
            }
            Reason::Clause(clause) => {
                let literals = engine.clauses.literals(clause);
                let cells: Vec<Pos> = literals.iter().map(|literal| engine.pos(literal.cell())).collect();
                // "One is white or the other is blue" is half of an `=`.
                let relation =
                    if literals[0].colour() == literals[1].colour() { Relation::Different } else { Relation::Same };
                let rule = engine.clauses.is_rule(clause).then(|| self.sign_behind([cells[0], cells[1]], relation));
                (rule.flatten().unwrap_or(Why::Learned), cells)
            }
        }
    }

    /// The sign that states this relation, or the `=` beside these cells that implies it.
    fn sign_behind(&self, [a, b]: [Pos; 2], relation: Relation) -> Option<Why> {
        let given = |a: Pos, relation: Relation, b: Pos| {
            Sign::new(a, relation, b).ok().filter(|sign| self.signs.binary_search(sign).is_ok())
        };
        let beyond =
            |end: Pos, from: Pos| Pos::new((2 * end.row).wrapping_sub(from.row), (2 * end.col).wrapping_sub(from.col));
        let pair = || given(a, Relation::Same, beyond(a, b)).or(given(b, Relation::Same, beyond(b, a)));
        given(a, relation, b).map(Why::Sign).or_else(|| pair().map(Why::EqualPair))
    }
}
