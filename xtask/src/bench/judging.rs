//! What the judge adds to running programs, and how marking grows with a reply.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};

use super::lab::{Lab, row, table, time};

const SUBMISSIONS: usize = 30;

pub fn judging(lab: &Lab) -> Result<()> {
    table("Judging 30 submissions, on one thread", ["programs", "running them", "judging them", "ratio"]);
    for (problem, work) in [("puzzle", "solve"), ("no3", "play")] {
        lab.run(&format!("{problem} judge --write-cases {problem}"))?;
        let script = lab.folder().join("program.sh");
        fs::write(&script, format!("exec '{}' {problem} {work}\n", lab.binary().display()))?;
        let files =
            fs::read_dir(lab.folder().join(problem))?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        let inputs = files.iter().filter(|path| path.extension().is_some_and(|kind| kind == "in"));
        let started = Instant::now();
        for input in std::iter::repeat_n(inputs, SUBMISSIONS).flatten() {
            Command::new("sh").arg(&script).stdin(File::open(input)?).stderr(Stdio::null()).output()?;
        }
        let running = started.elapsed().as_secs_f64();
        let judged = lab.run(&format!("{problem} judge --threads 1 --run sh{}", " program.sh".repeat(SUBMISSIONS)))?;
        ensure!(judged.code == Some(0), "a right program failed: {}", judged.stdout);
        row([
            format!("`triline {problem} {work}`"),
            time(running),
            time(judged.seconds),
            format!("{:.2}", judged.seconds / running),
        ]);
    }

    table("Marking a reply", ["reply", "time", "for each MB"]);
    let puzzle = lab.run("puzzle generate --size 6 --seed 1")?.stdout;
    lab.write("puzzle.txt", &puzzle, 1)?;
    let tries = format!(
        "Row 1 needs 3 W, as in <b>W B W</b>. From\n{puzzle}\nI get\n{}\n",
        lab.run("puzzle solve puzzle.txt")?.stdout
    );
    for megabytes in [1, 4, 16] {
        lab.write("reply.txt", &tries, (megabytes << 20) / tries.len())?;
        let marked = lab.steady("puzzle mark --reply puzzle.txt reply.txt")?;
        ensure!(marked.code == Some(0), "a right reply failed: {}", marked.stdout);
        row([format!("{megabytes} MB"), time(marked.seconds), time(marked.seconds / megabytes as f64)]);
    }
    Ok(())
}
