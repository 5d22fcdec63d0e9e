//! Numbered tasks on several threads, with results in the tasks' order, so that threads never change an answer.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc;

/// Runs `task` on each number of `range` and hands the results to `take` in order, until that breaks. A task is
/// given a flag that rises when its result is no longer wanted.
pub(crate) fn in_order<T: Send, B>(
    workers: usize,
    mut range: std::ops::Range<u64>,
    task: impl Fn(u64, &AtomicBool) -> T + Sync,
    mut take: impl FnMut(T) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let unwanted = AtomicBool::new(false);
    if workers <= 1 {
        return range.try_for_each(|number| take(task(number, &unwanted)));
    }
    let next = AtomicU64::new(range.start);
    std::thread::scope(|scope| {
        // Bounded, so that a slow taker holds the workers back.
        let (sender, results) = mpsc::sync_channel(4 * workers);
        for _ in 0..workers {
            let (sender, next, unwanted, task) = (sender.clone(), &next, &unwanted, &task);
            scope.spawn(move || {
                loop {
                    let number = next.fetch_add(1, Relaxed);
                    if number >= range.end || sender.send((number, task(number, unwanted))).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);
        let (mut early, mut due) = (BTreeMap::new(), range.start);
        let flow = results.into_iter().try_for_each(|(number, result)| {
            early.insert(number, result);
            while let Some(result) = early.remove(&due) {
                due += 1;
                take(result)?;
            }
            ControlFlow::Continue(())
        });
        unwanted.store(true, Relaxed);
        flow
    })
}
