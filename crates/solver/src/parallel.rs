//! Tasks on several threads, with results in the tasks' order, so that threads never change an answer.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};

/// Tasks for each worker that may be begun before their turn. Past that, a slow task or a slow taker holds the workers
/// back, so memory is bounded.
const BACKLOG: usize = 128;

/// Raises a flag when it is dropped, even by a panic, so that other threads do not wait for ever.
pub(crate) struct RaiseOnDrop<'a>(pub &'a AtomicBool);

impl Drop for RaiseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// A panic elsewhere is reported by the thread that had it, so it need not poison this one.
#[doc(hidden)]
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `task` on each of `items` and hands the results to `take` in order, until that breaks. Each thread keeps a
/// `workspace` from one task to the next. A task is also given a flag that rises when its result is no longer wanted.
///
/// Shared by the Triline crates, and not part of the public API.
#[doc(hidden)]
pub fn in_order<I: Iterator + Send, S, T: Send, B>(
    workers: usize,
    items: I,
    workspace: impl Fn() -> S + Sync,
    task: impl Fn(&mut S, I::Item, &Arc<AtomicBool>) -> T + Sync,
    mut take: impl FnMut(T) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let unwanted = Arc::new(AtomicBool::new(false));
    let items = Mutex::new(items.fuse());
    // Whoever draws an item also queues an empty slot for its result, so the slots stand in the items' order.
    let work = |queue: mpsc::SyncSender<mpsc::Receiver<T>>| {
        let mut workspace = workspace();
        loop {
            let (result, slot) = mpsc::sync_channel(1);
            let mut items = lock(&items);
            let Some(item) = queue.send(slot).ok().and_then(|()| items.next()) else { break };
            drop(items);
            drop(result.send(task(&mut workspace, item, &unwanted)));
        }
    };
    // Without the feature, none of this is compiled in, which keeps the browser app small.
    if cfg!(feature = "threads") && workers > 1 {
        std::thread::scope(|scope| {
            let _call_off = RaiseOnDrop(&unwanted);
            let (queue, slots) = mpsc::sync_channel(BACKLOG * workers);
            for queue in std::iter::repeat_n(queue, workers) {
                // A thread that cannot be started leaves its share to the others.
                drop(std::thread::Builder::new().spawn_scoped(scope, || work(queue)));
            }
            // A slot stays empty at the end of the items, and after a panic, which the scope then passes on.
            slots.into_iter().map_while(|slot| slot.recv().ok()).try_for_each(&mut take)
        })?;
    }
    // With one worker, or none that could be started, this thread does it all.
    let (mut own, wanted) = (None, Arc::default());
    lock(&items).try_for_each(|item| take(task(own.get_or_insert_with(&workspace), item, &wanted)))
}

#[cfg(all(test, feature = "threads"))]
mod tests {
    use super::*;

    #[test]
    fn a_workers_panic_ends_endless_work() {
        let task = |(): &mut (), number: u64, _: &Arc<AtomicBool>| assert_ne!(number, 5);
        let run = || in_order(3, 0.., || (), task, |()| ControlFlow::<()>::Continue(()));
        assert!(std::panic::catch_unwind(run).is_err());
    }

    #[test]
    fn a_slow_task_holds_the_others_back() {
        let drawn = Mutex::new(0);
        let task = |(): &mut (), number: usize, _: &Arc<AtomicBool>| {
            std::thread::sleep(std::time::Duration::from_millis(if number == 0 { 200 } else { 0 }));
            (number, *lock(&drawn))
        };
        let first = in_order(2, (0..).inspect(|_| *lock(&drawn) += 1), || (), task, ControlFlow::Break);
        assert!(matches!(first, ControlFlow::Break((0, drawn)) if drawn <= 2 * BACKLOG + 1), "{first:?}");
    }
}
