use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};
use triline_core::Pos;
use triline_core::puzzle::{Grid, Verdict};
use triline_solver::Stopped;
use triline_solver::puzzle::{Diagnosis, Solver};

use super::batch::{self, Job};
use super::reply::{Reply, cell_names, rows};
use super::source::{Input, Item};
use crate::output::Output;
use crate::report::Status;
use crate::settings::Settings;

/// Print `unique`, `multiple` or `none`, a line for each puzzle
#[derive(Args)]
#[command(after_help = "Examples:\n  triline puzzle check puzzles.txt\n  triline puzzle check draft.txt --explain")]
pub struct Check {
    #[command(flatten)]
    input: Input,
    /// Add why: the clues that clash, the clues to add, or the clues that are not needed
    #[arg(long)]
    explain: bool,
}

impl Check {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        let (source, out) = (self.input.source(settings), Output::open(None, &settings.progress)?);
        if self.explain {
            batch::run(settings, source, out, &Explaining)
        } else {
            batch::run(settings, source, out, &Checking)
        }
    }
}

fn conclude(item: &Item<'_>, verdict: Verdict, reply: &mut Reply) {
    reply.raise(Status::answer(verdict == Verdict::Unique));
    if verdict == Verdict::None {
        reply.note_broken_clues(item);
    }
}

struct Checking;

impl Job for Checking {
    type Answer = Verdict;

    fn solve(&self, solver: &mut Solver, item: &Item<'_>) -> Result<Verdict, Stopped> {
        solver.check(&item.puzzle)
    }

    fn print(&self, settings: &Settings, item: &Item<'_>, verdict: Verdict, reply: &mut Reply) -> Result<()> {
        reply.word(settings, item, "status", verdict.name());
        conclude(item, verdict, reply);
        Ok(())
    }
}

struct Explaining;

impl Job for Explaining {
    /// With the verdict under the other setting of unique lines.
    type Answer = (Diagnosis, Verdict);

    fn solve(&self, solver: &mut Solver, Item { puzzle, .. }: &Item<'_>) -> Result<Self::Answer, Stopped> {
        Ok((solver.diagnose(puzzle)?, solver.check(&puzzle.clone().with_unique_lines(!puzzle.unique_lines()))?))
    }

    fn print(
        &self,
        settings: &Settings,
        item: &Item<'_>,
        (diagnosis, otherwise): Self::Answer,
        reply: &mut Reply,
    ) -> Result<()> {
        let verdict = diagnosis.verdict();
        let advice = rule_advice(item.puzzle.unique_lines(), verdict, otherwise);
        if settings.json {
            let mut fields = as_json(&diagnosis);
            fields["advice"] = advice.into();
            reply.json(item, fields);
        } else {
            reply.line(verdict.name());
            in_words(&diagnosis, item.puzzle.clues())
                .into_iter()
                .chain(advice.map(Into::into))
                .for_each(|line| reply.line(format_args!("  {line}")));
        }
        conclude(item, verdict, reply);
        Ok(())
    }
}

/// The commonest confusion: some sources forbid equal lines and some do not.
pub fn rule_advice(unique_lines: bool, verdict: Verdict, otherwise: Verdict) -> Option<&'static str> {
    (verdict != otherwise).then_some(match (unique_lines, otherwise) {
        (false, Verdict::Unique) => "It is unique if lines must differ: try --unique-lines.",
        (false, _) => "It has no solution if lines must differ, as with --unique-lines.",
        (true, Verdict::Unique) => "It is unique if lines may repeat: try --unique-lines=false.",
        (true, _) => "It has several solutions if lines may repeat, as with --unique-lines=false.",
    })
}

fn differences([first, second]: &[Grid; 2]) -> Vec<Pos> {
    first.positions().filter(|&at| first[at] != second[at]).collect()
}

fn in_words(diagnosis: &Diagnosis, clues: &Grid) -> Vec<String> {
    let coloured = |cells: &mut dyn Iterator<Item = (Pos, _)>| {
        cells
            .map(|(at, colour): (Pos, triline_core::puzzle::Colour)| format!("{at} {colour}"))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let given = |cells: &[Pos]| coloured(&mut clues.filled().filter(|(at, _)| cells.contains(at)));
    match diagnosis {
        Diagnosis::None { clash, .. } if clash.is_empty() => {
            vec!["The rules and signs have no solution, even with no clue.".into()]
        }
        Diagnosis::None { clash, .. } => {
            vec![format!("These clues clash, and none of them can be dropped: {}.", given(clash))]
        }
        Diagnosis::Unique { redundant, .. } if redundant.is_empty() => vec!["Every clue is needed.".into()],
        Diagnosis::Unique { redundant, .. } => {
            vec![format!("Any one of these clues can be dropped: {}.", given(redundant))]
        }
        Diagnosis::Multiple { solutions, additions, .. } => {
            let mut lines = vec!["Two of its solutions, and where they differ:".to_owned()];
            for (first, second) in rows(&solutions[0]).iter().zip(rows(&solutions[1])) {
                let marks: String =
                    first.chars().zip(second.chars()).map(|(a, b)| if a == b { '.' } else { '*' }).collect();
                lines.push(format!("  {first}  {second}  {marks}"));
            }
            lines
                .push(format!("These clues would leave only the first: {}.", coloured(&mut additions.iter().copied())));
            lines
        }
    }
}

fn as_json(diagnosis: &Diagnosis) -> Value {
    let status = diagnosis.verdict().name();
    match diagnosis {
        Diagnosis::None { clash, .. } => json!({ "status": status, "clash": cell_names(clash) }),
        Diagnosis::Unique { redundant, .. } => json!({ "status": status, "redundant": cell_names(redundant) }),
        Diagnosis::Multiple { solutions, additions, .. } => {
            let add: Vec<Value> = additions
                .iter()
                .map(|(at, colour)| json!({ "cell": at.to_string(), "colour": colour.to_string() }))
                .collect();
            json!({ "status": status, "solutions": solutions.each_ref().map(rows), "differ": cell_names(&differences(solutions)), "add": add })
        }
    }
}
