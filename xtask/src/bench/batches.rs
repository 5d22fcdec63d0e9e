//! How a batch scales.

use anyhow::{Result, ensure};

use super::lab::{Lab, number_after, row, table};
use super::sets::Set;

pub fn scaling(lab: &Lab, sets: &[Set]) -> Result<()> {
    let columns = [
        "puzzles",
        "two threads over one",
        "time of 10 × the batch",
        "memory",
        "memory at 10 ×",
        "reading and writing in `solve`",
    ];
    table("Batches", columns);
    for set in sets {
        let command = |threads: usize, file: &str| format!("puzzle check {file} --threads {threads} {}", set.rule);
        let copies = set.lay_out(lab, "puzzle check --threads 1", 0.1)?;
        lab.write("more.txt", &set.puzzles.concat(), 10 * copies)?;
        let (small, one, two) = (
            lab.steady(&command(1, "many.txt"))?,
            lab.steady(&command(1, "more.txt"))?,
            lab.steady(&command(2, "more.txt"))?,
        );
        ensure!(one.stdout == two.stdout, "{}: the threads change the output", set.name);
        let solve = lab.steady(&format!("puzzle solve many.txt --threads 1 --stats {}", set.rule))?;
        let outside = number_after(&solve.stderr, "reading")? + number_after(&solve.stderr, "writing")?;
        row([
            set.name.clone(),
            format!("{:.2}", one.seconds / two.seconds),
            format!("{:.1} ×", one.seconds / small.seconds),
            lab.peak_memory(&command(2, "many.txt"))?,
            lab.peak_memory(&command(2, "more.txt"))?,
            format!("{:.1}%", 100.0 * outside / solve.seconds),
        ]);
    }
    Ok(())
}
