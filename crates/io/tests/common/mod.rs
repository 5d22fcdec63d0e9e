#![allow(dead_code, reason = "each test file uses a part")]

#[cfg(feature = "json")]
pub mod properties;

use std::path::{Path, PathBuf};

use triline_core::Rng;

/// A source of numbers below a bound.
pub fn random_below(seed: u64) -> impl FnMut(usize) -> usize {
    let mut rng = Rng::new(seed);
    move |bound| rng.remainder(bound)
}

pub fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures").join(path)
}

/// The names and contents of the files in a folder of fixtures, in order.
pub fn files(folder: &str) -> Vec<(String, Vec<u8>)> {
    let entries = std::fs::read_dir(fixture(folder)).unwrap().map(Result::unwrap);
    let mut files: Vec<_> =
        entries.map(|entry| (entry.file_name().into_string().unwrap(), std::fs::read(entry.path()).unwrap())).collect();
    files.sort();
    files
}

/// The name, contents and expected result of each file that other programs wrote, for one of the two problems.
pub fn samples(is_no3: bool) -> Vec<(String, Vec<u8>, String)> {
    let all: Vec<_> = ["inputs/read", "inputs/never-misread"].into_iter().flat_map(files).collect();
    let expected = |name: &str| {
        let wanted = format!("{}.expected", name.rsplit_once('.').unwrap().0);
        String::from_utf8(all.iter().find(|(other, _)| *other == wanted).unwrap().1.clone()).unwrap()
    };
    let inputs = all.iter().filter(|(name, _)| !name.ends_with(".expected") && name.starts_with("no3-") == is_no3);
    inputs.map(|(name, bytes)| (name.clone(), bytes.clone(), expected(name))).collect()
}

/// The text as it is, and as Windows, editors and spreadsheets save it again.
pub fn resaved(bytes: &[u8]) -> Vec<Vec<u8>> {
    let text = std::str::from_utf8(bytes).unwrap();
    let each_line = |change: &dyn Fn(&str) -> String| text.lines().map(|line| change(line) + "\n").collect::<String>();
    let as_field =
        |line: &str| if line.contains([',', '"']) { format!("\"{}\"", line.replace('"', "\"\"")) } else { line.into() };
    let texts = [
        text.into(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.replace('\n', "\r"),
        format!("\n\n{}\n\n\n", text),
        text.trim_end().into(),
        each_line(&|line| format!("{line}  ")),
        each_line(&|line| format!("    {line}")),
        each_line(&as_field),
    ];
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    texts.into_iter().map(String::into_bytes).chain([utf16]).collect()
}

/// The shortest failing text of each kind, so that one run shows them all.
#[derive(Default)]
pub struct Failures(std::collections::BTreeMap<String, String>);

impl Failures {
    pub fn check(&mut self, holds: bool, kind: impl std::fmt::Debug, report: impl FnOnce() -> String) {
        if !holds {
            let report = report();
            let kept = self.0.entry(format!("{kind:?}")).or_insert(report.clone());
            if report.len() < kept.len() {
                *kept = report;
            }
        }
    }

    pub fn assert_none(self) {
        assert!(
            self.0.is_empty(),
            "{}",
            self.0.iter().map(|(kind, report)| format!("{kind}: {report}\n")).collect::<String>()
        );
    }
}
