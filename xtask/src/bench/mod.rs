//! The benchmarks. Each prints a table whose figures all come from one run, and fails on a wrong answer.

mod batches;
mod bindings;
mod checking;
mod generating;
mod growth;
mod hunt;
mod judging;
mod lab;
mod mutant;
mod no3;
mod queens;
mod released;
mod screenshots;
mod sets;
mod setting;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};

use self::lab::Lab;
use crate::binary::Triline;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Section {
    /// `puzzle solve` beside the peers' time to their first solution
    Solve,
    /// `puzzle check` beside the peers
    Check,
    /// Each strategy
    Strategies,
    /// Threads, batch size, memory, and the share of reading and writing
    Batches,
    /// `puzzle mark` beside `solve`
    Mark,
    /// `judge` beside running the programs, and `mark --reply` on long replies
    Judge,
    /// Counts of empty grids
    Count,
    /// Our grades against a set's published levels
    Grades,
    /// The generator beside Unruly's
    Generate,
    /// Puzzles in a shape, and the cost of `--exclude`
    Orders,
    /// Open cells and repairs, beside a search for each cell or clue
    Setting,
    /// The pictures in the folder that --screenshots names
    Screenshots,
    /// Finding 2n pieces beside the peers
    No3,
    /// Counting in shards and on threads, and queens' lines at large sizes
    No3Jobs,
    /// Counts under queens' lines beside --count-baseline, and the fewest pieces
    Queens,
    /// The rate of nodes and the estimated cost on large boards at any slope
    Rates,
    /// Each kind of work beside the binary that --released names
    Released,
    /// The browser app. It needs Node.js and Chromium, and runs only when named
    Web,
    /// The package that --python has installed. It runs only when named
    Python,
    /// What no3 reaches on a fixed clock. It takes an hour or more, and runs only when named
    Reach,
    /// How the time to find a full board grows, for about so many --minutes. It runs only when named
    Growth,
    /// Puzzles on which a peer beats us, for this many --minutes. It runs only when named
    Hunt,
}

#[derive(Args)]
pub struct Bench {
    /// The tables to print [default: all but web, python, reach, growth and hunt]
    sections: Vec<Section>,
    /// A folder of .txt files in the assignment's format [default: a small set, made on the spot]
    #[arg(long, value_name = "FOLDER")]
    puzzles: Option<PathBuf>,
    /// The sets in that folder whose lines must be unique, by file name without .txt
    #[arg(long, value_delimiter = ',', value_name = "SET")]
    unique_lines: Vec<String>,
    /// A folder of screenshots, or of folders of them. A picture's puzzle is in a .expected file, in the format `tango`
    #[arg(long, value_name = "FOLDER")]
    screenshots: Option<PathBuf>,
    /// The peers to run, which need `pip install python-sat ortools`
    #[arg(long, value_delimiter = ',', num_args = 0.., default_value = "minicard,cadical,cpsat", value_parser = ["minicard", "cadical", "cpsat"])]
    peers: Vec<String>,
    /// The most seconds that a peer gets for one puzzle or board
    #[arg(long, default_value_t = 5.0)]
    cap: f64,
    /// An earlier build of triline, to measure beside
    #[arg(long, value_name = "BINARY")]
    released: Option<PathBuf>,
    /// A program that takes a side and prints the number of full boards under queens' lines, to measure beside
    #[arg(long, value_name = "BINARY")]
    count_baseline: Option<PathBuf>,
    /// The Python that has the peers
    #[arg(long, default_value = "python3")]
    python: PathBuf,
    /// How long the hunt or the growth goes on
    #[arg(long, default_value_t = 60.0)]
    minutes: f64,
    /// Where the hunt starts
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Bench {
    pub fn run(self) -> Result<()> {
        let released = self.released.as_deref().map(Triline::at).transpose()?;
        let lab = Lab::new(released, self.python, self.peers, self.cap)?;
        let sets = match &self.puzzles {
            Some(folder) => sets::read(folder, &self.unique_lines)?,
            None => sets::make(&lab)?,
        };
        let is_wanted = |section: &&Section| {
            let is_usual =
                !matches!(section, Section::Web | Section::Python | Section::Reach | Section::Growth | Section::Hunt);
            self.sections.contains(section) || (self.sections.is_empty() && is_usual)
        };
        Section::value_variants().iter().filter(is_wanted).try_for_each(|section| match section {
            Section::Solve => checking::solving(&lab, &sets),
            Section::Check => checking::beside_peers(&lab, &sets),
            Section::Strategies => checking::strategies(&lab, &sets),
            Section::Batches => batches::scaling(&lab, &sets),
            Section::Mark => batches::marking(&lab, &sets),
            Section::Judge => judging::judging(&lab),
            Section::Web => bindings::web(&lab, &sets),
            Section::Python => bindings::python(&lab, &sets),
            Section::Count => checking::counts(&lab),
            Section::Grades => generating::grades(&lab, &sets),
            Section::Generate => generating::beside_unruly(&lab),
            Section::Orders => generating::to_order(&lab, &sets),
            Section::Setting => setting::setting(&lab, &sets),
            Section::Screenshots => {
                self.screenshots.iter().try_for_each(|folder| screenshots::screenshots(&lab, folder))
            }
            Section::No3 => no3::beside_peers(&lab),
            Section::No3Jobs => no3::jobs(&lab).and_then(|()| no3::symmetric(&lab)),
            Section::Queens => queens::counts(&lab, self.count_baseline.as_deref()).and_then(|()| queens::fewest(&lab)),
            Section::Rates => no3::rates(&lab),
            Section::Released => released::beside_release(&lab, &sets),
            Section::Reach => no3::reach(&lab),
            Section::Growth => growth::growth(&lab, self.minutes),
            Section::Hunt => hunt::hunt(&lab, self.minutes, self.seed),
        })
    }
}
