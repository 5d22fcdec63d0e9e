//! Golden transcripts. `fixtures/README.md` says how to write a case.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::binary::Triline;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    /// Split at spaces.
    args: String,
    #[serde(default)]
    stdin: String,
    config: Option<String>,
    #[serde(default)]
    files: BTreeMap<String, String>,
    /// Files to copy in, named from `fixtures/`.
    #[serde(default)]
    copy: Vec<PathBuf>,
}

/// Brings the transcripts up to date or, with `check`, only looks. Returns what was not up to date.
pub fn run(triline: &Triline, fixtures: &Path, check: bool) -> Result<Vec<String>> {
    let folder = fixtures.join("golden");
    let paths = fs::read_dir(&folder)?.map(|entry| Ok(entry?.path())).collect::<Result<BTreeSet<PathBuf>>>()?;
    let with = |extension: &'static str| {
        paths.iter().filter(move |path| path.extension().is_some_and(|found| found == extension))
    };
    let name = |path: &Path| path.strip_prefix(root_of(fixtures)).unwrap_or(path).display().to_string();
    let mut faults = Vec::new();
    for case in with("toml") {
        let (path, fresh) =
            (case.with_extension("transcript"), transcript(triline, fixtures, case).with_context(|| name(case))?);
        match fs::read_to_string(&path) {
            Ok(stored) if stored == fresh => continue,
            Ok(stored) => faults.push(
                similar::TextDiff::from_lines(&stored, &fresh).unified_diff().header(&name(&path), "now").to_string(),
            ),
            Err(_) => faults.push(format!("{} has no transcript", name(case))),
        }
        if !check {
            fs::write(path, fresh)?;
        }
    }
    for orphan in with("transcript").filter(|path| !paths.contains(&path.with_extension("toml"))) {
        faults.push(format!("{} has no case", name(orphan)));
        if !check {
            fs::remove_file(orphan)?;
        }
    }
    Ok(faults)
}

fn root_of(fixtures: &Path) -> &Path {
    fixtures.parent().unwrap_or(fixtures)
}

fn transcript(triline: &Triline, fixtures: &Path, path: &Path) -> Result<String> {
    let (case, scratch): (Case, _) = (toml::from_str(&fs::read_to_string(path)?)?, tempfile::tempdir()?);
    let folder = scratch.path();
    let named = case.files.iter().map(|(name, text)| (name.as_str(), text));
    for (name, text) in
        named.chain(case.config.iter().map(|config| ("triline.toml", config))).chain([(".stdin", &case.stdin)])
    {
        fs::write(folder.join(name), text)?;
    }
    for file in &case.copy {
        let copy = folder.join(file.file_name().unwrap_or_default());
        fs::copy(fixtures.join(file), copy).with_context(|| format!("cannot copy {}", file.display()))?;
    }
    let output = triline.command(folder, &case.args).stdin(File::open(folder.join(".stdin"))?).output()?;
    let section = |name: &str, bytes: &[u8]| match String::from_utf8_lossy(bytes) {
        text if text.is_empty() => String::new(),
        text if text.ends_with('\n') => format!("--- {name}\n{text}"),
        text => format!("--- {name}, with no newline at the end\n{text}\n"),
    };
    let code = output.status.code().context("it was killed")?;
    Ok(format!(
        "$ triline {}\n{}{}--- exit {code}\n",
        case.args,
        section("stdout", &output.stdout),
        section("stderr", &output.stderr)
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_transcript_is_fresh() {
        let faults = run(&Triline::build(false).unwrap(), &crate::binary::root().join("fixtures"), true).unwrap();
        assert!(faults.is_empty(), "{}\nIf these changes are meant, run `cargo xtask golden`.", faults.join("\n"));
    }

    #[test]
    fn stale_missing_and_orphaned_transcripts_are_found_and_mended() {
        let (triline, fixtures) = (Triline::build(false).unwrap(), tempfile::tempdir().unwrap());
        let folder = fixtures.path().join("golden");
        fs::create_dir(&folder).unwrap();
        let case = "args = 'no3 count --size 3'";
        for (name, text) in
            [("stale.toml", case), ("stale.transcript", "old\n"), ("missing.toml", case), ("orphan.transcript", "")]
        {
            fs::write(folder.join(name), text).unwrap();
        }
        let faults = |check| run(&triline, fixtures.path(), check).unwrap().len();
        assert_eq!([faults(true), faults(true), faults(false), faults(true)], [3, 3, 3, 0]);
    }
}
