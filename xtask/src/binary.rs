//! Building and running `triline`.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

pub fn cargo() -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    // What cargo tells xtask about itself would make build scripts that watch it run again.
    for (name, _) in
        std::env::vars().filter(|(name, _)| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
    {
        cargo.env_remove(name);
    }
    cargo
}

pub struct Triline(pub PathBuf);

impl Triline {
    pub fn at(path: &Path) -> Result<Self> {
        path.canonicalize().map(Self).with_context(|| format!("cannot find {}", path.display()))
    }

    pub fn build(is_release: bool) -> Result<Self> {
        Self::build_with(cargo(), is_release)
    }

    /// A release build without the AVX2 path for small grids.
    pub fn build_portable() -> Result<Self> {
        let mut cargo = cargo();
        cargo.env("RUSTFLAGS", "--cfg triline_portable").env("CARGO_TARGET_DIR", root().join("target/portable"));
        Self::build_with(cargo, true)
    }

    fn build_with(mut cargo: Command, is_release: bool) -> Result<Self> {
        cargo.current_dir(root()).args([
            "build",
            "--quiet",
            "--bin",
            "triline",
            "--message-format=json-render-diagnostics",
        ]);
        let built = cargo.args(is_release.then_some("--release")).stderr(Stdio::inherit()).output()?;
        ensure!(built.status.success(), "the build failed");
        let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<serde_json::Value>();
        let path = messages.flatten().filter_map(|message| Some(PathBuf::from(message["executable"].as_str()?))).last();
        path.map(Self).context("cargo built no executable")
    }

    /// A command that runs in `folder`, out of reach of the caller's settings. `words` are split at spaces.
    pub fn command(&self, folder: &Path, words: &str) -> Command {
        let mut command = Command::new(&self.0);
        command.current_dir(folder).args(words.split_whitespace()).stdin(Stdio::null());
        command.env_remove("RUST_LOG").env_remove("CLICOLOR_FORCE").env_remove("COLUMNS");
        command
    }
}
