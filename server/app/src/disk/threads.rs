//! Many system calls side by side.

use std::num::NonZero;
use std::thread;

/// The results of `work` in the order of `items`. A thread is started only for `min_share` of them.
///
/// This is not on rayon's threads: on the command line, those may all be waiting for this result.
pub fn map<T: Sync, R: Send>(
    items: &[T],
    min_share: usize,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let work_on = |part: &[T]| -> Vec<R> { part.iter().map(&work).collect() };
    if items.len() < 2 * min_share {
        return work_on(items);
    }
    let threads = thread::available_parallelism().map_or(1, NonZero::get);
    let (own, rest) = items.split_at(items.len().div_ceil(threads).max(min_share));
    thread::scope(|scope| {
        let start = |part| {
            (
                part,
                thread::Builder::new().spawn_scoped(scope, move || work_on(part)),
            )
        };
        let others: Vec<_> = rest.chunks(own.len()).map(start).collect();
        let mut results = work_on(own);
        for (part, thread) in others {
            // The system may have refused a thread.
            let done = thread.ok().and_then(|thread| thread.join().ok());
            results.extend(done.unwrap_or_else(|| work_on(part)));
        }
        results
    })
}
