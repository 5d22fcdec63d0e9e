//! A watcher stops long work. It needs no clock and no second thread, so the same code serves in a browser.
//!
//! `cargo run -p triline-solver --example cancelled_generation`

use std::error::Error;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use triline_core::puzzle::Level;
use triline_solver::puzzle::{GenerateError, Recipe, generate};
use triline_solver::{Control, Options, Progress, Stopped};

fn main() -> Result<(), Box<dyn Error>> {
    // A real watcher would look at a Cancel button. This one loses patience after this many questions.
    let asked = AtomicUsize::new(0);
    let watcher = move |_: Progress<'_>| asked.fetch_add(1, Ordering::Relaxed) > 5000;
    let mut options = Options::default();
    options.control = Control::default().with_watcher(watcher);

    let mut made = 0;
    let ended = generate(&Recipe::new(10, 10, Level::Hard), &options, |_| {
        made += 1;
        ControlFlow::Continue(())
    });
    println!("Cancelled after {made} puzzles, which are kept.");
    if ended == Err(GenerateError::Stopped(Stopped::Interrupted)) { Ok(()) } else { Err("it was not cancelled".into()) }
}
