//! Watching a search, and stopping it.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use triline_core::trace::{Step, Trace};

/// Why a search ended before it had its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stopped {
    /// The timeout passed.
    #[error("out of time")]
    Timeout,
    /// [`Control::interrupt`] was called, or an [`Observer`] asked.
    #[error("interrupted")]
    Interrupted,
}

/// Sees every step of a search, and may stop it. A [`Trace`] is one, and so is a closure.
pub trait Observer<V> {
    /// Called after each step.
    fn see(&mut self, step: Step<'_, V>) -> ControlFlow<()>;
}

impl<V: Copy> Observer<V> for Trace<V> {
    fn see(&mut self, step: Step<'_, V>) -> ControlFlow<()> {
        self.record(step);
        ControlFlow::Continue(())
    }
}

impl<V, F: FnMut(Step<'_, V>) -> ControlFlow<()>> Observer<V> for F {
    fn see(&mut self, step: Step<'_, V>) -> ControlFlow<()> {
        self(step)
    }
}

/// A handle on running searches. Its clones share one state.
#[derive(Clone, Debug, Default)]
pub struct Control {
    interrupted: Arc<AtomicBool>,
    nodes: Arc<AtomicU64>,
}

impl Control {
    /// A handle that is interrupted once `flag` is set, by a signal handler for example.
    pub fn from_flag(flag: Arc<AtomicBool>) -> Self {
        Self { interrupted: flag, nodes: Arc::default() }
    }

    /// Stops every search that holds this handle, now and later.
    pub fn interrupt(&self) {
        self.interrupted.store(true, Relaxed);
    }

    /// Whether [`Control::interrupt`] was called.
    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }

    /// Roughly how many nodes long searches have visited, for a progress display.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }
}

/// What is left to one search.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    deadline: Option<Instant>,
    control: Control,
}

impl Budget {
    pub fn new(timeout: Option<Duration>, control: Control) -> Self {
        Self { deadline: timeout.and_then(|timeout| Instant::now().checked_add(timeout)), control }
    }

    pub fn check(&self) -> Result<(), Stopped> {
        if self.control.is_interrupted() {
            Err(Stopped::Interrupted)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stopped::Timeout)
        } else {
            Ok(())
        }
    }

    /// Reports work done, then checks.
    pub fn spend(&self, nodes: u64) -> Result<(), Stopped> {
        self.control.nodes.fetch_add(nodes, Relaxed);
        self.check()
    }
}
