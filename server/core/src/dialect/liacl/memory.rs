//! `@MEM-INDEX` and `@MEM-FETCH`.

use std::collections::BTreeMap;

use chumsky::prelude::*;

use super::frame::Frame;
use super::line::Shape;
use super::pointer;
use crate::dialect::facts::{Fields, MemoryIndex, Message, Place, Target, ValueKind};
use crate::dialect::parts::{digits, leading, run, spaces};
use crate::dialect::template::{has_placeholder, is_ellipsis, placeholder};
use crate::dialect::{Lowering, is_digits, number};

pub struct Index<'a> {
    pub query: Option<&'a str>,
    pub count: Option<&'a str>,
    pub entries: Vec<IndexEntry<'a>>,
}

pub struct IndexEntry<'a> {
    pub line: &'a str,
    pub rank: &'a str,
    /// The file, the size and the summary, as far as they are there.
    pub columns: Vec<&'a str>,
}

impl<'a> Index<'a> {
    pub fn of(frame: &Frame<'a>) -> Self {
        let word = run(|c| !c.is_whitespace());
        // A query that lacks its quotes is taken to be one word.
        let query = none_of('"')
            .repeated()
            .to_slice()
            .padded_by(just('"'))
            .recover_with(via_parser(word));
        let opening = query
            .then_ignore(spaces())
            .then(placeholder().or(word).or_not());
        let (query, count) = leading(opening, frame.arguments())
            .map(|(parts, _)| parts)
            .unzip();
        let entry = |line: &'a str| {
            let (rank, rest) = leading(digits().then_ignore(one_of(".)")), line)?;
            Some(IndexEntry {
                line,
                rank,
                columns: rest.splitn(3, '|').map(str::trim).collect(),
            })
        };
        let lines = frame
            .pieces
            .iter()
            .filter(|piece| matches!(piece.shape, Shape::Text | Shape::Omission));
        Self {
            query,
            count: count.flatten(),
            entries: lines.filter_map(|piece| entry(piece.text)).collect(),
        }
    }
}

impl IndexEntry<'_> {
    /// `~140tok` or `~1,200 tokens`.
    fn size(&self) -> Option<u64> {
        let size = self
            .columns
            .get(1)?
            .trim_start_matches(['~', '≈'])
            .trim_start()
            .split_once("tok")?
            .0;
        size.trim().replace(',', "").parse().ok()
    }
}

pub fn index(frame: &Frame, message: &mut Message, out: &mut Lowering) {
    let index = Index::of(frame);
    let loops = frame
        .pieces
        .iter()
        .any(|piece| matches!(piece.shape, Shape::Control(_)));
    let is_excerpt = frame.is_excerpt() && !out.is_live;
    let complete = !is_excerpt && !loops;
    if let Some(count) = index.count.filter(|count| has_placeholder(count)) {
        out.placeholder(count);
    }
    if let Some(count) = index.count.filter(|count| is_digits(count) && complete) {
        out.stated_count(count, index.entries.len(), "result");
    }
    for summary in index
        .entries
        .iter()
        .filter_map(|entry| entry.columns.get(2))
    {
        pointer::lower(
            summary,
            pointer::Setting {
                is_list: false,
                planned: false,
            },
            out,
        );
    }
    let entries = index
        .entries
        .iter()
        .map(|entry| (number(entry.rank), (out.span(entry.line), entry.size())));
    out.memory = Some(MemoryIndex {
        entries: entries.collect(),
        complete,
    });
    message.unclosed = frame.end().is_none() && !is_excerpt;
    if index.query.is_none() {
        lacks("a query in quotes", frame, message, out);
    }
}

pub fn fetch(frame: &Frame, message: &mut Message, out: &mut Lowering) {
    let ranks = frame.ranks();
    if ranks.is_empty() {
        return lacks("a rank", frame, message, out);
    }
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
    message.fetches = sum.filter(|_| !fetched.is_empty());
}

/// A longer range gets no sum, which keeps a hostile file linear.
const MAX_IN_A_RANGE: usize = 100;

fn lacks(part: &'static str, frame: &Frame, message: &mut Message, out: &Lowering) {
    message.fields = Some(Box::new(Fields {
        anchor: out.span(frame.word),
        absent: vec![part],
        ..Fields::default()
    }));
}
