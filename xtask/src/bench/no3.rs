//! No-three-in-line: finding boards, and long counts.

use std::time::Instant;

use anyhow::{Result, ensure};

use super::lab::{Lab, at_least, row, table, time};

const SEEDS: usize = 9;
const SHARDS: usize = 16;
const REACH_SECONDS: f64 = 600.0;

fn peers(lab: &Lab) -> Vec<&str> {
    lab.peers.iter().map(String::as_str).filter(|&peer| peer != "cadical").collect()
}

/// The time to find 2n pieces, which are then judged by `no3 check`. `None` if it found fewer.
fn find(lab: &Lab, board: &str, size: usize, flags: &str) -> Result<Option<f64>> {
    let run = lab.run(&format!("no3 solve --size {size} {board} --points {flags}"))?;
    lab.write("points.txt", &run.stdout, 1)?;
    let verdict = lab.run(&format!("no3 check points.txt --size {size} {board}"))?.stdout;
    ensure!(verdict.starts_with("legal and finished"), "size {size} {flags}: {verdict}");
    Ok((run.stdout.lines().count() == 2 * size).then_some(run.seconds))
}

fn ask(lab: &Lab, peer: &str, size: usize, symmetry: &str, seed: usize, cap: f64) -> Result<Option<f64>> {
    let answer = lab.ask_peer(&format!("no3 {peer} {size} {symmetry} --seed {seed} --cap {cap}"))?.remove(0);
    Ok((answer.verdict == "found").then_some(answer.seconds))
}

/// The median over the seeds, or `None` as soon as most have passed the cap.
fn median(mut attempt: impl FnMut(usize) -> Result<Option<f64>>) -> Result<Option<f64>> {
    let mut times = Vec::new();
    for seed in 0..SEEDS {
        times.extend(attempt(seed)?);
        if seed + 1 - times.len() > SEEDS / 2 {
            return Ok(None);
        }
    }
    times.sort_by(f64::total_cmp);
    Ok(Some(times[SEEDS / 2]))
}

pub fn beside_peers(lab: &Lab) -> Result<()> {
    table(
        "Finding 2n pieces",
        ["n", "symmetry", "Triline"].into_iter().chain(peers(lab)).chain(["times the faster peer"]),
    );
    for (size, symmetry) in [(14, "none"), (16, "none"), (30, "quarter-turn"), (32, "quarter-turn")] {
        let flags = |seed: usize| format!("--symmetry {symmetry} --threads 1 --seed {seed} --timeout {}", lab.cap);
        let ours = median(|seed| find(lab, "--lines any", size, &flags(seed)))?;
        let theirs = peers(lab)
            .into_iter()
            .map(|peer| median(|seed| ask(lab, peer, size, symmetry, seed, lab.cap)))
            .collect::<Result<Vec<_>>>()?;
        let shown = |median: &Option<f64>| at_least(median.is_none(), time(median.unwrap_or(lab.cap)));
        let faster = theirs.iter().flatten().copied().reduce(f64::min);
        let ratio = ours
            .filter(|_| !theirs.is_empty())
            .map(|ours| at_least(faster.is_none(), format!("{:.0}", faster.unwrap_or(lab.cap) / ours)));
        row([size.to_string(), symmetry.into(), shown(&ours)]
            .into_iter()
            .chain(theirs.iter().map(shown))
            .chain([ratio.unwrap_or_default()]));
    }
    Ok(())
}

pub fn jobs(lab: &Lab) -> Result<()> {
    const COUNT: &str = "no3 count --size 13 --lines any";
    table("Counting boards", ["n = 13, any slope", "result"]);
    let (one, two) = (lab.run(&format!("{COUNT} --threads 1"))?, lab.run(&format!("{COUNT} --threads 2"))?);
    let shard = |part: usize| {
        lab.run(&format!("{COUNT} --threads 1 --shard {part}/{SHARDS} -o part-{part}.json")).map(|run| run.seconds)
    };
    let times = (1..=SHARDS).map(shard).collect::<Result<Vec<f64>>>()?;
    let merged =
        lab.run(&(1..=SHARDS).fold("no3 merge".to_owned(), |words, part| format!("{words} part-{part}.json")))?;
    ensure!(one.stdout == two.stdout && one.stdout == merged.stdout, "threads or shards change the count");
    row(["boards".into(), one.stdout.trim().into()]);
    row(["one thread".into(), time(one.seconds)]);
    row(["two threads over one".into(), format!("{:.2}", one.seconds / two.seconds)]);
    let slowest = times.iter().copied().fold(0.0, f64::max);
    row([
        format!("slowest of {SHARDS} shards over their mean"),
        format!("{:.2}", slowest * SHARDS as f64 / times.iter().sum::<f64>()),
    ]);

    table("Queens' lines", ["n", "time for 2n pieces", "memory"]);
    for size in [250, 500, 1000, 2000] {
        let seconds = find(lab, "--lines queens", size, "--threads 1")?
            .ok_or(anyhow::anyhow!("size {size}: fewer than 2n pieces"))?;
        row([size.to_string(), time(seconds), lab.peak_memory(&format!("no3 solve --size {size} --points"))?]);
    }
    Ok(())
}

pub fn reach(lab: &Lab) -> Result<()> {
    table("Ten minutes of even sizes from 20, with a quarter turn", ["solver", "largest n"]);
    for solver in ["Triline"].into_iter().chain(peers(lab)) {
        let (started, mut largest) = (Instant::now(), 0);
        for size in (20..).step_by(2) {
            let left = (REACH_SECONDS - started.elapsed().as_secs_f64()).max(0.001);
            let found = match solver {
                "Triline" => find(lab, "--lines any", size, &format!("--symmetry quarter-turn --timeout {left}"))?,
                peer => ask(lab, peer, size, "quarter-turn", 0, left)?,
            };
            let Some(_) = found else { break };
            largest = size;
        }
        row([solver.into(), largest.to_string()]);
    }
    Ok(())
}
