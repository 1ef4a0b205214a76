//! `@MEM-INDEX` and `@MEM-FETCH` as facts.

use std::collections::BTreeMap;

use super::lexer::Frame;
use super::pointer::{self, Setting};
use super::tree::{Fetch, Index};
use crate::dialect::facts::{MemoryIndex, Place, Target, ValueKind};
use crate::dialect::template::{has_placeholder, is_ellipsis};
use crate::dialect::{Lowering, is_digits, number};

pub fn index(index: &Index, frame: &Frame, out: &mut Lowering) {
    let is_excerpt = frame.is_excerpt() && !out.is_live;
    let complete = !is_excerpt && !frame.has_control();
    match index.count.map(|count| out.slice(count)) {
        Some(count) if has_placeholder(count) => out.placeholder(count),
        Some(count) if is_digits(count) && complete => {
            out.stated_count(count, index.entries.len(), "result");
        }
        _ => {}
    }
    let mut entries = BTreeMap::new();
    for entry in &index.entries {
        if let Some(summary) = entry.summary {
            pointer::lower(out.slice(summary), Setting::default(), out);
        }
        let size = entry.size.and_then(|size| claimed_size(out.slice(size)));
        entries.insert(number(out.slice(entry.rank)), (entry.line.span(), size));
    }
    out.memory = Some(MemoryIndex { entries, complete });
}

/// `~140tok` or `~1,200 tokens`.
fn claimed_size(column: &str) -> Option<u64> {
    let (digits, _) = column.trim_start_matches(['~', '≈']).split_once("tok")?;
    digits.trim().replace(',', "").parse().ok()
}

pub fn fetch(fetch: &Fetch, frame: &Frame, out: &mut Lowering) {
    let ranks = out.slice(fetch.ranks);
    if has_placeholder(ranks) || is_ellipsis(ranks) {
        return out.placeholder(ranks);
    }
    let mut fetched = BTreeMap::new();
    let memory = out.memory.take();
    let words = ranks
        .split(|c: char| c == ',' || c.is_whitespace())
        .filter(|word| !word.is_empty() && !is_ellipsis(word));
    for (index, word) in words.enumerate() {
        let word = word.trim_end_matches('.');
        let (from, to) = word.split_once('-').unwrap_or((word, word));
        if !is_digits(from) || !is_digits(to) {
            // After the ranks a remark may follow, and `N` stands for any rank.
            if index == 0 && word != "N" && out.place == Place::Dedicated {
                out.value(word, ValueKind::Rank { listed: false });
            }
            break;
        }
        let Some(memory) = &memory else { continue };
        let (from, to) = (number(from), number(to));
        let listed =
            from <= to && memory.entries.contains_key(&from) && memory.entries.contains_key(&to);
        out.value(
            word,
            ValueKind::Rank {
                listed: listed || !memory.complete,
            },
        );
        if listed {
            out.link(word, Target::Here(memory.entries[&from].0));
            fetched.extend(
                memory
                    .entries
                    .range(from..=to)
                    .take(MAX_IN_A_RANGE)
                    .map(|(rank, (_, size))| (*rank, *size)),
            );
        }
        if !listed || to - from >= MAX_IN_A_RANGE as u64 {
            fetched.insert(u64::MAX, None);
        }
    }
    out.memory = memory;
    let sum = fetched
        .values()
        .try_fold(0_u64, |sum, size| sum.checked_add((*size)?));
    if let Some(sum) = sum.filter(|_| !fetched.is_empty()) {
        let start = out.span(frame.opening.line.marked).start;
        out.facts.fetched_sizes.insert(start, sum);
    }
}

/// A longer range gets no sum, which keeps a hostile file linear.
const MAX_IN_A_RANGE: usize = 100;
