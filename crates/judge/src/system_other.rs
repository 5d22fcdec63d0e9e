//! What stands for `system.rs` on Windows, which limits no memory and ends only a running program's children.

use std::process::{Command, ExitStatus};

use crate::result::Ending;

pub(crate) fn limit_memory(_: u32, _: u64) {}

pub(crate) fn end_group(_: u32) {}

pub(crate) fn end_running(id: u32) {
    let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &id.to_string()]).output();
}

pub(crate) fn ending(status: ExitStatus) -> Ending {
    Ending::Exited(status.code().unwrap_or(-1))
}
