//! A pool of threads whose results come out in the order of the input.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

/// The parser needs this much for the deepest script allowed.
pub(crate) const STACK_SIZE: usize = 8 << 20;

/// Does `work` for each item on up to `jobs` threads, and hands `take` each result as soon as all
/// before it are in. So output streams, and is the same for any number of threads.
pub(crate) fn in_order<T: Sync, R: Send>(
    items: &[T],
    jobs: usize,
    work: impl Fn(&T) -> R + Sync,
    mut take: impl FnMut(&T, R) -> ControlFlow<()>,
) {
    let results: Vec<Mutex<Option<R>>> = items.iter().map(|_| Mutex::new(None)).collect();
    let slot = |index: usize| results[index].lock().unwrap_or_else(PoisonError::into_inner);
    schedule(items.len(), jobs, &|index| *slot(index) = Some(work(&items[index])), &mut |index| {
        let result = slot(index).take();
        result.map_or(ControlFlow::Break(()), |result| take(&items[index], result))
    });
}

/// The same by index, so that the threads and the channel are compiled only once.
fn schedule(
    len: usize,
    jobs: usize,
    work: &(dyn Fn(usize) + Sync),
    take: &mut dyn FnMut(usize) -> ControlFlow<()>,
) {
    let next = AtomicUsize::new(0);
    let threads = if jobs.min(len) > 1 { jobs.min(len) } else { 0 };
    thread::scope(|scope| {
        let (sender, finished) = mpsc::channel();
        for _ in 0..threads {
            let (sender, next) = (sender.clone(), &next);
            let worker = move || {
                let claims = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                for index in claims.take_while(|&index| index < len) {
                    work(index);
                    sender.send(index).ok();
                }
            };
            if thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, worker).is_err() {
                break;
            }
        }
        drop(sender);
        let mut done = BTreeSet::new();
        for index in 0..len {
            while !done.remove(&index) {
                // With no threads, asked for or to be had, the work is done right here.
                done.insert(finished.recv().unwrap_or_else(|_| {
                    work(index);
                    index
                }));
            }
            if take(index).is_break() {
                next.store(len, Relaxed);
                return;
            }
        }
    });
}
