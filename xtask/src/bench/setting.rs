//! A setter's questions beside the scripts that they replace.

use std::fs::File;

use anyhow::{Result, ensure};

use super::lab::{Lab, row, table, time};
use super::sets::Set;
use crate::binary::{cargo, root};

pub fn setting(lab: &Lab, sets: &[Set]) -> Result<()> {
    let columns = ["question", "puzzles", "found", "mean", "slowest", "of one search for each", "of the script"];
    table("A setter's questions, on one thread", columns);
    let generate =
        |flags: &str| lab.run(&format!("puzzle generate --seed 1 --size 14 --count 40 --level expert {flags}"));
    let finished = generate("")?.stdout;
    for dropped in [1, 3, 8, 20] {
        let drafts = finished.trim().split("\n\n").map(|puzzle| without_clues(puzzle, dropped));
        measure(lab, "open", &format!("14 × 14, less {dropped} of its clues"), drafts)?;
    }
    measure(
        lab,
        "repairs",
        "14 × 14 with a wrong clue",
        generate("--verdict none")?.stdout.trim().split("\n\n").map(Into::into),
    )?;
    let mut broken = sets.iter().filter(|set| set.name.starts_with("broken"));
    broken.try_for_each(|set| measure(lab, "repairs", &set.name, set.puzzles.iter().cloned()))
}

/// The puzzle without `count` of its clues, which are spread evenly.
fn without_clues(puzzle: &str, count: usize) -> String {
    let (clues, mut seen) = (puzzle.matches(['W', 'B']).count(), 0);
    let thin = |mark: char| {
        seen += usize::from(mark.is_alphabetic());
        if mark.is_alphabetic() && seen * count % clues < count { '-' } else { mark }
    };
    puzzle.chars().map(thin).collect()
}

/// Starting the command takes longer than the work, so an example times it inside one process.
fn measure(lab: &Lab, question: &str, name: &str, puzzles: impl Iterator<Item = String>) -> Result<()> {
    let on_one_line = |puzzle: String| Vec::from_iter(puzzle.split_whitespace().skip(1)).join(" ") + "\n";
    lab.write("lines.txt", &String::from_iter(puzzles.map(on_one_line)), 1)?;
    let words = "run --quiet --release -p triline-solver --example time_setting".split(' ');
    let output = cargo()
        .current_dir(root())
        .args(words)
        .arg(question)
        .stdin(File::open(lab.folder().join("lines.txt"))?)
        .output()?;
    ensure!(output.status.success(), "the timing failed: {}", String::from_utf8_lossy(&output.stderr));
    let figures: Vec<f64> =
        String::from_utf8(output.stdout)?.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    let column = |index: usize| figures.iter().copied().skip(index).step_by(4);
    let ([ours, script, plain, found], count) =
        ([0, 1, 2, 3].map(|index| column(index).sum::<f64>()), column(0).count() as f64);
    let times = [ours / count, column(0).fold(0.0, f64::max)].map(time);
    let ratios = [plain, script].map(|other| format!("{:.2}", ours / other));
    row([question.into(), name.into(), format!("{:.0}", found / count)].into_iter().chain(times).chain(ratios));
    Ok(())
}
