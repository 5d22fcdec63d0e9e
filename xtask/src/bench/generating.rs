//! The generator's speed, and what its grades are worth.

use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::lab::{Lab, row, table, time};
use super::sets::Set;

const LEVELS: [&str; 4] = ["easy", "medium", "hard", "expert"];
const UNRULY_COUNT: usize = 200;
const MASKS: usize = 20;

pub fn beside_unruly(lab: &Lab) -> Result<()> {
    table("Generating", ["generator", "puzzle", "time for one", "in Unruly's 14x14dn puzzles"]);
    // Debian keeps games off root's path.
    let unruly = ["sgt-unruly", "/usr/games/sgt-unruly"].into_iter().find_map(|program| {
        let started = Instant::now();
        let output = Command::new(program).args(["--generate", &UNRULY_COUNT.to_string(), "14x14dn"]).output().ok()?;
        output.status.success().then(|| started.elapsed().as_secs_f64() / UNRULY_COUNT as f64)
    });
    row(["Unruly".into(), "14x14dn".into(), unruly.map_or("sgt-unruly is not installed".into(), time), "1".into()]);
    for (size, level, count) in [(14, "medium", 1000), (20, "expert", 25), (30, "hard", 25)] {
        let run =
            lab.run(&format!("puzzle generate --threads 1 --seed 1 --size {size} --level {level} --count {count}"))?;
        lab.write("made.txt", &run.stdout, 1)?;
        ensure!(
            lab.run("puzzle grade made.txt")?.stdout == format!("{level}\n").repeat(count),
            "a generated puzzle is not {level}"
        );
        for peer in lab.peers.iter().take(1) {
            let answers = lab.ask_peer(&format!("puzzles {peer} made.txt --cap {}", lab.cap))?;
            ensure!(
                answers.iter().all(|answer| answer.verdict == "unique"),
                "{peer} does not find every generated puzzle unique"
            );
        }
        let each = run.seconds / count as f64;
        row([
            "Triline".into(),
            format!("{size} × {size} {level}"),
            time(each),
            unruly.map_or(String::new(), |unit| format!("{:.3}", each / unit)),
        ]);
    }
    Ok(())
}

/// Masks from the givens of each set's first puzzles of 10 × 10, and the cost of `--exclude`.
pub fn to_order(lab: &Lab, sets: &[Set]) -> Result<()> {
    table("Masks of 10 × 10", ["givens of", "masks", "found within 5 s", "median time"]);
    for set in sets {
        let grids = set.puzzles.iter().filter_map(|puzzle| puzzle.strip_prefix("10\n")).take(MASKS);
        let (mut times, mut found) = (Vec::new(), 0);
        for mask in grids.map(|grid| grid.replace(['W', 'B'], "#").replace('-', ".")) {
            lab.write("mask.txt", &mask, 1)?;
            let made = lab.try_run(&format!("puzzle generate --threads 1 --seed 1 --mask mask.txt {}", set.rule))?;
            times.push(made.seconds);
            if let Some(grid) = made.stdout.strip_prefix("10\n") {
                lab.write("made.txt", &made.stdout, 1)?;
                let is_unique = lab.run(&format!("puzzle check made.txt {}", set.rule))?.stdout == "unique\n";
                ensure!(
                    is_unique && grid.replace(['W', 'B'], "#").replace('-', ".").trim() == mask.trim(),
                    "a wrong puzzle"
                );
                found += usize::from(made.seconds <= 5.0);
            }
        }
        times.sort_by(f64::total_cmp);
        if let Some(&median) = times.get(times.len() / 2) {
            row([set.name.clone(), times.len().to_string(), found.to_string(), time(median)]);
        }
    }
    table("10,000 puzzles of 10 × 10", ["level", "alone", "with --exclude of 10,000 others", "ratio"]);
    for level in ["easy", "medium"] {
        let generate = format!("puzzle generate --threads 1 --size 10 --count 10000 --level {level}");
        lab.write("old.txt", &lab.run(&format!("{generate} --seed 1"))?.stdout, 1)?;
        let alone = lab.steady(&format!("{generate} --seed 2"))?.seconds;
        let excluding = lab.steady(&format!("{generate} --seed 2 --exclude old.txt"))?.seconds;
        row([level.into(), time(alone), time(excluding), format!("{:.2}", excluding / alone)]);
    }
    Ok(())
}

pub fn grades(lab: &Lab, sets: &[Set]) -> Result<()> {
    for (set, levels) in sets.iter().filter_map(|set| Some((set, set.levels.as_ref()?))) {
        lab.write("once.txt", &set.puzzles.concat(), 1)?;
        let grades = lab.run(&format!("puzzle grade once.txt {}", set.rule))?.stdout;
        let ours: Option<Vec<usize>> =
            grades.lines().map(|grade| LEVELS.iter().position(|&level| level == grade)).collect();
        let ours = ours.with_context(|| format!("{}: a puzzle has no grade", set.name))?;
        let theirs: Vec<usize> = levels.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        ensure!(ours.len() == theirs.len(), "{}: the levels do not match the puzzles", set.name);
        table(&format!("Grades of {}", set.name), ["published level"].into_iter().chain(LEVELS));
        for level in theirs.iter().copied().collect::<std::collections::BTreeSet<usize>>() {
            let count =
                |grade: usize| ours.iter().zip(&theirs).filter(|&pair| pair == (&grade, &level)).count().to_string();
            row([level.to_string()].into_iter().chain((0..LEVELS.len()).map(count)));
        }
        let graded = lab.run(&format!("puzzle grade once.txt --json {}", set.rule))?.stdout;
        let score =
            |line: &str| Some(serde_json::from_str::<serde_json::Value>(line).ok()?["score"].as_u64()? as usize);
        let scores: Vec<usize> = graded.lines().map(score).collect::<Option<_>>().context("a puzzle has no score")?;
        let [of_levels, of_scores] = [ours, scores].map(|values| rank_correlation(&values, &theirs));
        println!("\nSpearman's rank correlation: {of_levels:.3} for the levels, and {of_scores:.3} for the scores");
    }
    Ok(())
}

/// Ties share the mean of their ranks.
fn rank_correlation(a: &[usize], b: &[usize]) -> f64 {
    let centred_ranks = |values: &[usize]| -> Vec<f64> {
        values.iter().map(|value| values.iter().map(|other| f64::from(value.cmp(other) as i8)).sum()).collect()
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (a, b) = (centred_ranks(a), centred_ranks(b));
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}

#[test]
fn rank_correlation_matches_a_worked_example() {
    // Ranks 1.5, 1.5, 3, 4 against 1, 2, 4, 3.
    assert!((rank_correlation(&[0, 0, 5, 9], &[1, 2, 4, 3]) - 3.5 / (4.5_f64 * 5.0).sqrt()).abs() < 1e-12);
}
