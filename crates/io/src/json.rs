//! What our JSON formats share: each object says which format it is, and which version.

use std::io::{Read, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::ReadError;
use crate::lines::{Line, Lines, MAX_LINE_BYTES, MAX_SKIPPED_LINES, decoded};

/// No format of ours has more closing braces than this, so parsing is not tried more often.
const MOST_ATTEMPTS: usize = 8;

pub(crate) trait Stored: Serialize + DeserializeOwned {
    const FORMAT: &'static str;
    const VERSION: u64;
}

/// One line.
pub(crate) fn write<T: Stored>(out: &mut (impl Write + ?Sized), body: &T) -> std::io::Result<()> {
    #[derive(Serialize)]
    struct Tagged<'a, T> {
        format: &'static str,
        version: u64,
        #[serde(flatten)]
        body: &'a T,
    }
    serde_json::to_writer(&mut *out, &Tagged { format: T::FORMAT, version: T::VERSION, body })?;
    writeln!(out)
}

/// A file that holds one object. `convert` gives the cause of what it refuses.
pub(crate) fn read_file<T: Stored, U>(
    source: impl Read,
    convert: impl FnOnce(T) -> Result<U, String>,
) -> Result<U, ReadError> {
    let mut lines = Lines::new(decoded(source));
    let value = read(&mut lines, convert)?;
    match lines.next()? {
        Some(line) if !line.text.trim().is_empty() => {
            Err(line.whole_error("expected the file to end after its one object"))
        }
        _ => Ok(value),
    }
}

/// The object that starts on the next line.
pub(crate) fn read<T: Stored, U>(
    lines: &mut Lines<impl Read>,
    convert: impl FnOnce(T) -> Result<U, String>,
) -> Result<U, ReadError> {
    let (mut taken, mut text, mut attempts) = (Vec::<Line>::new(), String::new(), 0);
    let mut object: Map<String, Value> = loop {
        let line = lines.next()?;
        let is_last = line.is_none() || attempts == MOST_ATTEMPTS || taken.len() > 20 * MAX_SKIPPED_LINES;
        if let Some(line) = line {
            text.extend([line.text.as_str(), "\n"]);
            taken.push(line);
        }
        let Some(last) = taken.last() else { return Err(ReadError::Content("the file is empty".into())) };
        if text.len() > MAX_LINE_BYTES {
            return Err(taken[0]
                .whole_error(format!("this JSON object is larger than the limit of {} MiB", MAX_LINE_BYTES >> 20)));
        }
        if is_last || taken.len() == 1 || last.text.trim_end().ends_with('}') {
            attempts += 1;
            match serde_json::from_str(&text) {
                Ok(object) => break object,
                Err(error) if error.is_eof() && !is_last => {}
                Err(error) => {
                    let cause = error.to_string();
                    let line = taken.get(error.line().saturating_sub(1)).unwrap_or(last);
                    let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause);
                    return Err(line.error(error.column().saturating_sub(1), format!("bad JSON: {cause}")));
                }
            }
        }
    };
    let body = match (object.remove("format"), object.remove("version").and_then(|version| version.as_u64())) {
        (format, _) if format != Some(T::FORMAT.into()) => {
            Err(format!("expected an object with \"format\": \"{}\"", T::FORMAT))
        }
        (_, Some(version)) if version == T::VERSION => {
            serde_json::from_value(object.into()).map_err(|error| error.to_string())
        }
        (_, Some(version)) => {
            Err(format!("this is version {version} of its format; this release reads version {}", T::VERSION))
        }
        (_, None) => Err("expected a whole number as \"version\"".into()),
    };
    body.and_then(convert).map_err(|message| taken[0].whole_error(message))
}
