//! What the judges have found.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use crate::prose::compare::{Difference, Original, Place, Version};

#[derive(Default)]
pub struct Findings {
    pub faults: Vec<Difference>,
    pub review: Vec<Difference>,
}

impl Findings {
    pub fn add(&mut self, difference: Difference, is_sure: bool) {
        let list = if is_sure {
            &mut self.faults
        } else {
            &mut self.review
        };
        list.push(difference);
    }

    /// In order, each once, and only about the texts that have to be kept.
    pub fn tidied(self, originals: &[Original]) -> Self {
        let [faults, mut review] = [self.faults, self.review].map(|list| sorted(list, originals));
        review.dedup_by(|later, earlier| covers(earlier.words, later.words));
        let shown: FxHashSet<_> = faults.iter().map(|it| start(it.words)).collect();
        // A fault in the first word of a statement does not tell that all of it is gone.
        review.retain(|it| it.statement == Some(it.words) || !shown.contains(&start(it.words)));
        Self { faults, review }
    }
}

fn start(place: Place) -> (Version, usize, usize) {
    (place.version, place.file, place.span.start)
}

fn covers(outer: Place, inner: Place) -> bool {
    (outer.version, outer.file) == (inner.version, inner.file) && outer.span.covers(inner.span)
}

fn sorted(mut list: Vec<Difference>, originals: &[Original]) -> Vec<Difference> {
    list.retain(|it| {
        let mut places = [Some(it.words), it.instead].into_iter().flatten();
        places.all(|place| place.version == Version::After || originals[place.file].must_be_kept)
    });
    list.sort_by_key(|it| (start(it.words), Reverse(it.words.span.end)));
    list.dedup_by_key(|it| it.words);
    list
}
