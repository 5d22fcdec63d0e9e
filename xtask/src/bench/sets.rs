//! The puzzles to measure on.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::lab::Lab;

pub struct Set {
    pub name: String,
    /// Each with the empty line after it.
    pub puzzles: Vec<String>,
    /// `--unique-lines`, or nothing.
    pub rule: &'static str,
    /// Published levels, from a `.levels` file beside it: a number for each puzzle.
    pub levels: Option<String>,
}

impl Set {
    fn new(name: &str, text: &str, unique_lines: bool) -> Self {
        let puzzles = text.replace('\r', "").trim().split("\n\n").map(|puzzle| format!("{puzzle}\n\n")).collect();
        Self { name: name.into(), puzzles, rule: if unique_lines { "--unique-lines" } else { "" }, levels: None }
    }

    /// Writes the set to `once.txt`, and to `many.txt` as often as takes `command` about `seconds`. Returns how often.
    pub fn lay_out(&self, lab: &Lab, command: &str, seconds: f64) -> Result<usize> {
        let (text, mut copies) = (self.puzzles.concat(), 1);
        lab.write("once.txt", &text, 1)?;
        // The first guess is spoilt by start-up, so it is made twice.
        for _ in 0..2 {
            lab.write("many.txt", &text, copies)?;
            let taken = lab.run(&format!("{command} many.txt {}", self.rule))?.seconds;
            copies = (copies as f64 * seconds / taken).ceil() as usize;
        }
        lab.write("many.txt", &text, copies).map(|()| copies)
    }
}

pub fn read(folder: &Path, unique_lines: &[String]) -> Result<Vec<Set>> {
    let mut sets = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))? {
        let path = entry?.path();
        if let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".txt")) {
            let set = Set::new(name, &fs::read_to_string(&path)?, unique_lines.iter().any(|unique| unique == name));
            sets.push(Set { levels: fs::read_to_string(path.with_extension("levels")).ok(), ..set });
        }
    }
    ensure!(!sets.is_empty(), "{} has no .txt file", folder.display());
    sets.sort_by_key(|set| (set.puzzles[0].len(), set.name.clone()));
    Ok(sets)
}

pub fn make(lab: &Lab) -> Result<Vec<Set>> {
    let generate = |flags: &str| lab.run(&format!("puzzle generate --seed 1 {flags}")).map(|run| run.stdout);
    let mut sets = vec![Set::new("hard-10", &generate("--size 10 --level hard --count 200 --unique-lines")?, true)];
    for (size, count) in [(14, 60), (20, 20), (30, 5)] {
        sets.push(Set::new(
            &format!("expert-{size}"),
            &generate(&format!("--size {size} --level expert --count {count}"))?,
            false,
        ));
    }
    // With every second clue gone, a puzzle has a great many solutions.
    let mut keeps = false;
    let thin = |mark: char| {
        keeps ^= mark.is_alphabetic();
        if mark.is_alphabetic() && !keeps { '-' } else { mark }
    };
    sets.push(Set::new(
        "sparse-40",
        &generate("--size 40 --level easy --count 3")?.chars().map(thin).collect::<String>(),
        false,
    ));
    Ok(sets)
}
