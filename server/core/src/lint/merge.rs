//! Joins the findings of several sources into the order of the text, without holding them all.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::finding::{Finding, Findings};

/// Each source must be in the order of the text. Of findings that start at one place, the more
/// severe comes first, and then the one of the earlier source.
pub fn merge<'a>(sources: impl IntoIterator<Item = Findings<'a>>) -> Merged<'a> {
    Merged {
        sources: sources.into_iter().filter_map(Source::new).collect(),
        ready: VecDeque::new(),
    }
}

pub struct Merged<'a> {
    sources: Vec<Source<'a>>,
    /// Findings that start at one place.
    ready: VecDeque<Finding>,
}

struct Source<'a> {
    next: Option<Finding>,
    rest: Findings<'a>,
}

impl Iterator for Merged<'_> {
    type Item = Finding;

    fn next(&mut self) -> Option<Finding> {
        if self.ready.is_empty() {
            let start = self.sources.iter().filter_map(Source::start).min()?;
            self.take_all_at(start);
        }
        self.ready.pop_front()
    }
}

impl Merged<'_> {
    fn take_all_at(&mut self, start: usize) {
        for source in &mut self.sources {
            while source.start() == Some(start) {
                self.ready.extend(source.next.take());
                source.next = source.rest.next();
            }
            debug_assert!(
                source.start().is_none_or(|next| next > start),
                "{:?} is out of order",
                source.next
            );
        }
        let ready = self.ready.make_contiguous();
        ready.sort_by_key(|finding| Reverse(finding.severity));
    }
}

impl<'a> Source<'a> {
    /// `None` if it is empty, as most are.
    fn new(mut findings: Findings<'a>) -> Option<Self> {
        Some(Self {
            next: Some(findings.next()?),
            rest: findings,
        })
    }

    fn start(&self) -> Option<usize> {
        self.next.as_ref().map(|finding| finding.span.start)
    }
}
