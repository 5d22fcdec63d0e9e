//! Timing our binary and the peers, and printing tables.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tempfile::TempDir;

use crate::binary::{Triline, root};

pub struct Lab {
    triline: Triline,
    released: Option<Triline>,
    scratch: TempDir,
    pub python: PathBuf,
    pub peers: Vec<String>,
    pub cap: f64,
}

pub struct Run {
    pub code: Option<i32>,
    /// Of the whole process.
    pub seconds: f64,
    pub stdout: String,
    pub stderr: String,
}

/// One line from `peers.py`.
#[derive(Deserialize)]
pub struct Answer {
    pub verdict: String,
    pub seconds: f64,
}

impl Lab {
    pub fn new(released: Option<Triline>, python: PathBuf, peers: Vec<String>, cap: f64) -> Result<Self> {
        Ok(Self { triline: Triline::build(true)?, released, scratch: tempfile::tempdir()?, python, peers, cap })
    }

    pub fn released(&self) -> Option<&Triline> {
        self.released.as_ref()
    }

    pub fn binary(&self) -> &Path {
        &self.triline.0
    }

    pub fn folder(&self) -> &Path {
        self.scratch.path()
    }

    pub fn write(&self, name: &str, text: &str, copies: usize) -> Result<()> {
        let mut file = File::create(self.folder().join(name))?;
        Ok((0..copies).try_for_each(|_| file.write_all(text.as_bytes()))?)
    }

    /// Writes an empty grid to `empty.txt`.
    pub fn write_empty(&self, size: usize) -> Result<()> {
        self.write("empty.txt", &format!("{size}\n{}", format!("{}\n", "-".repeat(size)).repeat(size)), 1)
    }

    /// Runs `triline` in the scratch folder, with its output going to a file.
    pub fn run(&self, words: &str) -> Result<Run> {
        self.run_with(&self.triline, words)
    }

    pub fn run_with(&self, triline: &Triline, words: &str) -> Result<Run> {
        let run = self.try_run_with(triline, words)?;
        ensure!(matches!(run.code, Some(0 | 1 | 3)), "`triline {words}` failed: {}", run.stderr);
        Ok(run)
    }

    /// [`Lab::run`], for work that may be refused.
    pub fn try_run(&self, words: &str) -> Result<Run> {
        self.try_run_with(&self.triline, words)
    }

    fn try_run_with(&self, triline: &Triline, words: &str) -> Result<Run> {
        let (mut command, path) = (triline.command(self.folder(), words), self.folder().join("stdout"));
        command.stdout(File::create(&path)?);
        let started = Instant::now();
        let output = command.output()?;
        let (seconds, stderr) = (started.elapsed().as_secs_f64(), String::from_utf8(output.stderr)?);
        Ok(Run { code: output.status.code(), seconds, stdout: fs::read_to_string(path)?, stderr })
    }

    /// The middle one of five runs.
    pub fn steady(&self, words: &str) -> Result<Run> {
        self.steady_with(&self.triline, words)
    }

    pub fn steady_with(&self, triline: &Triline, words: &str) -> Result<Run> {
        let mut runs = (0..5).map(|_| self.run_with(triline, words)).collect::<Result<Vec<_>>>()?;
        runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        Ok(runs.swap_remove(2))
    }

    /// The most resident memory seen, in MB, where Linux's `/proc` tells.
    pub fn peak_memory(&self, words: &str) -> Result<String> {
        let mut child =
            self.triline.command(self.folder(), words).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        let mut peak = None;
        while child.try_wait()?.is_none() {
            let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            peak = number_after(&status, "VmHWM:").ok().or(peak);
            std::thread::sleep(Duration::from_micros(200));
        }
        Ok(peak.map_or("unknown".into(), |kilobytes| format!("{:.1} MB", kilobytes * 1.024e-3)))
    }

    /// Runs `peers.py` in the scratch folder.
    pub fn ask_peer(&self, words: &str) -> Result<Vec<Answer>> {
        self.ask(&self.python, "peers.py", words)
            .context("the peers need `pip install python-sat ortools`; a bare --peers runs without them")
    }

    /// Runs one of xtask's scripts in the scratch folder, and reads the JSON lines that it prints.
    pub fn ask<T: DeserializeOwned>(&self, program: &Path, script: &str, words: &str) -> Result<Vec<T>> {
        let mut command = Command::new(program);
        command.current_dir(self.folder()).arg(root().join("xtask").join(script)).args(words.split_whitespace());
        let output =
            command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot run {}", program.display()))?;
        ensure!(output.status.success(), "{script} failed");
        Ok(serde_json::Deserializer::from_slice(&output.stdout).into_iter().collect::<Result<_, _>>()?)
    }
}

/// The number that follows `label`.
pub fn number_after(text: &str, label: &str) -> Result<f64> {
    let word = text.split_once(label).and_then(|(_, rest)| rest.split_whitespace().next());
    word.and_then(|word| word.parse().ok()).with_context(|| format!("no number after `{label}` in: {text}"))
}

pub fn table(title: &str, columns: impl IntoIterator<Item = impl ToString>) {
    let columns: Vec<String> = columns.into_iter().map(|column| column.to_string()).collect();
    println!("\n## {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub fn row(cells: impl IntoIterator<Item = String>) {
    println!("| {} |", cells.into_iter().collect::<Vec<_>>().join(" | "));
}

/// To three figures.
pub fn time(seconds: f64) -> String {
    let (value, unit) = if seconds >= 1.0 { (seconds, "s") } else { (seconds * 1e3, "ms") };
    format!("{value:.*} {unit}", (2.0 - value.max(0.01).log10().floor()).max(0.0) as usize)
}

/// A time that may have been cut short by a cap.
pub fn at_least(is_capped: bool, figure: String) -> String {
    if is_capped { format!("over {figure}") } else { figure }
}
