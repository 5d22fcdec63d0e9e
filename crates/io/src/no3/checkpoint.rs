//! A search's checkpoint.

use std::io::{Read, Write};

use serde::{Deserialize, Serialize};
use triline_core::Pos;
use triline_core::no3::SearchCheckpoint;

use crate::ReadError;
use crate::json::{self, Stored};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredCheckpoint {
    job: String,
    plan: String,
    done: u64,
    /// `[x, y]`
    points: Vec<[usize; 2]>,
    checksum: u32,
}

impl Stored for StoredCheckpoint {
    const FORMAT: &'static str = "triline-no3-search";
    const VERSION: u64 = 1;
}

impl StoredCheckpoint {
    fn checksum(&self) -> u32 {
        let points: String = self.points.iter().map(|[x, y]| format!(" {x},{y}")).collect();
        crc32fast::hash(format!("{} {} {}{points}", self.job, self.plan, self.done).as_bytes())
    }

    fn checkpoint(&self) -> Option<SearchCheckpoint> {
        let number = |text: &str| u64::from_str_radix(text, 16).ok();
        let best = self.points.iter().map(|&[x, y]| Pos::new(y, x)).collect();
        (self.checksum == self.checksum()).then_some(SearchCheckpoint::new(
            number(&self.job)?,
            number(&self.plan)?,
            self.done,
            best,
        ))
    }
}

/// Writes a checkpoint as one line of JSON.
pub fn write_checkpoint(out: &mut dyn Write, checkpoint: &SearchCheckpoint) -> std::io::Result<()> {
    let mut stored = StoredCheckpoint {
        job: format!("{:016x}", checkpoint.job),
        plan: format!("{:016x}", checkpoint.plan),
        done: checkpoint.done,
        points: checkpoint.best.iter().map(|at| [at.col, at.row]).collect(),
        checksum: 0,
    };
    stored.checksum = stored.checksum();
    json::write(out, &stored)
}

/// Reads what [`write_checkpoint`] wrote, and refuses it if it has been changed.
pub fn read_checkpoint(source: impl Read) -> Result<SearchCheckpoint, ReadError> {
    json::read_file(source, |stored: StoredCheckpoint| {
        stored.checkpoint().ok_or("the contents do not match their checksum".into())
    })
}
