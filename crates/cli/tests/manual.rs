//! Every command in the README and the manual that needs only `triline` and a few seconds is run as it is written.
//!
//! In a block marked `sh`, each line is a command, and must succeed. A comment `# prints TEXT` is checked too, and
//! `# takes TIME` leaves a slow command out. A block marked `toml` that starts with `# NAME` is that file.
#![cfg(target_os = "linux")]

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use common::{Desk, SAMPLE, SOLUTION};

/// Commands that need a compiler, which `.ci/run` runs; a terminal; or Gradescope's folders.
const NOT_RUN: [&str; 5] = ["cargo ", "pip ", "triline puzzle play", "/autograder/", "# takes "];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The language and the text of each fenced block.
fn blocks(page: &str) -> Vec<(String, String)> {
    let text = fs::read_to_string(root().join(page)).unwrap();
    let fenced = text.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
    fenced.map(|(language, text)| (language.into(), text.into())).collect()
}

/// A folder with the files that the manual takes its reader to have.
fn readers_desk() -> Desk {
    let desk = Desk::new();
    desk.output(&format!(
        r#"set -e
        ln -s '{}'/{{fixtures,crates}} .
        mkdir bin class replies submissions
        for name in puzzle.txt puzzles.txt; do cp sample.txt $name; done
        triline puzzle solve sample.txt | tee class/ada.txt > replies/one.txt
        triline puzzle convert sample.txt --to png | tee shot.png > shot.jpg
        printf '[[section]]\ntitle = "One"\nsize = 6\ncount = 4\n' | sed '1i title = "A book"' > book.toml
        echo 'A 0' > game.txt
        triline no3 solve --size 6 --lines any --to code > catalogue.txt
        # These stand in for the students' programs, and for their interpreter.
        printf '#!/bin/sh\nexec triline puzzle solve\n' | tee solver > submissions/ada.py
        mkdir games && printf '#!/bin/sh\nexec triline no3 play\n' > games/ada
        chmod +x solver games/ada && ln -s /bin/sh bin/python3"#,
        root().display()
    ));
    desk
}

fn run(desk: &Desk, page: &str, command: &str) {
    let moves = "triline no3 solve --size 6 --moves 2>/dev/null";
    let input = if command.starts_with("triline no3 play") { moves } else { "true" };
    let ran = desk.run(&format!("set -o pipefail; HOME=$PWD PATH=$PWD/bin:$PATH; {input} | {{\n{command}\n}}"));
    assert_eq!(ran.code, Some(0), "{page}: {command}: {ran:?}");
    if let Some((_, expected)) = command.split_once("# prints ") {
        assert!(ran.stdout.contains(expected.trim()), "{page}: {command}: {ran:?}");
    }
}

/// Returns the number of commands that were run.
fn run_page(page: &str) -> usize {
    let (desk, mut count) = (readers_desk(), 0);
    for (language, text) in blocks(page) {
        match (language.as_str(), text.strip_prefix("# ").and_then(|text| text.split_once('\n'))) {
            ("toml", Some((name, shown))) if desk.path(name).exists() => assert_eq!(desk.read(name), shown),
            ("toml", Some((name, shown))) => desk.write(name, shown),
            ("sh", _) => {
                let is_run = |command: &&str| !NOT_RUN.iter().any(|sign| command.contains(sign));
                count += text.lines().filter(is_run).map(|command| run(&desk, page, command)).count();
                // A config is shown for the commands straight below it.
                desk.output("rm -f triline.toml");
            }
            _ => {}
        }
    }
    count
}

#[test]
fn the_readmes_commands_run() {
    assert!(run_page("README.md") >= 10);
}

#[test]
fn the_manuals_commands_run() {
    let names =
        fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let count: usize = names.filter(|name| name.ends_with(".md")).map(|name| run_page(&format!("docs/{name}"))).sum();
    assert!(count >= 30, "{count}");
}

#[test]
fn the_readme_shows_the_sample_beside_its_solution() {
    let (_, shown) = blocks("README.md").into_iter().find(|(language, _)| language == "text").unwrap();
    let rows = Vec::from_iter(shown.lines().skip(1).map(|line| Vec::from_iter(line.split_whitespace())));
    let column = |index: usize| String::from_iter(rows.iter().filter_map(|row| Some(format!("{}\n", row.get(index)?))));
    assert_eq!(column(0), SAMPLE);
    assert_eq!(column(1), SOLUTION);
}
