//! Ctrl-C and SIGTERM. The first asks the work to stop and keep what it has. A second ends the program.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use signal_hook::consts::{SIGINT, SIGTERM};
use triline_solver::lock;

#[derive(Clone, Default)]
pub struct Signals {
    pub interrupted: Arc<AtomicBool>,
    /// Files that are half written, which a sudden end must not leave behind.
    staged: Arc<Mutex<Vec<PathBuf>>>,
}

impl Signals {
    pub fn listen() -> std::io::Result<Self> {
        let signals = Self::default();
        signals.exit_on_the_second()?;
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&signals.interrupted))?;
        }
        Ok(signals)
    }

    /// Takes a closed terminal for an interrupt, for work that must clear up after itself.
    pub fn listen_for_hang_up(&self) -> std::io::Result<()> {
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&self.interrupted))?;
        Ok(())
    }

    pub fn remove_on_exit(&self, path: &Path) {
        let mut staged = lock(&self.staged);
        staged.retain(|path| path.exists());
        staged.push(path.into());
    }

    #[cfg(unix)]
    fn exit_on_the_second(&self) -> std::io::Result<()> {
        use std::time::Duration;

        /// `timeout` sends each signal twice, once to the program and once to its group.
        const ECHO: Duration = Duration::from_millis(20);
        /// GNU parallel repeats a signal after 0.2 s, which may be too soon for a checkpoint.
        const GRACE: Duration = Duration::from_millis(500);

        let mut arriving = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
        let staged = Arc::clone(&self.staged);
        let watch = move || {
            arriving.forever().next();
            std::thread::sleep(ECHO);
            arriving.pending().for_each(drop);
            std::thread::sleep(GRACE);
            arriving.forever().next();
            lock(&staged).iter().for_each(|path| drop(std::fs::remove_file(path)));
            signal_hook::low_level::exit(130);
        };
        std::thread::Builder::new().stack_size(1 << 16).spawn(watch).map(drop)
    }

    #[cfg(not(unix))]
    fn exit_on_the_second(&self) -> std::io::Result<()> {
        signal_hook::flag::register_conditional_shutdown(SIGINT, 130, Arc::clone(&self.interrupted)).map(drop)
    }
}
