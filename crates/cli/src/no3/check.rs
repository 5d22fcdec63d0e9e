use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use triline_io::no3::square_name;

use super::boards::{self, Portrait};
use crate::input;
use crate::output::print_line;
use crate::picture::{Animation, Destination};
use crate::report::Status;
use crate::settings::Settings;

/// Say whether a board, a list of moves or a list of points is legal and finished
#[derive(Args)]
#[command(after_help = "\
Examples:
  triline no3 check board.txt --lines any
  triline no3 check moves.txt --size 6 --animate -o replay.gif")]
pub struct Check {
    /// The pieces. A list is for the board of --size
    #[arg(default_value = input::STDIN)]
    file: PathBuf,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    animation: Animation,
}

impl Check {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        let portrait = Portrait::prepare(settings, &self.destination, &self.animation)?;
        let (board, fault) = boards::read(settings, &self.file)?;
        let (pieces, size) = (board.pieces().len(), board.size());
        let (status, line) = match (&fault, board.open_squares().next()) {
            (Some(fault), _) => ("illegal", format!("illegal: {} (line {})", fault.message, fault.line)),
            (None, Some(open)) => (
                "unfinished",
                format!(
                    "legal, not finished: {pieces} pieces on {size} x {size}, and {} is open",
                    square_name(open, size)
                ),
            ),
            (None, None) => ("finished", format!("legal and finished: {pieces} pieces on {size} x {size}")),
        };
        if settings.json {
            let mut object = boards::as_json(&board, status);
            object["fault"] = fault.map(|fault| boards::points(&fault.squares)).into();
            print_line(settings, object)?;
        } else {
            print_line(settings, line)?;
        }
        portrait.map(|portrait| portrait.draw(&board)).transpose()?;
        Ok(Status::answer(status == "finished"))
    }
}
