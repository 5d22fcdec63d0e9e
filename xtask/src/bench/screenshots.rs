//! Reading screenshots: how many are right, and how long it takes beside decoding them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::lab::{Lab, row, table, time};
use crate::binary::{cargo, root};

/// Each picture in the folder has its puzzle in a `.expected` file. They are grouped by their names up to a `-`.
pub fn screenshots(lab: &Lab, folder: &Path) -> Result<()> {
    let mut groups = BTreeMap::<String, Vec<PathBuf>>::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))? {
        let path = entry?.path().canonicalize()?;
        if path.extension().is_some_and(|kind| ["png", "jpg", "jpeg", "webp"].iter().any(|known| kind == *known)) {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            groups.entry(name.split('-').next().unwrap_or_default().into()).or_default().push(path);
        }
    }
    table(
        "Screenshots",
        ["pictures", "as expected", "refused", "read otherwise", "decoding", "decoding and reading", "ratio"],
    );
    for (name, paths) in groups {
        let (mut right, mut refused, mut otherwise) = (0, 0, Vec::new());
        for path in &paths {
            fs::copy(path, lab.folder().join("picture"))?;
            let run = lab.try_run("puzzle convert picture --to tango --unique-lines=false")?;
            match run.code {
                Some(0) if in_order(&run.stdout) == in_order(&fs::read_to_string(path.with_extension("expected"))?) => {
                    right += 1
                }
                Some(0) => otherwise.push(path.file_name().unwrap_or_default().to_string_lossy()),
                _ => refused += 1,
            }
        }
        let [decoding, reading] = mean_times(&paths)?;
        let counts = [format!("{name}: {}", paths.len()), right.to_string(), refused.to_string(), otherwise.join(", ")];
        row(counts.into_iter().chain([time(decoding), time(reading), format!("{:.1}", reading / decoding)]));
    }
    Ok(())
}

/// The rows as they stand, and the signs sorted.
fn in_order(puzzle: &str) -> [Vec<&str>; 2] {
    let (mut signs, rows): (Vec<_>, Vec<_>) = puzzle.lines().partition(|line| line.starts_with('r'));
    signs.sort_unstable();
    [rows, signs]
}

/// Starting the command takes as long as decoding, so an example times both inside one process.
fn mean_times(paths: &[PathBuf]) -> Result<[f64; 2]> {
    let words = "run --quiet --release -p triline-vision --example time_screenshots";
    let output = cargo().current_dir(root()).args(words.split(' ')).args(paths).output()?;
    ensure!(output.status.success(), "the timing failed: {}", String::from_utf8_lossy(&output.stderr));
    let seconds: Vec<f64> =
        String::from_utf8(output.stdout)?.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    Ok([0, 1].map(|which| seconds.iter().skip(which).step_by(2).sum::<f64>() / paths.len() as f64))
}
