//! Which commit wrote a line.
//!
//! `git blame` walks all of history once for each file. Here one log serves every file, and only the
//! old texts of that file are read.

use std::cmp::Reverse;
use std::path::Path;
use std::ptr;

use aho_corasick::AhoCorasick;
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::Xxh3;

use super::commit::{Change, Commit, Moment};
use super::gap::Gap;
use super::log::{Event, Log};
use crate::base::text::{self, Span, code_spans};
use crate::document::is_path_char;
use crate::document::kind::is_markdown;
use crate::document::places::is_instruction_file;

/// So many old texts are read at a time. Most lines are found long before the oldest.
const BATCH: usize = 16;
/// Text that came from another file is looked for in so many, and through so many moves.
const MAX_SOURCES: usize = 8;
const MAX_MOVES: usize = 20;

/// A path or name, with the words of its line.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Quote<'a> {
    pub written: &'a str,
    pub wording: u64,
}

pub struct Origin {
    pub commit: String,
    /// The file that the line was written in.
    pub file: String,
    /// The last move of the line to another file.
    pub moved: Option<Moment>,
}

impl Quote<'_> {
    /// Markup, numbers, code and paths do not count. So a line stays the same one when it is
    /// formatted anew, and when another reference in it is mended.
    pub fn wording(line: &str) -> u64 {
        let mut hasher = Xxh3::new();
        let mut start = 0;
        for code in code_spans(line)
            .into_iter()
            .chain([Span::empty(line.len())])
        {
            for word in line[start..code.start].split([' ', '\t', '(']) {
                if !word.contains('/') && !word.trim_end_matches('.').contains('.') {
                    let letters = word.split(|c: char| !c.is_alphabetic());
                    letters.for_each(|letters| hasher.update(letters.as_bytes()));
                }
            }
            start = code.end;
        }
        hasher.digest()
    }
}

/// The origin of each quote from `file`. One that is not committed yet has none.
pub fn origins<'q>(
    log: &mut Log,
    file: &str,
    quotes: &[Quote<'q>],
) -> Result<FxHashMap<Quote<'q>, Origin>, Gap> {
    loop {
        let tracked = log.tracked(file)?.unwrap_or_default();
        let mut search = Search::new(log, quotes);
        search.run(file, &tracked, quotes)?;
        let Search {
            origins,
            is_cut_short,
            ..
        } = search;
        // A line that came from another file may be older than the log.
        if !is_cut_short || !log.read_on()? {
            return Ok(origins);
        }
    }
}

type Quotes<'q> = FxHashSet<Quote<'q>>;

/// The quotes that are still followed, and the file that they are in.
struct Trail<'a, 'q> {
    file: &'a str,
    quotes: Quotes<'q>,
    moved: Option<&'a Commit>,
    /// Only the changes before this one matter.
    before: Option<&'a Change>,
}

struct Search<'a, 'q> {
    log: &'a Log,
    written: Vec<&'q str>,
    /// `None` only past the library's limits, which no file reaches.
    matcher: Option<AhoCorasick>,
    /// By blob.
    held: FxHashMap<&'a str, Quotes<'q>>,
    origins: FxHashMap<Quote<'q>, Origin>,
    trails: Vec<Trail<'a, 'q>>,
    is_cut_short: bool,
}

impl<'a, 'q> Search<'a, 'q> {
    fn new(log: &'a Log, quotes: &[Quote<'q>]) -> Self {
        let mut written: Vec<&str> = quotes.iter().map(|quote| quote.written).collect();
        written.sort_unstable();
        written.dedup();
        Self {
            log,
            matcher: AhoCorasick::new(&written).ok(),
            written,
            held: FxHashMap::default(),
            origins: FxHashMap::default(),
            trails: Vec::new(),
            is_cut_short: false,
        }
    }

    fn run(&mut self, file: &'a str, tracked: &'a str, quotes: &[Quote<'q>]) -> Result<(), Gap> {
        // A line that was typed just now may have stood in an old text too.
        let events = self.log.changes_of(file);
        self.read(
            events
                .iter()
                .take(BATCH)
                .flat_map(|(_, change)| change.blobs())
                .chain([tracked]),
        )?;
        let tracked = self.held_by(&[tracked.into()]);
        self.trails.push(Trail {
            file,
            quotes: &tracked & &quotes.iter().copied().collect(),
            moved: None,
            before: None,
        });
        for _ in 0..MAX_MOVES {
            match self.trails.pop() {
                Some(trail) => self.follow(trail)?,
                None => break,
            }
        }
        Ok(())
    }

    /// Goes back through one file.
    fn follow(&mut self, mut trail: Trail<'a, 'q>) -> Result<(), Gap> {
        let mut events = self.log.changes_of(trail.file);
        if let Some(before) = trail.before {
            let at = events.iter().position(|(_, it)| ptr::eq(*it, before));
            events.drain(..at.map_or(0, |at| at + 1));
        }

        for batch in events.chunks(BATCH) {
            if trail.quotes.is_empty() {
                break;
            }
            self.read(batch.iter().flat_map(|(_, change)| change.blobs()))?;
            for (commit, change) in batch {
                let mut written = self.gained(change);
                written.retain(|quote| trail.quotes.remove(quote));
                if !written.is_empty() {
                    self.take_moved(&mut written, (commit, change), &trail)?;
                    self.note_origin(written, commit, &trail);
                }
            }
        }
        self.is_cut_short |= !trail.quotes.is_empty();
        Ok(())
    }

    fn note_origin(&mut self, quotes: Quotes<'q>, commit: &'a Commit, trail: &Trail<'a, 'q>) {
        let Some(commit) = commit.moment.commit_id() else {
            return;
        };
        for quote in quotes {
            let origin = Origin {
                commit: commit.into(),
                file: trail.file.into(),
                moved: trail.moved.map(|it| it.moment.clone()),
            };
            self.origins.insert(quote, origin);
        }
    }

    /// Takes from `written` what another file lost in the same commit, and leaves a trail to that file.
    fn take_moved(
        &mut self,
        written: &mut Quotes<'q>,
        (commit, change): Event<'a>,
        trail: &Trail<'a, 'q>,
    ) -> Result<(), Gap> {
        for source in likely_sources(commit, change) {
            self.read(source.blobs())?;
            let mut quotes = self.lost(source);
            quotes.retain(|quote| written.remove(quote));
            if !quotes.is_empty() {
                self.trails.push(Trail {
                    file: &source.path,
                    quotes,
                    moved: trail.moved.or(Some(commit)),
                    before: Some(source),
                });
            }
            if written.is_empty() {
                break;
            }
        }
        Ok(())
    }

    fn gained(&self, change: &Change) -> Quotes<'q> {
        let had = self.held_by(&change.before);
        &self.held_by(change.after.as_slice()) - &had
    }

    fn lost(&self, change: &Change) -> Quotes<'q> {
        let has = self.held_by(change.after.as_slice());
        &self.held_by(&change.before) - &has
    }

    fn held_by(&self, blobs: &[Box<str>]) -> Quotes<'q> {
        let known = blobs.iter().filter_map(|blob| self.held.get(&**blob));
        known.flatten().copied().collect()
    }

    fn read(&mut self, blobs: impl Iterator<Item = &'a str>) -> Result<(), Gap> {
        let mut blobs = Vec::from_iter(blobs);
        blobs.retain(|blob| !self.held.contains_key(blob));
        blobs.dedup();
        for (blob, text) in blobs.iter().zip(self.log.repository.texts(&blobs)?) {
            let quotes = self.quotes_in(&text);
            self.held.insert(blob, quotes);
        }
        Ok(())
    }

    fn quotes_in(&self, text: &str) -> Quotes<'q> {
        let mut quotes = Quotes::default();
        let Some(matcher) = &self.matcher else {
            return quotes;
        };
        let mut lines = text::lines(text);
        let mut line = Span::empty(0);
        let mut wording = 0;
        for found in matcher.find_overlapping_iter(text) {
            if !stands_alone(Span::new(found.start(), found.end()), text) {
                continue;
            }
            if line.end < found.end() {
                line = lines.find(|it| it.end >= found.end()).unwrap_or(line);
                wording = Quote::wording(line.slice(text));
            }
            let written = self.written[found.pattern().as_usize()];
            quotes.insert(Quote { written, wording });
        }
        quotes
    }
}

/// Whether it is more than the end or the start of a longer name.
fn stands_alone(span: Span, text: &str) -> bool {
    let is_in_name = |c: char| is_path_char(c) && !"./@".contains(c);
    !text[..span.start].ends_with(is_in_name) && !text[span.end..].starts_with(is_in_name)
}

/// The files that the text of `gainer` may have come from, with those first that are named like it.
fn likely_sources<'a>(commit: &'a Commit, gainer: &Change) -> Vec<&'a Change> {
    let is_separator = |c: char| !c.is_alphanumeric();
    let words: FxHashSet<&str> = gainer.path.split(is_separator).collect();
    let may_be_source = |change: &&Change| {
        let path = Path::new(&*change.path);
        let is_move =
            gainer.before.is_empty() || change.after.is_none() || is_instruction_file(path);
        is_move && !change.before.is_empty() && is_markdown(path)
    };
    let mut sources: Vec<&Change> = commit.changes.iter().filter(may_be_source).collect();
    sources.sort_by_cached_key(|source| {
        let parts = source.path.split(is_separator);
        let shared = parts.filter(|word| words.contains(word)).count();
        (source.after.is_some(), Reverse(shared))
    });
    sources.truncate(MAX_SOURCES);
    sources
}
