//! A count's checkpoint, or a shard's result: they are one format, and a checksum shows damage.

use std::io::{Read, Write};

use serde::{Deserialize, Serialize};
use triline_core::puzzle::PartialCount;
use triline_core::shard::Progress;

use super::formats::json::StoredPuzzle;
use crate::ReadError;
use crate::json::{self, Stored};

/// Numbers that may pass 2⁵³ are strings, which every JSON tool keeps whole.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredCount {
    puzzle: StoredPuzzle,
    part: u32,
    parts: u32,
    plan: String,
    tasks: u64,
    done: u64,
    weight: String,
    checksum: u32,
}

impl Stored for StoredCount {
    const FORMAT: &'static str = "triline-puzzle-count";
    const VERSION: u64 = 1;
}

fn checksum(PartialCount { puzzle, progress, weight, .. }: &PartialCount) -> u32 {
    let Progress { part, parts, plan, tasks, done, .. } = progress;
    let signs: Vec<String> = puzzle.signs().iter().map(ToString::to_string).collect();
    let (rows, signs, unique_lines) = (puzzle.clues().row_strings().join("/"), signs.join(","), puzzle.unique_lines());
    crc32fast::hash(format!("{rows} {signs} {unique_lines} {part} {parts} {plan} {tasks} {done} {weight}").as_bytes())
}

impl StoredCount {
    fn into_tally(self) -> Option<PartialCount> {
        let mut progress = Progress::new(self.part, self.parts, u64::from_str_radix(&self.plan, 16).ok()?, self.tasks);
        progress.done = self.done;
        let mut partial_count = PartialCount::new(&self.puzzle.into_puzzle().ok()?, progress);
        partial_count.weight = self.weight.parse().ok()?;
        (self.checksum == checksum(&partial_count) && self.done <= self.tasks).then_some(partial_count)
    }
}

/// Writes a partial count as one line of JSON.
pub fn write_partial_count(out: &mut dyn Write, partial_count: &PartialCount) -> std::io::Result<()> {
    let Progress { part, parts, plan, tasks, done, .. } = partial_count.progress;
    let stored = StoredCount {
        puzzle: StoredPuzzle::new(&partial_count.puzzle),
        part,
        parts,
        plan: format!("{plan:016x}"),
        tasks,
        done,
        weight: partial_count.weight.to_string(),
        checksum: checksum(partial_count),
    };
    json::write(out, &stored)
}

/// Reads what [`write_partial_count`] wrote, and refuses it if it has been changed.
pub fn read_partial_count(source: impl Read) -> Result<PartialCount, ReadError> {
    json::read_file(source, |stored: StoredCount| {
        stored.into_tally().ok_or("the contents do not match their checksum".into())
    })
}
