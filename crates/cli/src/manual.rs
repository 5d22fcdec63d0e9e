//! Completion scripts and man pages, made from the same definitions as `--help`.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use crate::help;
use crate::report::Status;

pub fn completions(shell: clap_complete::Shell) -> Result<Status> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut help::command(), "triline", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(Status::Yes)
}

pub fn pages(folder: Option<&Path>) -> Result<Status> {
    match folder {
        Some(folder) => std::fs::create_dir_all(folder)
            .and_then(|()| clap_mangen::generate_to(help::command(), folder))
            .with_context(|| format!("cannot write to {}", folder.display()))?,
        None => clap_mangen::Man::new(help::command()).render(&mut std::io::stdout())?,
    }
    Ok(Status::Yes)
}
