//! A count's checkpoint, or a shard's result: they are one format, and a checksum shows damage.

use std::io::{Read, Write};

use serde::{Deserialize, Serialize};
use triline_core::no3::{Class, CountJob, Lines, PartialCount};

use crate::ReadError;
use crate::json::{self, Stored};

/// Numbers that may pass 2⁵³ are strings, which every JSON tool keeps whole.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredCount {
    size: usize,
    lines: String,
    distinct: bool,
    /// Since version 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    symmetry: Option<StoredSymmetry>,
    part: u32,
    parts: u32,
    plan: String,
    tasks: u64,
    done: u64,
    weight: String,
    checksum: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredSymmetry {
    within: String,
    by_class: bool,
    classes: [String; 8],
}

impl Stored for StoredCount {
    const FORMAT: &'static str = "triline-no3-count";
    const VERSION: u64 = 2;

    fn version(&self) -> u64 {
        if self.symmetry.is_some() { 2 } else { 1 }
    }
}

impl StoredCount {
    fn checksum(&self) -> u32 {
        let Self { size, lines, distinct, symmetry, part, parts, plan, tasks, done, weight, checksum: _ } = self;
        let more = symmetry.as_ref().map_or(String::new(), |StoredSymmetry { within, by_class, classes }| {
            format!(" {within} {by_class} {}", classes.join(" "))
        });
        crc32fast::hash(
            format!("{size} {lines} {distinct} {part} {parts} {plan} {tasks} {done} {weight}{more}").as_bytes(),
        )
    }

    fn partial_count(&self) -> Option<PartialCount> {
        let job =
            CountJob::new(self.size, self.lines.parse::<Lines>().ok()?, self.distinct).shard(self.part, self.parts)?;
        let mut partial_count = PartialCount::new(job, u64::from_str_radix(&self.plan, 16).ok()?, self.tasks);
        (partial_count.done, partial_count.weight) = (self.done, self.weight.parse().ok()?);
        if let Some(symmetry) = &self.symmetry {
            partial_count.job.within = symmetry.within.parse().ok()?;
            partial_count.job.by_class = symmetry.by_class;
            for (boards, text) in partial_count.classes.iter_mut().zip(&symmetry.classes) {
                *boards = text.parse().ok()?;
            }
        }
        (self.checksum == self.checksum() && partial_count.done <= partial_count.tasks).then_some(partial_count)
    }
}

/// Writes a partial count as one line of JSON.
pub fn write_partial_count(out: &mut dyn Write, partial_count: &PartialCount) -> std::io::Result<()> {
    let (CountJob { size, lines, distinct, part, parts, .. }, PartialCount { tasks, done, .. }) =
        (partial_count.job, *partial_count);
    let (lines, plan, weight) =
        (lines.name().into(), format!("{:016x}", partial_count.plan), partial_count.weight.to_string());
    let CountJob { within, by_class, .. } = partial_count.job;
    let classes = partial_count.classes.map(|boards| boards.to_string());
    let symmetry = (by_class || within != Class::Identity).then(|| StoredSymmetry {
        within: within.name().into(),
        by_class,
        classes,
    });
    let mut stored =
        StoredCount { size, lines, distinct, symmetry, part, parts, plan, tasks, done, weight, checksum: 0 };
    stored.checksum = stored.checksum();
    json::write(out, &stored)
}

/// Reads what [`write_partial_count`] wrote, and refuses it if it has been changed.
pub fn read_partial_count(source: impl Read) -> Result<PartialCount, ReadError> {
    json::read_file(source, |stored: StoredCount| {
        stored.partial_count().ok_or("the contents do not match their checksum".into())
    })
}
