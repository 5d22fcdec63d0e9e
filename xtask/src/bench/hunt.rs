//! A hunt for puzzles on which a general solver beats us. Each climb keeps the changes that slow us down. The peers are
//! slow to start, so they are asked only at its end, and some climbs go on from the worst ratio so far.

use std::fs;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use triline_core::Rng;

use super::lab::{Lab, at_least, number_after, row, table, time};
use super::mutant::Mutant;
use crate::binary::root;

/// Below this many seconds nobody minds who is faster.
const NOTICEABLE: f64 = 0.1;
const MAX_SECONDS: f64 = 1.0;
const CHANGES_A_CLIMB: usize = 400;
const MAX_SIDE: usize = 40;

struct Timed {
    mutant: Mutant,
    seconds: f64,
    verdict: String,
}

pub fn hunt(lab: &Lab, minutes: f64, seed: u64) -> Result<()> {
    ensure!(!lab.peers.is_empty(), "the hunt needs a peer");
    let folder = root().join("target/hunt");
    fs::create_dir_all(&folder)?;
    table(
        "Puzzles on which a peer is faster",
        ["file in target/hunt", "puzzle", "verdict", "Triline", "peer", "its time"],
    );
    let (end, mut rng) = (Instant::now() + Duration::from_secs_f64(60.0 * minutes), Rng::new(seed));
    let (mut climbs, mut losses, mut worst) = (0, 0, None::<(f64, Mutant)>);
    while Instant::now() < end {
        climbs += 1;
        let start =
            worst.take_if(|_| rng.remainder(4) == 0).map_or_else(|| fresh(lab, &mut rng), |(_, mutant)| Ok(mutant))?;
        let top = climb(lab, start, &mut rng)?;
        let Some((peer, seconds)) = fastest_peer(lab, &top)? else { continue };
        if top.seconds > NOTICEABLE && seconds < top.seconds {
            losses += 1;
            let name = format!("{seed}-{climbs}{}.txt", if top.mutant.unique_lines { "-unique" } else { "" });
            fs::write(folder.join(&name), top.mutant.to_string())?;
            let ours = at_least(top.verdict == "unknown", time(top.seconds));
            row([name, top.mutant.describe(), top.verdict, ours, peer, time(seconds)]);
        } else if worst.as_ref().is_none_or(|(ratio, _)| top.seconds / seconds > *ratio) {
            worst = Some((top.seconds / seconds, top.mutant));
        }
    }
    println!("\n{losses} of {climbs} climbs ended on a puzzle that takes us over {NOTICEABLE} s and a peer less.");
    Ok(())
}

/// A solved grid of any shape and variant.
fn fresh(lab: &Lab, rng: &mut Rng) -> Result<Mutant> {
    let side = |rng: &mut Rng| MAX_SIDE - 2 * rng.remainder(12) - usize::from(rng.remainder(5) == 0);
    let height = side(rng);
    let width = if rng.remainder(3) == 0 { side(rng) } else { height };
    let (takes_signs, unique_lines) = ((rng.remainder(2) == 0), (rng.remainder(3) == 0));
    let words = format!("puzzle generate --odd --size {height}x{width} --level easy --seed {}", rng.remainder(1 << 30));
    lab.write("mutant.txt", &lab.run(&format!("{words} --unique-lines --threads 1"))?.stdout, 1)?;
    let solution = lab.run("puzzle solve mutant.txt --odd --unique-lines --threads 1")?.stdout.parse()?;
    Ok(Mutant::new(solution, takes_signs, unique_lines))
}

fn climb(lab: &Lab, start: Mutant, rng: &mut Rng) -> Result<Timed> {
    let mut top = measure(lab, start)?;
    for _ in 0..CHANGES_A_CLIMB {
        if top.seconds > 3.0 * NOTICEABLE {
            break;
        }
        let child = measure(lab, top.mutant.child(rng))?;
        // Times are noisy, and a climb must be able to cross level ground.
        top = if child.seconds > 0.9 * top.seconds { child } else { top };
    }
    Ok(top)
}

fn rule(mutant: &Mutant) -> &'static str {
    if mutant.unique_lines { "--unique-lines" } else { "" }
}

fn measure(lab: &Lab, mutant: Mutant) -> Result<Timed> {
    lab.write("mutant.txt", &mutant.to_string(), 1)?;
    let flags = format!("--odd --threads 1 --stats --timeout {MAX_SECONDS} {}", rule(&mutant));
    let run = lab.run(&format!("puzzle check mutant.txt {flags}"))?;
    Ok(Timed { mutant, seconds: number_after(&run.stderr, "solving")?, verdict: run.stdout.trim().into() })
}

/// Of those that finish in the time that we are given, unless we were too quick for it to matter.
fn fastest_peer(lab: &Lab, ours: &Timed) -> Result<Option<(String, f64)>> {
    lab.write("mutant.txt", &ours.mutant.to_string(), 1)?;
    let mut fastest: Option<(String, f64)> = None;
    for peer in lab.peers.iter().filter(|_| ours.seconds > NOTICEABLE / 10.0) {
        let cap = fastest.as_ref().map_or(MAX_SECONDS, |(_, seconds)| *seconds);
        let answer = lab.ask_peer(&format!("puzzles {peer} mutant.txt --cap {cap} {}", rule(&ours.mutant)))?.remove(0);
        let agrees = answer.verdict == ours.verdict || answer.verdict == "unknown" || ours.verdict == "unknown";
        ensure!(agrees, "we say {} and {peer} says {} of\n{}", ours.verdict, answer.verdict, ours.mutant);
        if answer.verdict != "unknown" && answer.seconds < cap {
            fastest = Some((peer.clone(), answer.seconds));
        }
    }
    Ok(fastest)
}
