//! Reading screenshots: how many are right, and how long it takes beside decoding them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::lab::{Lab, row, table, time};
use crate::binary::{cargo, root};

/// The pictures in a folder, by their names up to a `-`, and those in each folder within it, by that folder's name.
fn groups(folder: &Path) -> Result<BTreeMap<String, Vec<PathBuf>>> {
    let mut groups = BTreeMap::<String, Vec<PathBuf>>::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))? {
        let path = entry?.path().canonicalize()?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        if path.is_dir() {
            groups.insert(format!("{name}/"), self::groups(&path)?.into_values().flatten().collect());
        } else if ["png", "jpg", "jpeg", "webp"].iter().any(|known| extension == *known) {
            groups.entry(name.split('-').next().unwrap_or_default().into()).or_default().push(path);
        }
    }
    groups.retain(|_, paths| !paths.is_empty());
    Ok(groups)
}

/// A picture's puzzle: in the `.expected` file of its name or, for a spoiled one such as `board-055-small.png`, in that
/// of its original in `folder`.
fn label(picture: &Path, folder: &Path) -> Option<String> {
    let read = |path: &Path| fs::read_to_string(path.with_extension("expected")).ok();
    read(picture).or_else(|| read(&folder.join(picture.file_stem()?.to_str()?.rsplit_once('-')?.0)))
}

pub fn screenshots(lab: &Lab, folder: &Path) -> Result<()> {
    table(
        "Screenshots",
        [
            "pictures",
            "as expected",
            "read, with no label",
            "refused",
            "read otherwise",
            "decoding",
            "decoding and reading",
            "ratio",
        ],
    );
    for (name, paths) in groups(folder)? {
        let (mut right, mut unlabelled, mut refused, mut otherwise) = (0, 0, 0, Vec::new());
        for path in &paths {
            fs::copy(path, lab.folder().join("picture"))?;
            let run = lab.try_run("puzzle convert picture --to tango --unique-lines=false")?;
            match (run.code, label(path, folder)) {
                (Some(0), None) => unlabelled += 1,
                (Some(0), Some(label)) if in_order(&run.stdout) == in_order(&label) => right += 1,
                (Some(0), _) => otherwise.push(path.file_name().unwrap_or_default().to_string_lossy()),
                _ => refused += 1,
            }
        }
        let [decoding, reading] = mean_times(&paths)?;
        let counts = [
            format!("{name}: {}", paths.len()),
            right.to_string(),
            unlabelled.to_string(),
            refused.to_string(),
            otherwise.join(", "),
        ];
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
