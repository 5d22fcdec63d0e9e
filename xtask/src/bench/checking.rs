//! Solving puzzles, proving them unique, multiple or unsolvable, and counting.

use anyhow::{Result, ensure};

use super::lab::{Answer, Lab, at_least, number_after, row, table, time};
use super::sets::Set;

const CHECK: &str = "puzzle check --threads 1";
const SOLVE: &str = "puzzle solve --threads 1";

pub fn solving(lab: &Lab, sets: &[Set]) -> Result<()> {
    let columns = ["puzzles", "count", "Triline"].into_iter().chain(lab.peers.iter().map(String::as_str));
    table("Solving", columns.chain(["times the fastest peer", "times our `check`"]));
    for set in sets {
        let copies = set.lay_out(lab, SOLVE, 0.5)? as f64;
        let solving = lab.steady(&format!("{SOLVE} many.txt {}", set.rule))?.seconds / copies;
        let checking = lab.steady(&format!("{CHECK} many.txt {}", set.rule))?.seconds / copies;
        let verdicts = lab.run(&format!("{CHECK} once.txt {}", set.rule))?.stdout;
        verify_solutions(lab, set, &verdicts)?;
        let (mut cells, mut peers_times) =
            (vec![set.name.clone(), set.puzzles.len().to_string(), time(solving)], vec![]);
        for peer in &lab.peers {
            let answers = lab.ask_peer(&format!("puzzles {peer} once.txt --first --cap {} {}", lab.cap, set.rule))?;
            let agrees = |(answer, ours): (&Answer, &str)| {
                answer.verdict == "unknown" || (answer.verdict == "none") == (ours == "none")
            };
            ensure!(answers.iter().zip(verdicts.lines()).all(agrees), "{}: {peer} solves other puzzles", set.name);
            let total: f64 = answers.iter().map(|answer| answer.seconds).sum();
            cells.push(at_least(answers.iter().any(|answer| answer.verdict == "unknown"), time(total)));
            peers_times.push(total);
        }
        let fastest = peers_times.into_iter().reduce(f64::min);
        cells.push(fastest.map_or(String::new(), |fastest| format!("{:.1}", fastest / solving)));
        cells.push(format!("{:.2}", checking / solving));
        row(cells);
    }
    Ok(())
}

pub fn beside_peers(lab: &Lab, sets: &[Set]) -> Result<()> {
    let columns = ["puzzles", "count", "Triline"].into_iter().chain(lab.peers.iter().map(String::as_str));
    table("Checking", columns.chain(["times the fastest peer", "our slowest puzzle", "that peer's slowest"]));
    for set in sets {
        let copies = set.lay_out(lab, CHECK, 0.5)?;
        let run = lab.steady(&format!("{CHECK} many.txt {}", set.rule))?;
        let (ours, verdicts) =
            (run.seconds / copies as f64, lab.run(&format!("{CHECK} once.txt {}", set.rule))?.stdout);
        ensure!(run.stdout == verdicts.repeat(copies), "{}: the verdicts change from copy to copy", set.name);
        verify_solutions(lab, set, &verdicts)?;
        let (mut cells, mut fastest) =
            (vec![set.name.clone(), set.puzzles.len().to_string(), time(ours)], None::<(f64, f64)>);
        for peer in &lab.peers {
            let answers = lab.ask_peer(&format!("puzzles {peer} once.txt --cap {} {}", lab.cap, set.rule))?;
            let agrees = answers
                .iter()
                .zip(verdicts.lines())
                .all(|(answer, ours)| answer.verdict == ours || answer.verdict == "unknown");
            ensure!(agrees && answers.len() == set.puzzles.len(), "{}: {peer} gives other verdicts", set.name);
            let (total, slowest) = answers
                .iter()
                .fold((0.0, 0.0), |(total, slowest), answer| (total + answer.seconds, answer.seconds.max(slowest)));
            cells.push(at_least(answers.iter().any(|answer| answer.verdict == "unknown"), time(total)));
            fastest = fastest.filter(|&(best, _)| best <= total).or(Some((total, slowest)));
        }
        cells.push(fastest.map_or(String::new(), |(total, _)| format!("{:.1}", total / ours)));
        cells.extend([time(slowest_alone(lab, set)?), fastest.map_or(String::new(), |(_, slowest)| time(slowest))]);
        row(cells);
    }
    Ok(())
}

/// Each solution keeps its clues and the rules, judged here from the text alone.
fn verify_solutions(lab: &Lab, set: &Set, verdicts: &str) -> Result<()> {
    let solutions = lab.run(&format!("puzzle solve once.txt {}", set.rule))?.stdout;
    let are_valid = |lines: &[String]| {
        let is_valid = |line: &String| {
            !line.contains("WWW")
                && !line.contains("BBB")
                && ['W', 'B'].map(|mark| 2 * line.matches(mark).count()) == [line.len(); 2]
        };
        lines
            .iter()
            .enumerate()
            .all(|(index, line)| is_valid(line) && (set.rule.is_empty() || !lines[..index].contains(line)))
    };
    ensure!(solutions.split("\n\n").count() == set.puzzles.len(), "{}: a solution is missing", set.name);
    for ((puzzle, solution), verdict) in set.puzzles.iter().zip(solutions.split("\n\n")).zip(verdicts.lines()) {
        let rows: Vec<String> = solution.lines().map(Into::into).collect();
        let clues: String = puzzle.lines().skip(1).collect();
        let is_right = if verdict == "none" {
            rows == ["No solution."]
        } else {
            let columns: Vec<String> =
                (0..rows[0].len()).map(|col| rows.iter().map(|row| &row[col..=col]).collect()).collect();
            let keeps_clues = clues.len() == rows.concat().len()
                && clues.chars().zip(rows.concat().chars()).all(|(clue, mark)| clue == '-' || clue == mark);
            keeps_clues && are_valid(&rows) && are_valid(&columns)
        };
        ensure!(is_right, "{}: a wrong solution for\n{puzzle}", set.name);
    }
    Ok(())
}

/// The solving time of the slowest puzzle, each in a process of its own, at the better of two tries.
fn slowest_alone(lab: &Lab, set: &Set) -> Result<f64> {
    set.puzzles.iter().try_fold(0.0, |slowest: f64, puzzle| {
        lab.write("one.txt", puzzle, 1)?;
        let measure = || number_after(&lab.run(&format!("{CHECK} one.txt --stats {}", set.rule))?.stderr, "solving");
        let first = measure()?;
        Ok(if first > slowest { first.min(measure()?).max(slowest) } else { slowest })
    })
}

pub fn strategies(lab: &Lab, sets: &[Set]) -> Result<()> {
    const STRATEGIES: [&str; 5] = ["auto", "activity", "most-constrained", "random", "naive"];
    table("Strategies", ["puzzles"].into_iter().chain(STRATEGIES));
    for set in sets {
        lab.write("once.txt", &set.puzzles.concat(), 1)?;
        let verdicts = lab.run(&format!("{CHECK} once.txt {}", set.rule))?.stdout;
        let mut cells = vec![set.name.clone()];
        for strategy in STRATEGIES {
            let timeout = lab.cap / set.puzzles.len() as f64;
            let run =
                lab.run(&format!("{CHECK} once.txt --stats --strategy {strategy} --timeout {timeout} {}", set.rule))?;
            let agrees =
                run.stdout.lines().zip(verdicts.lines()).all(|(found, known)| found == known || found == "unknown");
            ensure!(agrees, "{}: {strategy} gives other verdicts", set.name);
            cells.push(match run.stdout.matches("unknown").count() {
                0 => time(number_after(&run.stderr, "solving")?),
                unknown => format!("{unknown} timed out"),
            });
        }
        row(cells);
    }
    Ok(())
}

pub fn counts(lab: &Lab) -> Result<()> {
    table("Counting", ["empty grid", "solutions", "time", "two threads over one", "memory"]);
    for (size, rule) in [(8, ""), (10, ""), (12, ""), (8, "--unique-lines"), (10, "--unique-lines")] {
        lab.write_empty(size)?;
        let command = |threads: usize| format!("puzzle count empty.txt --threads {threads} {rule}");
        let (run, on_two) = (lab.run(&command(1))?, lab.run(&command(2))?);
        ensure!(run.stdout == on_two.stdout, "{size} × {size} {rule}: the threads change the count");
        row([
            format!("{size} × {size} {rule}").trim().into(),
            run.stdout.trim().into(),
            time(run.seconds),
            format!("{:.2}", run.seconds / on_two.seconds),
            lab.peak_memory(&command(2))?,
        ]);
    }
    Ok(())
}
