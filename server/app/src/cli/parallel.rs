//! Work on many files at once. Results keep the order of the items.

use rayon::iter::{IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator};

/// Files differ in size, so small batches keep every thread busy to the end.
const MAX_BATCH: usize = 16;

pub fn filter_map<'a, T: Sync, R: Send>(
    items: &'a [T],
    work: impl Fn(&'a T) -> Option<R> + Sync,
) -> Vec<R> {
    // Starting the threads costs more than one file does.
    if items.len() <= 1 {
        return items.iter().filter_map(work).collect();
    }
    items
        .par_iter()
        .with_max_len(MAX_BATCH)
        .filter_map(&work)
        .collect()
}

pub fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    filter_map(items, |item| Some(work(item)))
}
