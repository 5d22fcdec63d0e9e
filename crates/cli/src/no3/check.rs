use std::io::Write;

use anyhow::Result;
use clap::Args;
use triline_core::wording::{Worded, Wording};
use triline_jobs::no3::Report;

use super::boards::{Input, Item, PendingPicture};
use crate::input;
use crate::output::Output;
use crate::picture::{AnimationFlags, Destination};
use crate::report::Status;
use crate::settings::Settings;

/// Say whether each board, list of moves or list of points is legal and finished, and name its symmetry class
#[derive(Args)]
#[command(after_help = "\
Examples:
  triline no3 check boards.txt --lines any
  triline no3 check moves.txt --size 6 --animate -o replay.gif")]
pub struct Check {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    animation: AnimationFlags,
}

impl Check {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        let mut pending_picture = PendingPicture::prepare(settings, &self.destination, &self.animation)?;
        let mut status = Status::Yes;
        let ended = Output::open(None, settings)?.keep(|out| {
            self.input.for_each(settings, |item| {
                match item.check(settings) {
                    Ok(report) => {
                        status = status.max(Status::answer(report.is_finished()));
                        writeln!(out, "{}", self.verdict(settings, &item, &report))?;
                        pending_picture.as_mut().map(|pending_picture| pending_picture.add(report)).transpose()?;
                    }
                    Err(stopped) => {
                        status = status.max(stopped.into());
                        settings.write_unknown(out, stopped)?;
                    }
                }
                Ok(out.flush()?)
            })
        });
        let shown = pending_picture.map(|pending_picture| pending_picture.draw(settings)).transpose()?;
        status.max(shown.unwrap_or_default()).unless(ended)
    }

    fn verdict(&self, settings: &Settings, item: &Item<'_>, report: &Report) -> String {
        if settings.json {
            let mut object = report.json();
            object["file"] = input::name(item.path).into();
            object["line"] = item.pieces.line.into();
            return object.to_string();
        }
        let lines = report.judgement.board().lines().in_words(Wording::default());
        let verdict = match (item.locate(&report.judgement), &report.misprint, report.is_as_printed_under) {
            (Some((line, cause)), None, _) => format!("{report}{cause} (line {line}); {lines}"),
            (Some((line, cause)), Some(misprint), _) => format!("{report}{cause} (line {line}); {misprint}; {lines}"),
            (None, None, _) => format!("{report}; {lines}, class {}", report.judgement.class()),
            (None, Some(_), Some(other)) => format!("{report}; {lines} (it is as printed with --lines {other})"),
            (None, Some(_), None) => format!("{report}; {lines}"),
        };
        if self.input.files.len() > 1 { format!("{verdict}; {}", item.place()) } else { verdict }
    }
}
