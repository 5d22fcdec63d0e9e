//! Work on the calling thread, without the GIL. Python acts on Ctrl-C only when it is asked to, so the search asks.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use triline_solver::parallel::lock;
use triline_solver::{Control, Options, Progress, Stopped};

use crate::convert::{duration, out_of_time};

/// Asking needs the GIL, which another thread may hold for some milliseconds.
pub const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(40);

struct Signals {
    checked: Instant,
    /// What a signal's handler raised.
    raised: Option<PyErr>,
}

impl Signals {
    fn has_raised(&mut self) -> bool {
        if self.raised.is_none() && self.checked.elapsed() >= BETWEEN_SIGNAL_CHECKS {
            // A daemon thread may outlive the interpreter.
            self.raised = Python::try_attach(|py| py.check_signals().err()).flatten();
            self.checked = Instant::now();
        }
        self.raised.is_some()
    }
}

/// Starting a thread would cost many times what most puzzles do, so questions about one puzzle run here.
pub fn run<T: Send>(
    py: Python<'_>,
    timeout: Option<f64>,
    work: impl FnOnce(Options) -> Result<T, Stopped> + Send,
) -> PyResult<T> {
    let signals = Arc::new(Mutex::new(Signals { checked: Instant::now(), raised: None }));
    let watched = Arc::clone(&signals);
    let mut options = Options::default();
    options.timeout = duration(timeout)?;
    options.control = Control::default().with_watcher(move |_: Progress<'_>| lock(&watched).has_raised());
    let result = py.detach(|| work(options));
    let raised = lock(&signals).raised.take();
    raised.map_or_else(|| result.map_err(out_of_time), Err)
}
