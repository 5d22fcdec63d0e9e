//! The docs' pictures, drawn by the product, and the app's icons.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::binary::{Triline, root};

pub fn run() -> Result<()> {
    let triline = Triline::build(false)?;
    for (flags, title) in [
        ("-o docs/pictures/solution.svg", "3-In-A-Row"),
        ("-o docs/pictures/search.gif --animate", "Two searches of one puzzle"),
    ] {
        let mut command = triline.command(root(), &format!("puzzle solve fixtures/inputs/same/assignment.txt {flags}"));
        ensure!(command.args(["--title", title]).status()?.success(), "could not draw {flags}");
    }
    let mut steps =
        triline.command(root(), "puzzle grade tri1-10x10-deqaaekgubaama6myicgee2bqboko -o docs/pictures/steps.png");
    ensure!(steps.status()?.success(), "could not draw the map of steps");
    // The plot has times, so it needs the optimised build.
    let mut compare = Triline::build(true)?.command(root(), "puzzle compare --threads 1 -o docs/pictures/compare.svg");
    ensure!(compare.status()?.success(), "could not draw the comparison");
    for words in [&["xtask/draw_icons.js"][..], &["xtask/draw_app.js", "docs/pictures/app.png"]] {
        let drawn = Command::new("node").current_dir(root()).args(words).status();
        ensure!(
            drawn.is_ok_and(|status| status.success()),
            "the app's pictures need Chromium, and `cargo xtask web` first"
        );
    }
    Ok(())
}
