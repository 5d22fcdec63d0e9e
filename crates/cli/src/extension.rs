//! What the extension of `-o` asks for. A file gets the format that its extension names, or is refused.

use std::path::Path;
use std::str::FromStr;

use anyhow::{Result, bail, ensure};
use triline_draw::Kind;

/// Formats that other programs know by their extension, and that no command writes.
const FOREIGN: &[&str] = &[
    "bmp", "doc", "docx", "eps", "gz", "jpeg", "jpg", "md", "mp4", "npy", "ods", "odt", "ps", "py", "rtf", "sav",
    "tex", "tif", "tiff", "toml", "tsv", "webm", "webp", "xls", "xlsx", "xml", "yaml", "yml", "zip",
];

/// A text format of one of the problems, or a picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target<F> {
    Text(F),
    Picture(Kind),
}

impl<F> Target<F> {
    pub fn format(self) -> Option<F> {
        if let Self::Text(format) = self { Some(format) } else { None }
    }

    pub fn kind(self) -> Option<Kind> {
        if let Self::Picture(kind) = self { Some(kind) } else { None }
    }
}

impl<F: FromStr<Err = triline_core::Error>> FromStr for Target<F> {
    type Err = triline_core::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self::Picture).or_else(|_| text.parse().map(Self::Text))
    }
}

/// The format that the extension names. `.txt`, and any that means nothing, name none.
pub fn format_name(path: &Path) -> Option<String> {
    let extension = path.extension()?.to_str()?.to_ascii_lowercase();
    let name = match extension.as_str() {
        "htm" => "html",
        "jsonl" | "ndjson" => "json",
        "cnf" => "dimacs",
        name => name,
    };
    let is_ours =
        name.parse::<Target<triline_io::puzzle::Format>>().is_ok() || name.parse::<triline_io::no3::Format>().is_ok();
    (is_ours || FOREIGN.contains(&name)).then(|| name.into())
}

/// What `--to` and the extension of `-o` ask for between them. `None` asks for the command's usual output.
pub fn target<T: FromStr + PartialEq + Copy>(to: Option<T>, path: Option<&Path>) -> Result<Option<T>> {
    let Some((path, name)) = path.and_then(|path| Some((path, format_name(path)?))) else { return Ok(to) };
    let Ok(named) = name.parse() else {
        bail!("{} names the format `{name}`, which this command does not write; see its --help", path.display());
    };
    ensure!(to.is_none_or(|to| to == named), "--to and the extension of -o ask for different formats");
    Ok(Some(named))
}

/// Refuses a file whose extension names another format than JSON.
pub fn require_json(path: Option<&Path>) -> Result<()> {
    match path.and_then(|path| Some((path, format_name(path)?))) {
        Some((path, name)) if name != "json" => {
            bail!("{} names the format `{name}`, but this file is JSON", path.display())
        }
        _ => Ok(()),
    }
}
