//! Limits and signals on Unix.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use crate::result::Ending;

/// A program that has just started. It limits what is written to, and not what is reserved, as Java and Go reserve much.
#[cfg(target_os = "linux")]
pub(crate) fn limit_memory(id: u32, bytes: u64) {
    use rustix::process::{Resource, Rlimit, prlimit};
    for (resource, most) in [(Resource::Data, Some(bytes)), (Resource::Core, Some(0))] {
        // It may have ended already, or have a lower limit of its own.
        let _ = prlimit(Pid::from_raw(id as i32), resource, Rlimit { current: most, maximum: most });
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn limit_memory(_: u32, _: u64) {}

/// A program, and all its children that have stayed in its group. There may be none left.
pub(crate) fn end_group(id: u32) {
    let _ = Pid::from_raw(id as i32).map(|leader| kill_process_group(leader, Signal::KILL));
}

/// A program that is still being waited for, even if it has left its own group.
pub(crate) fn end_running(id: u32) {
    end_group(id);
    let _ = Pid::from_raw(id as i32).map(|leader| kill_process(leader, Signal::KILL));
}

pub(crate) fn ending(status: ExitStatus) -> Ending {
    let Some(signal) = status.signal() else { return Ending::Exited(status.code().unwrap_or(-1)) };
    let cause = match Signal::from_named_raw(signal) {
        Some(Signal::SEGV) => ", a segmentation fault: a bad index or pointer, or too deep a recursion",
        Some(Signal::ABORT) => ", an abort: a failed assertion, an exception, or too little memory",
        Some(Signal::FPE) => ", an arithmetic fault such as a division by zero",
        _ => "",
    };
    Ending::Failed(format!("it was ended by signal {signal}{cause}"))
}
