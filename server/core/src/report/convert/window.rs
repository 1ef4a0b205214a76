//! The part of a long text that is in memory. It is parsed as a whole, and then cut after the last
//! message that no further line can change, so the parsers need to know nothing of streams.

use std::path::PathBuf;
use std::sync::Arc;

use super::lines::{Line, too_large};
use super::reader::{inherited_route, with_codes};
use crate::base::markdown::BlockKind;
use crate::base::text::{LineIndex, MAX_FILE_BYTES, Span, Unit};
use crate::dialect::facts::Message;
use crate::document::{Context, Document, FileKind, Suppression};
use crate::schema::{Dialect, Dictionary, Scope};

/// Up to this size the window is parsed whenever input arrives, so that a pipe is answered at once.
const SMALL_BYTES: usize = 64 << 10;
/// The codes that a stream declares are remembered up to this many.
const MAX_CODES: usize = 2000;

pub struct Window {
    path: PathBuf,
    kind: FileKind,
    context: Arc<Context>,
    text: String,
    /// The number of the first line of `text`.
    first_line: usize,
    /// The size of `text` after the last cut.
    kept: usize,
    damage: Vec<(usize, String)>,
    /// What the text that is gone means for the rest.
    codes: Arc<Dictionary>,
    agentspeak: bool,
    ignored: Option<Vec<String>>,
}

/// A parsed window, of which only the text before `end` is final.
pub struct Batch {
    pub document: Document,
    pub lines: LineIndex,
    pub first_line: usize,
    pub end: usize,
    /// Lines that could not be read in full, by number.
    pub damage: Vec<(usize, String)>,
}

impl Window {
    pub fn new(path: PathBuf, kind: FileKind, context: Arc<Context>) -> Self {
        let (text, damage, codes) = Default::default();
        // Text with no name has no protocol file to say which dialect it is in.
        let agentspeak = kind == FileKind::Snippet;
        Self {
            path,
            kind,
            context,
            text,
            first_line: 1,
            kept: 0,
            damage,
            codes,
            agentspeak,
            ignored: None,
        }
    }

    pub fn push(&mut self, line: Line) {
        self.text.extend([&line.text, "\n"]);
        self.damage
            .extend(line.damage.map(|cause| (line.number, cause)));
    }

    /// Whether to parse now. A large message is parsed again only when it has doubled, or may have ended.
    pub fn is_due(&self) -> bool {
        let size = self.text.len();
        match self.kind {
            _ if size == self.kept => false,
            _ if size > MAX_FILE_BYTES => true,
            // Its codes may be declared anywhere, so it is read whole if `check` would read it.
            FileKind::Markdown => false,
            _ => {
                self.kept <= SMALL_BYTES
                    || size > 2 * self.kept
                    || self.text.trim_end().ends_with("@END")
            }
        }
    }

    pub fn parse(&self, text: String) -> Document {
        Document::parse(
            &self.path,
            self.kind,
            text,
            with_codes(&self.context, &self.codes, self.agentspeak),
        )
    }

    pub fn take(&mut self, is_last: bool) -> Batch {
        let text = std::mem::take(&mut self.text);
        let mut document = self.parse(text);
        let everything = Span::new(0, document.text.len());
        document
            .suppressions
            .extend(self.ignored.clone().map(|rules| Suppression {
                span: everything,
                rules,
                names: Vec::new(),
            }));
        let lines = document.line_index(Unit::Char);
        let first_line = self.first_line;
        let (mut end, open) = if is_last {
            (everything.end, &[][..])
        } else {
            settled(&document, &lines)
        };
        if open.is_empty() && everything.end - end > SMALL_BYTES {
            end = everything.end;
        } else if everything.end - end > MAX_FILE_BYTES {
            end = everything.end;
            let places = open
                .iter()
                .map(|message| first_line + lines.line_of(message.span.start));
            self.damage
                .extend(places.map(|line| (line, too_large("message"))));
            self.damage.sort();
        }
        let cut = lines.line_of(end);
        let later = self.damage.split_off(
            self.damage
                .partition_point(|(line, _)| *line < first_line + cut),
        );
        let damage = std::mem::replace(&mut self.damage, later);
        if end > 0 {
            self.remember(&document);
            // One line stands for all that is gone: the fence that is still open, or a blank one.
            self.text = format!(
                "{}\n",
                open_fence(&document, &lines, cut).unwrap_or_default()
            );
            self.first_line += cut - 1;
        }
        self.text += &document.text[end..];
        self.kept = self.text.len();
        Batch {
            document,
            lines,
            first_line,
            end,
            damage,
        }
    }

    fn remember(&mut self, document: &Document) {
        self.agentspeak = document.agentspeak;
        if !document.definitions.entries().is_empty() {
            let scope = Scope::new([&document.definitions, &self.codes].map(Arc::clone));
            self.codes = Arc::new(scope.team_codes().take(MAX_CODES).cloned().collect());
        }
        let whole_file = |it: &&Suppression| it.span == Span::new(0, document.text.len());
        for suppression in document.suppressions.iter().filter(whole_file) {
            let ignored = self
                .ignored
                .get_or_insert_with(|| suppression.rules.clone());
            // No names stand for every rule.
            if suppression.rules.is_empty() {
                ignored.clear();
            } else if !ignored.is_empty() {
                ignored.extend(suppression.rules.iter().cloned());
                ignored.sort();
                ignored.dedup();
            }
        }
    }
}

/// Where the final text ends, and the messages after that.
fn settled<'a>(document: &'a Document, lines: &LineIndex) -> (usize, &'a [Message]) {
    let messages = document.facts.messages.as_slice();
    let next_line = |message: &Message| {
        lines
            .line(lines.line_of(message.span.end) + 1)
            .map_or(0, |line| line.start)
    };
    let mut count = messages.len()
        - usize::from(
            messages
                .last()
                .is_some_and(|last| may_go_on(document, last)),
        );
    // A message cannot be parted from the line that it shares, or from the route that it stands under.
    while let ([.., above], [below, ..]) = messages.split_at(count)
        && (below.span.start < next_line(above) || inherited_route(document, below).is_some())
    {
        count -= 1;
    }
    (
        messages[..count].last().map_or(0, next_line),
        &messages[count..],
    )
}

fn may_go_on(document: &Document, message: &Message) -> bool {
    let text = document.slice(message.span);
    let starts_with = |word: &str| {
        text.get(..word.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(word))
    };
    let ends = |word: &str| word.eq_ignore_ascii_case("@END");
    match message.dialect {
        Dialect::Liacl => {
            let is_closed =
                !message.unclosed && text.split_whitespace().next_back().is_some_and(ends);
            !is_closed && !starts_with("@MEM-FETCH")
        }
        Dialect::AgentSpeak => true,
        Dialect::Talc => false,
    }
}

/// The first line of the fence that `line` is in, or closes.
fn open_fence<'a>(document: &'a Document, lines: &LineIndex, line: usize) -> Option<&'a str> {
    document
        .outline
        .blocks
        .iter()
        .rev()
        .find_map(|block| match block.kind {
            BlockKind::Fence { label } if (block.lines.start..=block.lines.end).contains(&line) => {
                lines
                    .line(lines.line_of(label.start))
                    .map(|opening| document.slice(opening))
            }
            _ => None,
        })
}
