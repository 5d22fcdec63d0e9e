//! What a long count would cost, from a sample of its tasks. They are shuffled, so the first ones are a fair sample.

use std::fmt;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use triline_core::no3::CountJob;
use triline_core::puzzle::Puzzle;
use triline_core::shard::{Part, Progress};
use triline_solver::{Options, Stopped, no3, puzzle};

/// A sample ends once it has so many tasks and has taken so long, or else the longer time after its first task, which
/// may have spent all of its own on tables.
const LEAST_TASKS: u64 = 16;
const USUAL_TIME: Duration = Duration::from_secs(4);
const LONGER_TIME: Duration = Duration::from_secs(20);
/// A count that has not finished one task by then is known only to take longer.
const MOST_TIME: Duration = Duration::from_secs(120);
/// A puzzle with clues may be counted by a quicker way than its tasks, which gets so long to show it.
const QUICK_TIME: Duration = Duration::from_secs(1);

/// The cost of a count on one core of this machine. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The time of the whole count.
    pub seconds: f64,
    /// Its tasks.
    pub tasks: u64,
    /// Those that were done for the sample. With none, `seconds` is only a lower bound.
    pub sampled: u64,
    /// The most bytes that the process held during the sample, where the system tells.
    pub memory: Option<u64>,
}

impl Estimate {
    /// Of a count of boards. The threads of `options` play no part, and its timeout cuts the sample short.
    pub fn of_boards(job: CountJob, options: &Options) -> Result<Self, no3::CountError> {
        let mut sample = Sample::start();
        let ended = no3::Counter::new(on_one_thread(options, MOST_TIME))
            .count(job, None, |tally| sample.note(tally.progress()));
        match ended {
            Err(no3::CountError::Stopped(stopped)) => Ok(sample.after(stopped)?),
            ended => ended.map(|_| sample.estimate()),
        }
    }

    /// Of [`puzzle::Solver::count_part`]; see [`Estimate::of_boards`].
    pub fn of_solutions(
        puzzle: &Puzzle,
        part: (u32, u32),
        memory: u64,
        options: &Options,
    ) -> Result<Self, puzzle::CountError> {
        let started = Instant::now();
        if part.1 == 1 && puzzle::Solver::new(on_one_thread(options, QUICK_TIME)).count(puzzle, memory).is_ok() {
            return Ok(Self { seconds: started.elapsed().as_secs_f64(), tasks: 1, sampled: 1, memory: peak_memory() });
        }
        let (mut sample, mut solver) = (Sample::start(), puzzle::Solver::new(on_one_thread(options, MOST_TIME)));
        match solver.count_part(puzzle, part, None, memory, |tally| sample.note(tally.progress)) {
            Err(puzzle::CountError::Stopped(stopped)) => Ok(sample.after(stopped)?),
            Ok(_) | Err(puzzle::CountError::TooLargeForParts) => Ok(sample.estimate()),
            Err(error) => Err(error),
        }
    }

    /// The same time, in the unit that clusters charge by.
    pub fn core_hours(&self) -> f64 {
        self.seconds / 3600.0
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (hours, minutes) = (self.core_hours(), self.seconds / 60.0);
        let figures = |value: f64| format!("{value:.*}", (1.0 - value.max(1e-9).log10().floor()).max(0.0) as usize);
        write!(
            f,
            "the whole count takes {} {} core-hours",
            if self.sampled == 0 { "over" } else { "about" },
            figures(hours)
        )?;
        if minutes < 2.0 {
            write!(f, " ({} s on one core)", figures(self.seconds))?;
        } else if hours < 2.0 {
            write!(f, " ({} minutes on one core)", figures(minutes))?;
        }
        write!(f, ", to judge by {} of its {} tasks", self.sampled, self.tasks)?;
        if (1..LEAST_TASKS.min(self.tasks)).contains(&self.sampled) {
            write!(f, ", which are so few that it may be far too high")?;
        }
        self.memory.iter().try_for_each(|bytes| write!(f, "; at least {} MiB on one thread", bytes.div_ceil(1 << 20)))
    }
}

fn on_one_thread(options: &Options, most: Duration) -> Options {
    let mut options = options.clone();
    (options.threads, options.timeout) = (1, Some(options.timeout.unwrap_or(most).min(most)));
    options
}

struct Sample {
    started: Instant,
    tasks: u64,
    /// How many tasks were done after how long. The first reading is of none, and ends the preparations.
    readings: Vec<(u64, Duration)>,
    is_enough: bool,
}

impl Sample {
    fn start() -> Self {
        Self { started: Instant::now(), tasks: 0, readings: Vec::new(), is_enough: false }
    }

    fn note(&mut self, progress: Progress) -> ControlFlow<()> {
        self.tasks = progress.tasks;
        self.readings.push((progress.done, self.started.elapsed()));
        let since = |reading: usize| {
            self.readings.get(reading).map_or(Duration::ZERO, |(_, time)| self.started.elapsed() - *time)
        };
        let is_long = if progress.done < LEAST_TASKS { since(1) >= LONGER_TIME } else { since(0) >= USUAL_TIME };
        // Where tables have slowed the first task, they slow the next dozens too.
        let is_warm = self.readings.get(1).is_some_and(|&(_, first)| since(1) >= 2 * first);
        self.is_enough = is_long && is_warm;
        if self.is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn after(&self, stopped: Stopped) -> Result<Estimate, Stopped> {
        if self.is_enough || stopped == Stopped::Timeout { Ok(self.estimate()) } else { Err(stopped) }
    }

    /// The first tasks also fill tables that the rest use, so the pace is that of the later two thirds.
    fn estimate(&self) -> Estimate {
        let (sampled, seconds) = match self.readings[..] {
            [] | [_] => (0, self.started.elapsed().as_secs_f64()),
            [.., (done, time)] => {
                let (done_before, time_before) =
                    self.readings[(self.readings.len() - 1).div_ceil(3).min(self.readings.len() - 2)];
                let pace = (time - time_before).as_secs_f64() / (done - done_before) as f64;
                (done, time.as_secs_f64() + pace * (self.tasks - done) as f64)
            }
        };
        Estimate { seconds, tasks: self.tasks, sampled, memory: peak_memory() }
    }
}

/// Only Linux tells it without a call into the system's own library.
fn peak_memory() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(1024 * status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<u64>().ok()?)
}

#[test]
fn the_pace_after_the_warming_up_is_carried_over_the_tasks_left() {
    let readings = [(0, 1), (10, 11), (20, 13), (30, 15)].map(|(done, seconds)| (done, Duration::from_secs(seconds)));
    let estimate = Sample { tasks: 36_030, readings: readings.into(), ..Sample::start() }.estimate();
    assert_eq!((estimate.seconds, estimate.sampled), (7215.0, 30));
    assert!(estimate.to_string().contains("about 2.0 core-hours, to judge by 30 of its 36030 tasks"), "{estimate}");
}
