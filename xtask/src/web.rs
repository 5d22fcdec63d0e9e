//! Building the browser app, as a folder for any static host.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use tiny_http::{Header, Response, Server};

use crate::binary::{cargo, root};

const TARGET: &str = "wasm32-unknown-unknown";
/// The builds of the binding, each with its feature.
const ENGINES: [(&str, &str); 3] = [("triline", FIRST), ("study", "study"), (ON_DEMAND, ON_DEMAND)];
/// The first puzzle waits for this one, whose work takes milliseconds, so its size counts for more than its speed.
const FIRST: &str = "play";
/// This one is not fetched until a picture arrives.
const ON_DEMAND: &str = "screenshots";
const SERVICE_WORKER: &str = "offline.js";

#[derive(Args)]
pub struct Web {
    /// Also serve it on this machine
    #[arg(long)]
    serve: bool,
    /// The port to serve it on
    #[arg(long, default_value_t = 8000)]
    port: u16,
}

impl Web {
    pub fn run(self) -> Result<()> {
        let site = root().join("target/site");
        build(&site)?;
        println!("The app is in {}.", site.display());
        if self.serve { serve(&site, self.port) } else { Ok(()) }
    }
}

fn run(command: &mut Command, advice: &str) -> Result<()> {
    ensure!(command.current_dir(root()).status().is_ok_and(|status| status.success()), "{advice}");
    Ok(())
}

pub fn build(site: &Path) -> Result<()> {
    let app = root().join("crates/web/app");
    let binding = app.join("src/binding");
    let libraries = Command::new("rustc")
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()
        .context("cannot run rustc")?;
    if !Path::new(String::from_utf8(libraries.stdout)?.trim()).is_dir() {
        run(
            Command::new("rustup").args(["target", "add", TARGET]),
            &format!("the app needs Rust's target {TARGET}, and rustup could not add it"),
        )?;
    }
    let compiler = root().join("crates/web/node_modules/typescript/bin/tsc");
    if !compiler.is_file() {
        let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
        run(
            Command::new(npm).args(["ci", "--prefix", "crates/web", "--no-audit", "--no-fund"]),
            "the app needs Node.js and npm, to fetch TypeScript",
        )?;
    }

    for (name, features) in ENGINES {
        build_engine(name, features, &binding)?;
    }

    if site.exists() {
        fs::remove_dir_all(site)?;
    }
    run(
        Command::new("node").arg(compiler).arg("--project").arg(&app).arg("--outDir").arg(site),
        "the app did not compile, or Node.js is missing",
    )?;
    fs::create_dir_all(site.join("binding"))?;
    for name in ENGINES.iter().flat_map(|(name, _)| [format!("{name}.js"), format!("{name}_bg.wasm")]) {
        fs::copy(binding.join(&name), site.join("binding").join(name))?;
    }
    for name in files(&app.join("static"))? {
        fs::copy(app.join("static").join(&name), site.join(name))?;
    }
    stamp(site)
}

fn build_engine(name: &str, features: &str, binding: &Path) -> Result<()> {
    let mut build = cargo();
    build.args(["build", "-p", "triline-web", "--profile", "web", "--target", TARGET, "--features", features]);
    if features == FIRST {
        build.args(["--config", "profile.web.opt-level='z'"]);
        build.args(["--config", "profile.web.package.triline-solver.opt-level='z'"]);
    }
    // The compiler that has the target may not be the one that built the rest.
    let built = root().join("target/web-build");
    run(build.arg("--target-dir").arg(&built), "the engine did not build")?;
    let mut bindgen = cargo();
    // It runs for a moment, so optimising it would cost more than it saves.
    bindgen.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0");
    bindgen.args(["run", "-p", "xtask", "--features", "bindgen", "--bin", "bindgen", "--target-dir"]).arg(&built);
    bindgen.arg(built.join(TARGET).join("web/triline_web.wasm")).arg(binding).arg(name);
    run(&mut bindgen, "the binding was not written")
}

/// Tells the service worker its files, and a name that changes with any of them.
fn stamp(site: &Path) -> Result<()> {
    let (mut names, mut hasher) = (vec!["./".to_owned()], DefaultHasher::new());
    for file in files(site)? {
        fs::read(site.join(&file))?.hash(&mut hasher);
        names.extend(
            file.to_str()
                .map(|name| name.replace('\\', "/"))
                .filter(|name| name != SERVICE_WORKER && !name.contains(ON_DEMAND)),
        );
    }
    let script = fs::read_to_string(site.join(SERVICE_WORKER))?;
    let head =
        format!("const RELEASE = \"{:016x}\";\nconst FILES = {};\n", hasher.finish(), serde_json::to_string(&names)?);
    Ok(fs::write(site.join(SERVICE_WORKER), head + &script)?)
}

/// All under a folder, in order, named from there.
fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = PathBuf::from(entry?.file_name());
        if folder.join(&name).is_dir() {
            found.extend(files(&folder.join(&name))?.into_iter().map(|inner| name.join(inner)));
        } else {
            found.push(name);
        }
    }
    found.sort();
    Ok(found)
}

fn serve(site: &Path, port: u16) -> Result<()> {
    let server = Server::http(("127.0.0.1", port))
        .map_err(|error| anyhow!("cannot serve on port {port}: {error}; name another with --port"))?;
    println!("Open http://127.0.0.1:{port}/ in a browser. Ctrl-C ends this.");
    for request in server.incoming_requests() {
        let name = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let name = Path::new(if name.is_empty() { "index.html" } else { name });
        let kind = match name.extension().and_then(|extension| extension.to_str()) {
            Some("js") => "text/javascript",
            Some("css") => "text/css",
            Some("svg") => "image/svg+xml",
            Some("png") => "image/png",
            Some("wasm") => "application/wasm",
            Some("json") => "application/json",
            _ => "text/html",
        };
        let response = if files(site)?.iter().any(|file| file == name) {
            Response::from_data(fs::read(site.join(name))?)
                .with_header(Header::from_bytes("Content-Type", kind).expect("the header is valid"))
        } else {
            Response::from_string("not found").with_status_code(404)
        };
        // A browser that has gone away is no reason to stop.
        let _ = request.respond(response);
    }
    Ok(())
}
