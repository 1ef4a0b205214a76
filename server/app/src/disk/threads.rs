//! Many system calls side by side.

use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

/// The results of `work` in the order of `items`. Fewer than `min_items` are not worth the threads.
pub fn map<T: Sync, R: Send>(
    items: &[T],
    min_items: usize,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    // One of rayon's own threads would check other files while it waits, and those may need the very
    // search that it is in the middle of.
    let is_on_rayon = rayon::current_thread_index().is_some();
    if items.len() < min_items || is_on_rayon {
        return items.iter().map(work).collect();
    }
    items.par_iter().map(&work).collect()
}
