//! What stands for `system.rs` on Windows, which limits no memory and ends only a running program's children.

use std::process::{Command, ExitStatus};

use super::process::Ending;

pub(super) fn limit_memory(_: u32, _: u64) {}

pub(super) fn end_group(_: u32) {}

pub(super) fn end_running(id: u32) {
    let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &id.to_string()]).output();
}

pub(super) fn ending(status: ExitStatus) -> Ending {
    Ending::Exited(status.code().unwrap_or(-1))
}
