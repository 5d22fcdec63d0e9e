//! The pictures of a setter's report.

use triline_core::Pos;
use triline_core::puzzle::{Constraint, Diagnosis, Puzzle, Symbols, Verdict, Walkthrough};

use crate::figure::Figure;
use crate::look::{Look, Mark};
use crate::snapshot::Snapshot;

impl Figure {
    /// What `diagnosis` found: the repairs beside the clash, the clues that are not needed, or the undetermined cells
    /// and the best places to add a clue.
    pub fn diagnosed(title: &str, puzzle: &Puzzle, diagnosis: &Diagnosis, symbols: Symbols) -> Self {
        let clues = Snapshot::of_grid(puzzle, puzzle.clues());
        let parts = match diagnosis {
            Diagnosis::None { repairs, clash, signs, .. } => {
                let singles = repairs.singles.iter().map(|repair| {
                    (
                        repair.constraint.cells(),
                        if repair.verdict == Verdict::Unique { Mark::Repair } else { Mark::LooseRepair },
                    )
                });
                let together = repairs.together.iter().map(|constraint| (constraint.cells(), Mark::JointRepair));
                let clashing = clash.iter().map(|&at| [at; 2]).chain(signs.iter().map(|sign| sign.cells()));
                vec![
                    ("Repairs".into(), marked(clues.clone(), singles.chain(together))),
                    ("A clash".into(), marked(clues, clashing.map(|place| (place, Mark::Clash)))),
                ]
            }
            Diagnosis::Unique { redundant, .. } => {
                vec![(String::new(), marked(clues, redundant.iter().map(|&at| ([at; 2], Mark::Redundant))))]
            }
            Diagnosis::Multiple { backbone, singles, .. } => {
                let mut open = Snapshot::of_grid(puzzle, &backbone.settled);
                open.cells.extend(backbone.undetermined.iter().map(|&at| (at, Look::Undetermined)));
                // The places for signs would hide the rest, so they are shown only where no clue is as good.
                let best = singles.best.iter().map(|addition| addition.constraint);
                let has_clue = best.clone().any(|it| matches!(it, Constraint::Clue(..)));
                let shown = best.filter(|it| matches!(it, Constraint::Clue(..)) == has_clue);
                vec![
                    ("Puzzle".into(), clues),
                    ("All solutions".into(), marked(open, shown.map(|it| (it.cells(), Mark::Addition)))),
                ]
            }
        };
        Self { outcome: diagnosis.summary(symbols), parts, ..Self::puzzle(title, puzzle) }.with_symbols(symbols)
    }

    /// A map of the step and the technique at which each cell is filled, beside the hardest step.
    pub fn walkthrough(title: &str, puzzle: &Puzzle, walkthrough: &Walkthrough, symbols: Symbols) -> Self {
        let mut map = Snapshot::of_grid(puzzle, puzzle.clues());
        for (number, step) in (1..).zip(&walkthrough.steps) {
            map.cells.extend(step.cells.iter().map(|&at| (at, Look::Deduced(step.technique()))));
            map.numbers.extend(step.cells.iter().map(|&at| (at, number)));
        }
        let (mut outcome, mut parts) = (walkthrough.summary(), vec![("Step and technique".into(), map)]);
        if let Some(index) =
            walkthrough.hardest().into_iter().rev().max_by_key(|&index| walkthrough.steps[index].technique())
        {
            let (step, mut after) =
                (&walkthrough.steps[index], Snapshot::of_grid(puzzle, &walkthrough.position_before(index + 1)));
            after.marks.extend(step.evidence.iter().map(|&at| (at, Mark::Evidence)));
            after.marks.extend(step.cells.iter().map(|&at| (at, Mark::Forced)));
            parts.push((format!("Step {}, the hardest", index + 1), after));
            outcome = format!("{outcome} {}", walkthrough.step_in_words(index, symbols));
        }
        Self { outcome, parts, ..Self::puzzle(title, puzzle) }.with_symbols(symbols)
    }
}

/// Adds marks to `snapshot`. A place is two neighbours, or one cell twice.
fn marked(mut snapshot: Snapshot, marks: impl Iterator<Item = ([Pos; 2], Mark)>) -> Snapshot {
    for ([a, b], mark) in marks {
        if a == b { snapshot.marks.push((a, mark)) } else { snapshot.edge_marks.push(([a, b], mark)) }
    }
    snapshot
}
