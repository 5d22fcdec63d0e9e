//! The engine as the browser app and the Python package have it, beside the command.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::lab::{Lab, row, table, time};
use super::sets::Set;
use crate::binary::{Triline, root};

/// What `time_app.js` prints for the app.
#[derive(Deserialize)]
struct App {
    bytes: f64,
    taps: [f64; 2],
    slowed_taps: [f64; 2],
    generate: [f64; 2],
    hint: [f64; 2],
}

/// What it prints for a file.
#[derive(Deserialize)]
struct Checked {
    verdicts: String,
    seconds: f64,
}

/// What `time_package.py` prints.
#[derive(Deserialize)]
struct Package {
    verdicts: String,
    batch: f64,
    one_thread: f64,
    two_threads: f64,
}

pub fn web(lab: &Lab, sets: &[Set]) -> Result<()> {
    crate::web::build(&root().join("target/site"))?;
    let node = Path::new("node");
    let app: App = lab.ask(node, "time_app.js", "")?.pop().context("the app was not timed")?;
    table("The app", ["measure", "result"]);
    row(["fetched before the first puzzle, with gzip".into(), format!("{:.0} KB", app.bytes / 1e3)]);
    for (name, [median, slowest]) in [("a new 10 × 10 hard", app.generate), ("a hint", app.hint)] {
        row([format!("{name}, slowed 4 times"), format!("{}; the slowest {}", time(median), time(slowest))]);
    }
    for (how, [small, large]) in [("", app.taps), (", slowed 4 times", app.slowed_taps)] {
        row([
            format!("a tap on 8 × 8 and on 30 × 30{how}"),
            format!("{} and {}: {:.1} times", time(small), time(large), large / small),
        ]);
    }

    let portable = Triline::build_portable()?;
    table("Checking in Chromium", ["puzzles", "native, portable path", "WebAssembly", "ratio"]);
    for set in sets {
        let copies = set.lay_out(lab, "puzzle check --threads 1", 0.1)? as f64;
        let native = lab.steady_with(&portable, &format!("puzzle check --threads 1 many.txt {}", set.rule))?;
        let checked: Checked = lab.ask(node, "time_app.js", &format!("many.txt {}", set.rule))?.remove(0);
        ensure!(checked.verdicts == native.stdout, "{}: the browser gives other verdicts", set.name);
        let ratio = format!("{:.2}", checked.seconds / native.seconds);
        row([set.name.clone(), time(native.seconds / copies), time(checked.seconds / copies), ratio]);
    }
    Ok(())
}

pub fn python(lab: &Lab, sets: &[Set]) -> Result<()> {
    let columns = [
        "puzzles",
        "`check_all`",
        "over the command's time",
        "a loop over `check()`",
        "times MiniCard",
        "two threads over one",
    ];
    table("Python", columns);
    for set in sets {
        let copies = set.lay_out(lab, "puzzle check --threads 1", 0.3)? as f64;
        let command = lab.steady(&format!("puzzle check many.txt {}", set.rule))?;
        let timed = lab.ask(&lab.python, "time_package.py", &format!("many.txt {}", set.rule));
        let package: Package = timed.context("this needs `pip install ./crates/python`")?.remove(0);
        ensure!(package.verdicts == command.stdout, "{}: Python gives other verdicts", set.name);
        let answers = lab.ask_peer(&format!("puzzles minicard once.txt --cap {} {}", lab.cap, set.rule))?;
        let peer: f64 = answers.iter().map(|answer| answer.seconds).sum();
        row([
            set.name.clone(),
            time(package.batch / copies),
            format!("{:.2}", package.batch / command.seconds),
            time(package.one_thread / copies),
            format!("{:.1}", peer * copies / package.one_thread),
            format!("{:.2}", package.one_thread / package.two_threads),
        ]);
    }
    Ok(())
}
