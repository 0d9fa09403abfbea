use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;

/// As much as the main thread has: the parser needs it for the deepest script allowed.
const STACK_SIZE: usize = 8 << 20;

/// Does `work` for each item on up to `jobs` threads, and hands `take` each result as soon as all
/// before it are in. So output streams, and is the same for any number of threads.
pub(crate) fn in_order<T: Sync, R: Send>(
    items: &[T],
    jobs: usize,
    work: impl Fn(&T) -> R + Sync,
    mut take: impl FnMut(&T, R) -> ControlFlow<()>,
) {
    let next = AtomicUsize::new(0);
    let mut taken = 0;
    std::thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        let helpers = if jobs.min(items.len()) > 1 { jobs.min(items.len()) } else { 0 };
        for _ in 0..helpers {
            let (sender, next, work) = (sender.clone(), &next, &work);
            let worker = move || {
                let claims = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                claims.map_while(|index| sender.send((index, work(items.get(index)?))).ok()).count()
            };
            if std::thread::Builder::new()
                .stack_size(STACK_SIZE)
                .spawn_scoped(scope, worker)
                .is_err()
            {
                break;
            }
        }
        drop(sender);
        let mut early = BTreeMap::new();
        // With no threads, asked for or to be had, the work is done right here.
        while let Some(item) = items.get(taken) {
            while !early.contains_key(&taken) {
                let (index, result) = results.recv().unwrap_or_else(|_| (taken, work(item)));
                early.insert(index, result);
            }
            if early.remove(&taken).is_some_and(|result| take(item, result).is_break()) {
                next.store(items.len(), Relaxed);
                return;
            }
            taken += 1;
        }
    });
}
