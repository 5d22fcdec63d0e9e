//! The output for one or more puzzles, collected before it is written.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;

use serde_json::{Value, json};
use triline_core::puzzle::{RuleAdvice, Verdict};
use triline_jobs::puzzle::Failure;

use super::source::Item;
use crate::input;
use crate::report::Status;
use crate::settings::Settings;

#[derive(Default)]
pub struct Reply {
    pub text: Vec<u8>,
    notes: Vec<String>,
    pub status: Status,
    /// The work on the present puzzle, if its JSON is to have that.
    pub stats: Option<Value>,
}

impl Reply {
    pub fn line(&mut self, text: impl Display) {
        writeln!(self.text, "{text}").expect("writing to memory cannot fail");
    }

    /// Adds a line of JSON: an object with the puzzle's number, then `fields`, then the file's name.
    pub fn json(&mut self, item: &Item<'_>, fields: Value) {
        let mut object = serde_json::Map::from_iter([("puzzle".to_owned(), item.number.into())]);
        object.extend(fields.as_object().cloned().unwrap_or_default());
        object.extend(self.stats.clone().map(|stats| ("stats".to_owned(), stats)));
        if item.path != Path::new(crate::files::STDIN) {
            object.insert("file".into(), input::name(item.path).into());
        }
        self.line(Value::from(object));
    }

    /// The reply that stands in place of a result that took too much time or memory.
    pub fn unknown(&mut self, settings: &Settings, item: &Item<'_>) {
        self.result(settings, item, "unknown", || json!({ "status": "unknown" }), None);
        self.raise(Status::Unknown);
    }

    /// Adds a note about `item`, for standard error.
    pub fn note(&mut self, item: &Item<'_>, text: impl Display) {
        self.notes.push(format!("{}: {text}", item.place()));
    }

    /// Adds a result: `text`, or `fields` under `--json`. If the puzzle has no solution, the causes in `failure` become
    /// notes.
    pub fn result(
        &mut self,
        settings: &Settings,
        item: &Item<'_>,
        text: &str,
        fields: impl FnOnce() -> Value,
        failure: Option<&Failure>,
    ) {
        if settings.json {
            let mut fields = fields();
            failure.iter().for_each(|failure| failure.add_to(&mut fields));
            self.json(item, fields);
        } else {
            self.text.extend_from_slice(text.as_bytes());
            self.text.push(b'\n');
        }
        failure.iter().for_each(|failure| self.fail(item, failure));
    }

    pub fn fail(&mut self, item: &Item<'_>, failure: &Failure) {
        self.raise(Status::No);
        let mut causes = failure.causes(item.symbols);
        if let Some(last) = causes.last_mut().filter(|_| failure.needs_equal_lines) {
            *last += ": try --unique-lines=false";
        }
        causes.iter().for_each(|cause| self.note(item, cause));
    }

    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// Writes the text to `out` and the notes to standard error, and clears both. The status is kept.
    pub fn send(&mut self, settings: &Settings, out: &mut dyn Write) -> std::io::Result<()> {
        out.write_all(&self.text)?;
        self.text.clear();
        out.flush()?;
        self.send_notes(settings);
        Ok(())
    }

    pub fn send_notes(&mut self, settings: &Settings) {
        self.notes.drain(..).for_each(|note| settings.progress.note(&note));
    }
}

/// `advice` as a sentence that also names the flag with which to follow it.
pub fn advice_with_flag(advice: RuleAdvice) -> String {
    let flag = if advice.unique_lines { "--unique-lines" } else { "--unique-lines=false" };
    if advice.verdict == Verdict::Unique {
        format!("{advice}: try {flag}.")
    } else {
        format!("{advice}, as with {flag}.")
    }
}
