//! The parsed file, and the questions that it answers.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::directives::{self, Card, Suppression, Template};
use super::front_matter::{self, Closing};
use super::imports::{self, Import, ImportSyntax};
use super::sections::{self, Section};
use super::{Context, FileKind, scan};
use crate::base::markdown::{BlockKind, IndentedCode, Outline};
use crate::base::text::{self, LineIndex, Span, Unit};
use crate::dialect::MessageView;
use crate::dialect::facts::{Facts, Message, Occurrence};
use crate::schema::settings::Settings;
use crate::schema::{Dialect, Dictionary, Format, Scope};

/// The gaps of a document that hold no-break spaces, and a copy with plain spaces there.
pub type PlainlySpaced = Box<(Vec<Span>, Document)>;

#[derive(Debug)]
pub struct Document {
    /// The name that it was reached by, which decides its kind and its settings.
    pub path: Arc<Path>,
    /// The same for a link and its target. Files are compared by this.
    pub identity: Arc<Path>,
    pub kind: FileKind,
    pub text: String,
    pub context: Arc<Context>,
    pub outline: Outline,
    pub indented_code: IndentedCode,
    pub facts: Facts,
    /// The codes that it declares.
    pub definitions: Arc<Dictionary>,
    /// The codes that it sees, its own included.
    pub scope: Scope,
    pub suppressions: Vec<Suppression>,
    pub cards: Vec<Card>,
    pub templates: Vec<Template>,
    pub is_protocol: bool,
    /// It is sent to a model, so it gets token and filler hints.
    pub is_prompt: bool,
    /// It is a prompt only for where it lies, or because an editor says so. That must fail no
    /// build, so it brings only hints and notes, and the codes in its prose stay off the card.
    pub is_presumed_prompt: bool,
    /// AgentSpeak is in force.
    pub agentspeak: bool,
    /// Made when filler is first looked for.
    pub plainly_spaced: OnceLock<Option<PlainlySpaced>>,
    pub(super) sections: OnceLock<Vec<Section>>,
    pub(super) prose_codes: OnceLock<Vec<Occurrence>>,
    pub(super) quiet_codes: OnceLock<Vec<Occurrence>>,
    pub(super) mentions: OnceLock<Vec<Import>>,
    pub(super) guessed_imports: OnceLock<Option<Vec<Import>>>,
    /// For each `ImportSyntax`.
    pub(super) imports: [OnceLock<Vec<Import>>; 2],
}

impl Document {
    pub fn settings(&self) -> &Settings {
        &self.context.settings
    }

    /// Takes it for a prompt, as an editor's language id may say. Call this before any question.
    pub fn presume_prompt(&mut self) {
        if self.kind == FileKind::Markdown && !self.is_prompt {
            self.is_prompt = true;
            self.is_presumed_prompt = true;
        }
    }

    /// Another file's path as a message about this document writes it.
    pub fn name_of(&self, path: &Path) -> String {
        let base = self.context.root.as_deref().or(self.path.parent());
        text::relative(path, base.unwrap_or(path))
    }

    pub fn slice(&self, span: Span) -> &str {
        span.slice(&self.text)
    }

    /// The outline's lines have lost their prefixes, but they end where the text's do.
    pub fn line_index(&self, unit: Unit) -> LineIndex {
        LineIndex::from_ends(
            &self.text,
            self.outline.lines.iter().map(|line| line.end),
            unit,
        )
    }

    pub fn message_at(&self, offset: usize) -> Option<&Message> {
        message_at(&self.facts.messages, offset)
    }

    /// The first message in `block`, if that is in a team's format.
    pub fn team_message_in(&self, block: Span) -> Option<&Message> {
        let messages = &self.facts.messages;
        let first = messages.get(messages.partition_point(|it| it.span.start < block.start))?;
        (first.dialect == Dialect::Team && block.covers(first.span)).then_some(first)
    }

    /// One of its messages, in the form that a dialect reads it in.
    pub fn view<'a>(&'a self, message: &'a Message) -> MessageView<'a> {
        MessageView {
            message,
            document: &self.text,
            facts: &self.facts,
            scope: &self.scope,
            is_live: self.kind == FileKind::Answer,
        }
    }

    pub fn in_card(&self, span: Span) -> bool {
        in_card(&self.cards, span)
    }

    /// Whether `span` overlaps a format's template or its comment.
    pub fn in_template(&self, span: Span) -> bool {
        directives::in_template(&self.templates, span)
    }

    /// Those that it declares.
    pub fn formats(&self) -> impl Iterator<Item = &Arc<Format>> {
        directives::declared_by(&self.templates)
    }

    /// The lines that `block` would have as a template.
    pub fn template_lines(&self, block: Span) -> Vec<&str> {
        directives::lines_of(&self.text, &self.outline, block)
    }

    /// Whether the formats that it declares hold for other files too.
    pub fn shares_formats(&self) -> bool {
        self.is_protocol || self.context.is_place_for_formats(&self.path)
    }

    /// A prompt, or a file such as a skill's reference that lies where formats are read from.
    pub fn is_for_agents(&self) -> bool {
        self.is_prompt || self.shares_formats()
    }

    /// Whether its prose is searched for the values and markers of formats.
    pub fn may_name_format_words(&self) -> bool {
        !self.scope.formats.is_empty() && self.kind == FileKind::Markdown && self.is_for_agents()
    }

    /// In the order in which they open, so each is followed by its subsections.
    pub fn sections(&self) -> &[Section] {
        self.sections
            .get_or_init(|| sections::sections(&self.text, &self.outline, &self.indented_code))
    }

    /// The dialects that are looked for outside labelled fences.
    pub fn dialects_in_force(&self) -> &'static [Dialect] {
        scan::in_force(self.agentspeak)
    }

    /// The dialect that all text at `offset` is in, if any.
    pub fn dialect_at(&self, offset: usize) -> Option<Dialect> {
        if let FileKind::Messages(dialect) = self.kind {
            return Some(dialect);
        }
        match self.outline.block_at(offset)?.kind {
            BlockKind::Fence { label } if offset > label.end => Dialect::from_id(self.slice(label)),
            _ => None,
        }
    }

    /// The `@paths` that a person would take for imports.
    pub fn mentions(&self) -> &[Import] {
        self.mentions.get_or_init(|| {
            let messages = &self.facts.messages;
            imports::mentions(&self.text, &self.outline, &self.indented_code, messages)
        })
    }

    /// A quick guess that holds every path of `imports`, and more. `None` if guessing would save no time.
    pub(crate) fn guessed_imports(&self, syntax: ImportSyntax) -> Option<&[Import]> {
        if syntax != ImportSyntax::ClaudeCode {
            return None;
        }
        let guesses = self.guessed_imports.get_or_init(|| {
            let body = front_matter::body(&self.text, Closing::Anywhere);
            imports::guess_imports(&self.text, body, &self.facts.messages)
        });
        guesses.as_deref()
    }

    /// Those that an agent takes for imports, if it loads this file.
    pub fn imports(&self, syntax: ImportSyntax) -> &[Import] {
        let text = &self.text;
        self.imports[syntax as usize].get_or_init(|| match syntax {
            ImportSyntax::ClaudeCode => {
                let body = front_matter::body(text, Closing::Anywhere);
                imports::claude_code_imports(
                    text,
                    imports::up_to_last_import(text, body, &self.facts.messages),
                )
            }
            ImportSyntax::Gemini => imports::gemini_imports(text),
        })
    }
}

pub(super) fn message_at(messages: &[Message], offset: usize) -> Option<&Message> {
    let index = messages.partition_point(|message| message.span.end < offset);
    let message = messages.get(index)?;
    message.span.touches(offset).then_some(message)
}

pub(super) fn in_card(cards: &[Card], span: Span) -> bool {
    let index = cards.partition_point(|card| card.inside.end < span.start);
    cards
        .get(index)
        .is_some_and(|card| card.inside.covers(span))
}
