//! The part of a long text that is in memory. It is parsed as a whole, and then cut after the last
//! message that no further line can change, so the parsers need to know nothing of streams.

use std::mem;
use std::path::PathBuf;
use std::sync::Arc;

use super::error::{Damage, Location};
use super::lines::Line;
use super::translator::{unnamed_protocol, with_nearest};
use crate::base::markdown::BlockKind;
use crate::base::text::{LineIndex, MAX_FILE_BYTES, Span, Unit};
use crate::dialect::facts::Message;
use crate::dialect::{self, language};
use crate::document::{Context, Document, FileKind, Protocol, Suppression};
use crate::schema::Scope;

/// Up to this size the buffer is parsed whenever input arrives, so that a pipe is answered at once.
const SMALL_BYTES: usize = 64 << 10;
/// The codes that a stream declares are remembered up to this many.
const MAX_CODES: usize = 2000;

pub struct TextBuffer {
    path: PathBuf,
    kind: FileKind,
    context: Arc<Context>,
    text: String,
    /// The number of the first line of `text`.
    first_line: usize,
    /// The size of `text` after the last cut.
    kept: usize,
    damaged: Vec<DamagedLine>,
    /// The codes and dialects that the text which is gone declared for the rest.
    declared: Protocol,
    /// The rules that it suppressed for the whole file. No names stand for every rule.
    suppressed: Option<Vec<String>>,
}

/// A line that could not be read in full.
pub struct DamagedLine {
    pub number: usize,
    pub damage: Damage,
}

/// Parsed text, of which only the part before `end` is final.
pub struct Batch {
    pub document: Document,
    pub end: usize,
    pub damaged: Vec<DamagedLine>,
    lines: LineIndex,
    /// The number in the input of the document's first line.
    first_line: usize,
}

impl TextBuffer {
    pub fn new(path: PathBuf, kind: FileKind, context: Arc<Context>) -> Self {
        let mut declared = unnamed_protocol(&Arc::default());
        // Text with no name has no protocol file to say which dialect it is in.
        declared.names_agentspeak = kind == FileKind::Snippet;
        Self {
            path,
            kind,
            context,
            text: String::new(),
            first_line: 1,
            kept: 0,
            damaged: Vec::new(),
            declared,
            suppressed: None,
        }
    }

    pub fn push(&mut self, line: Line) {
        self.text += &line.text;
        self.text.push('\n');
        if let Some(damage) = line.damage {
            let number = line.number;
            self.damaged.push(DamagedLine { number, damage });
        }
    }

    /// Whether to parse now. A large message is parsed again only when it has doubled, or may have ended.
    pub fn is_due(&self) -> bool {
        let size = self.text.len();
        if size == self.kept {
            return false;
        }
        if size > MAX_FILE_BYTES {
            return true;
        }
        // Its codes may be declared anywhere, so it is read whole if `check` would read it.
        if self.kind == FileKind::Markdown {
            return false;
        }
        self.kept <= SMALL_BYTES || size > 2 * self.kept || ends_with_closing_word(&self.text)
    }

    pub fn parse(&self, text: String) -> Document {
        let context = with_nearest(&self.context, self.declared.clone());
        Document::parse(&self.path, self.kind, text, context)
    }

    /// All that is left, at the end of the input.
    pub fn take_all(&mut self) -> Batch {
        let mut batch = self.parse_buffer();
        self.cut(&mut batch);
        batch
    }

    /// The text up to the last message that no further line can change.
    pub fn take_complete(&mut self) -> Batch {
        let mut batch = self.parse_buffer();
        let (end, open) = batch.split_at_open_messages();
        let left = batch.document.text.len() - end;
        let max_left = if open.is_empty() {
            SMALL_BYTES
        } else {
            MAX_FILE_BYTES
        };
        if left <= max_left {
            batch.end = end;
        } else {
            self.give_up_on(open, &batch);
        }
        self.cut(&mut batch);
        batch
    }

    /// Empties the buffer into a batch, all of which is final.
    fn parse_buffer(&mut self) -> Batch {
        let text = mem::take(&mut self.text);
        let mut document = self.parse(text);
        if let Some(rules) = &self.suppressed {
            document.suppressions.push(Suppression {
                span: Span::new(0, document.text.len()),
                rules: rules.clone(),
                names: Vec::new(),
            });
        }
        Batch::whole(document, self.first_line)
    }

    fn give_up_on(&mut self, open: &[Message], batch: &Batch) {
        for message in open {
            self.damaged.push(DamagedLine {
                number: batch.line_number(message.span.start),
                damage: Damage::MessageTooLarge,
            });
        }
        self.damaged.sort_by_key(|line| line.number);
    }

    /// Hands the batch its damaged lines, and takes back the text after its end.
    fn cut(&mut self, batch: &mut Batch) {
        let next_line = batch.line_number(batch.end);
        let count = self.damaged.partition_point(|line| line.number < next_line);
        batch.damaged = self.damaged.drain(..count).collect();
        if batch.end > 0 {
            self.remember(&batch.document);
            // One line stands for all that is gone: the fence that is still open, or one that says nothing.
            // In a message file that is no blank line, which would make a title of the text below it.
            let nothing = if matches!(self.kind, FileKind::Messages(_)) {
                "#"
            } else {
                ""
            };
            self.text = format!("{}\n", batch.fence_open_at_end().unwrap_or(nothing));
            self.first_line = next_line - 1;
        }
        self.text += &batch.document.text[batch.end..];
        self.kept = self.text.len();
    }

    fn remember(&mut self, document: &Document) {
        self.declared.names_agentspeak = document.agentspeak;
        if !document.definitions.entries().is_empty() {
            let scope =
                Scope::new([&document.definitions, &self.declared.definitions].map(Arc::clone));
            let codes = scope.team_codes().take(MAX_CODES).cloned().collect();
            self.declared.definitions = Arc::new(codes);
        }
        let whole_file = Span::new(0, document.text.len());
        for suppression in &document.suppressions {
            if suppression.span == whole_file {
                self.suppress(&suppression.rules);
            }
        }
    }

    fn suppress(&mut self, rules: &[String]) {
        let suppressed = self.suppressed.get_or_insert_with(|| rules.to_vec());
        // No names stand for every rule.
        if rules.is_empty() {
            suppressed.clear();
        } else if !suppressed.is_empty() {
            suppressed.extend_from_slice(rules);
            suppressed.sort();
            suppressed.dedup();
        }
    }
}

fn ends_with_closing_word(text: &str) -> bool {
    let text = text.trim_end();
    dialect::all_delimiters()
        .iter()
        .any(|words| text.ends_with(words.closing))
}

impl Batch {
    pub fn whole(document: Document, first_line: usize) -> Self {
        Self {
            end: document.text.len(),
            damaged: Vec::new(),
            lines: document.line_index(Unit::Char),
            first_line,
            document,
        }
    }

    /// The messages that are final.
    pub fn messages(&self) -> &[Message] {
        let all = &self.document.facts.messages;
        &all[..all.partition_point(|message| message.span.start < self.end)]
    }

    pub fn line_number(&self, offset: usize) -> usize {
        self.first_line + self.lines.line_of(offset)
    }

    pub fn location(&self, offset: usize) -> Location {
        let position = self.lines.position(&self.document.text, offset);
        Location {
            line: self.first_line + position.line,
            column: position.column + 1,
        }
    }

    /// Where the text ends that no further line can change, and the messages after that.
    fn split_at_open_messages(&self) -> (usize, &[Message]) {
        let messages = self.document.facts.messages.as_slice();
        let mut count = messages.len();
        if let Some(last) = messages.last()
            && language(last.dialect).may_go_on(last)
        {
            count -= 1;
        }
        while let ([.., above], [below, ..]) = messages.split_at(count)
            && !self.can_part(above, below)
        {
            count -= 1;
        }
        let (complete, open) = messages.split_at(count);
        let end = complete.last().map_or(0, |last| self.line_after(last));
        (end, open)
    }

    /// A message cannot be parted from the line that it shares, or from what it inherits, such as a route.
    fn can_part(&self, above: &Message, below: &Message) -> bool {
        below.span.start >= self.line_after(above) && !language(below.dialect).inherits(below)
    }

    /// The offset of the line that follows a message.
    fn line_after(&self, message: &Message) -> usize {
        let next = self.lines.line_of(message.span.end) + 1;
        self.lines.line(next).map_or(0, |line| line.start)
    }

    /// The first line of the fence that the line at `end` is in, or closes.
    fn fence_open_at_end(&self) -> Option<&str> {
        let line = self.lines.line_of(self.end);
        for block in self.document.outline.blocks.iter().rev() {
            if let BlockKind::Fence { label } = block.kind
                && (block.lines.start..=block.lines.end).contains(&line)
            {
                let opening = self.lines.line(self.lines.line_of(label.start))?;
                return Some(self.document.slice(opening));
            }
        }
        None
    }
}
