//! One file, parsed: the only way from text to facts, for the editor and the command line alike.

pub mod definitions;
mod directives;
mod imports;
mod json;
pub mod kind;
mod regions;
mod scan;
mod suppressed;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use aho_corasick::{AhoCorasick, AhoCorasickKind};
pub use directives::{CARD_END, CARD_START, Card, Suppression};
pub use imports::Import;
pub use kind::FileKind;
pub(crate) use regions::{Content, Region, is_plain_label};
pub use suppressed::Suppressed;

use crate::base::markdown::{BlockKind, IndentedCode, Outline};
use crate::base::text::{self, LineIndex, Span, Unit, UnreadFile, is_word_char};
use crate::dialect::facts::{Facts, Message, Occurrence, Usage};
use crate::schema::settings::Settings;
use crate::schema::{Dialect, Dictionary, Kind, Scope, Vocabulary};

/// What a document takes from the project around it.
#[derive(Clone, Debug, Default)]
pub struct Context {
    pub settings: Arc<Settings>,
    /// The protocol files that govern it, nearest first.
    pub protocols: Vec<Protocol>,
    /// Those that would govern it if they could be read. While there is one, the team's codes are not known.
    pub unread_protocols: Vec<UnreadFile>,
    /// The top of its project, if it has one.
    pub root: Option<Arc<Path>>,
}

impl Context {
    pub fn has_protocol(&self, identity: &Path) -> bool {
        self.protocols
            .iter()
            .any(|protocol| *protocol.identity == *identity)
    }

    /// Whether the file at `path` is a prompt, whatever it holds.
    pub fn names_prompt(&self, path: &Path) -> bool {
        let relative = self
            .root
            .as_ref()
            .and_then(|root| path.strip_prefix(root).ok());
        kind::is_prompt_name(relative.or(path.file_name().map(Path::new)).unwrap_or(path))
            || self.settings.is_prompt(path)
    }
}

#[derive(Clone, Debug)]
pub struct Protocol {
    pub path: Arc<Path>,
    pub identity: Arc<Path>,
    pub definitions: Arc<Dictionary>,
    pub names_agentspeak: bool,
}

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
    pub is_protocol: bool,
    /// It is sent to a model, so it gets token and filler hints.
    pub is_prompt: bool,
    /// AgentSpeak is in force.
    pub agentspeak: bool,
    /// Made when filler is first looked for.
    pub plainly_spaced: OnceLock<Option<PlainlySpaced>>,
    prose_codes: OnceLock<Vec<Occurrence>>,
    imports: OnceLock<Vec<Import>>,
}

impl Document {
    /// Never fails: what cannot be read becomes a fact for the rules.
    pub fn parse(path: &Path, kind: FileKind, text: String, context: Arc<Context>) -> Self {
        Self::parse_file(path, path, kind, text, context)
    }

    /// `parse`, for a file that may have other names.
    pub fn parse_file(
        path: &Path,
        identity: &Path,
        kind: FileKind,
        text: String,
        context: Arc<Context>,
    ) -> Self {
        let is_protocol = kind::is_protocol_name(path) || context.has_protocol(identity);
        Self::parse_as(
            path.into(),
            identity.into(),
            kind,
            text,
            context,
            is_protocol,
        )
    }

    /// The definitions of a protocol file, which depend on no other file.
    pub fn protocol(path: &Path, identity: &Path, text: String) -> Protocol {
        let parsed = Self::parse_as(
            path.into(),
            identity.into(),
            FileKind::named(path),
            text,
            Arc::default(),
            true,
        );
        let names_agentspeak =
            parsed.agentspeak || parsed.kind == FileKind::Messages(Dialect::AgentSpeak);
        Protocol {
            path: parsed.path,
            identity: parsed.identity,
            definitions: parsed.definitions,
            names_agentspeak,
        }
    }

    /// The same file with another text.
    pub fn with_text(&self, text: String) -> Self {
        Self::parse_file(
            &self.path,
            &self.identity,
            self.kind,
            text,
            Arc::clone(&self.context),
        )
    }

    fn parse_as(
        path: Arc<Path>,
        identity: Arc<Path>,
        kind: FileKind,
        text: String,
        context: Arc<Context>,
        is_protocol: bool,
    ) -> Self {
        let lines = lines_after_bom(&text);
        let mut outline = match kind {
            FileKind::Markdown | FileKind::Snippet | FileKind::Answer => {
                Outline::read(&text, lines)
            }
            _ => Outline {
                lines,
                ..Outline::default()
            },
        };
        let indented_code = IndentedCode::default();
        let cards = directives::cards(&text, &outline, &indented_code);
        let mut regions = regions::regions(&text, kind, &outline);
        regions.retain(|region| !in_card(&cards, Span::of(&text, region.lines[0])));
        let governing = || {
            context
                .protocols
                .iter()
                .filter(|file| file.identity != identity)
        };
        let agentspeak =
            governing().any(|file| file.names_agentspeak) || names(&text, Dialect::AgentSpeak);
        let mut scope = Scope::new(governing().map(|file| Arc::clone(&file.definitions)));
        let scan = |scope: &Scope| {
            scan::scan(&text, &regions, scope, agentspeak, kind == FileKind::Answer)
        };
        let mut facts = scan(&scope);
        // The `---` of an unfenced message underlines no heading.
        outline
            .headings
            .retain(|heading| message_at(&facts.messages, heading.title.start).is_none());

        let declares = is_protocol
            || matches!(kind, FileKind::Messages(_))
            || !facts.messages.is_empty()
            || Dialect::ALL
                .into_iter()
                .any(|dialect| names(&text, dialect));
        let mut definitions = Arc::default();
        if declares {
            definitions = Arc::new(definitions::read(
                &path,
                &identity,
                &text,
                &regions,
                &outline.headings,
                &facts.messages,
            ));
        }
        if !definitions.entries().is_empty() {
            // Messages had to be found first, since nothing inside one defines.
            scope = scope.with_nearest(Arc::clone(&definitions));
            facts = scan(&scope);
        }
        facts
            .occurrences
            .extend(definitions.entries().iter().filter_map(|entry| {
                let span = entry.origin.as_ref()?.span;
                Some(Occurrence {
                    span,
                    dialect: None,
                    kind: entry.kind,
                    entry: Some(Arc::clone(entry)),
                    usage: Usage::Definition,
                })
            }));
        facts
            .occurrences
            .sort_by_key(|code| (code.span, code.usage != Usage::Definition));
        facts.occurrences.dedup_by_key(|code| code.span);

        let suppressions = directives::suppressions(
            &text,
            kind,
            &outline,
            &indented_code,
            &regions,
            &facts.messages,
        );
        let is_prompt = kind == FileKind::Markdown
            && (is_protocol || !facts.messages.is_empty() || context.names_prompt(&path));
        let (plainly_spaced, prose_codes, imports) = Default::default();
        Self {
            path,
            identity,
            kind,
            text,
            context,
            outline,
            indented_code,
            facts,
            definitions,
            scope,
            suppressions,
            cards,
            is_protocol,
            is_prompt,
            agentspeak,
            plainly_spaced,
            prose_codes,
            imports,
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.context.settings
    }

    /// Another file's path as a message about this document writes it.
    pub fn name_of(&self, path: &Path) -> String {
        text::relative(
            path,
            self.context
                .root
                .as_deref()
                .or(self.path.parent())
                .unwrap_or(path),
        )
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

    pub fn in_card(&self, span: Span) -> bool {
        in_card(&self.cards, span)
    }

    /// The dialects that are looked for outside labelled fences.
    pub fn dialects_in_force(&self) -> &'static [Dialect] {
        scan::in_force(self.agentspeak)
    }

    /// The dialect that all text at `offset` is in, if any.
    pub fn dialect_at(&self, offset: usize) -> Option<Dialect> {
        match (
            self.kind,
            self.outline.block_at(offset).map(|block| block.kind),
        ) {
            (FileKind::Messages(dialect), _) => Some(dialect),
            (_, Some(BlockKind::Fence { label })) if offset > label.end => {
                Dialect::from_id(self.slice(label))
            }
            _ => None,
        }
    }

    /// Error codes and the team's codes in the prose and inline code of a prompt, in document order.
    pub fn prose_codes(&self) -> &[Occurrence] {
        self.prose_codes.get_or_init(|| {
            if !self.is_prompt {
                return Vec::new();
            }
            let known = &self.facts.occurrences;
            // Splitting every line into words would cost more than all the rest of a check.
            let spellings = self
                .scope
                .team_codes()
                .map(|entry| entry.code.as_str())
                .chain(["E-"]);
            let any_code = AhoCorasick::builder()
                .kind(Some(AhoCorasickKind::ContiguousNFA))
                .build(spellings)
                .ok();
            let may_hold_code = |line: Span| {
                any_code
                    .as_ref()
                    .is_none_or(|any| any.is_match(self.slice(line)))
            };
            let lines = prose_lines(&self.outline, true)
                .filter(|line| may_hold_code(*line) && !self.in_card(*line));
            let code = |word: &str| {
                let error = || {
                    Vocabulary::of(Dialect::OF_PROSE)
                        .codes
                        .exact(Kind::Error, word)
                };
                let span = Span::of(&self.text, word);
                // A prefix such as `jira` or a status such as `paused` is also an ordinary word.
                let stands_out = text::is_capitals(word)
                    || crate::schema::is_greek_letter(word)
                    || self.text[span.end..].starts_with(':');
                let entry = stands_out.then(|| {
                    self.scope
                        .team(word)
                        .filter(|entry| !entry.restates())
                        .or_else(error)
                })??;
                let is_new = known.binary_search_by_key(&span, |code| code.span).is_err()
                    && self.message_at(span.start).is_none();
                is_new.then(|| Occurrence {
                    span,
                    dialect: None,
                    kind: entry.kind,
                    entry: Some(Arc::clone(entry)),
                    usage: Usage::Mention,
                })
            };
            lines
                .flat_map(|line| text::free_words(self.slice(line)))
                .filter(|word| word.len() > 1)
                .filter_map(code)
                .collect()
        })
    }

    /// The codes in messages, definitions and prose.
    pub fn all_codes(&self) -> impl Iterator<Item = &Occurrence> {
        self.facts.occurrences.iter().chain(self.prose_codes())
    }

    /// The words, in capitals, that stand where a team brings its own codes and that it sees no definition of.
    pub fn undeclared_codes(&self) -> BTreeSet<(Kind, String)> {
        let undeclared = self
            .facts
            .occurrences
            .iter()
            .filter(|code| code.entry.is_none() && code.usage == Usage::Open);
        undeclared
            .map(|code| (code.kind, self.slice(code.span).to_uppercase()))
            .collect()
    }

    /// What would be its imports, if it is a `CLAUDE.md` or imported by one.
    pub fn imports(&self) -> &[Import] {
        self.imports.get_or_init(|| imports::candidates(self))
    }
}

fn message_at(messages: &[Message], offset: usize) -> Option<&Message> {
    messages
        .get(messages.partition_point(|message| message.span.end < offset))
        .filter(|message| message.span.touches(offset))
}

fn in_card(cards: &[Card], span: Span) -> bool {
    cards
        .get(cards.partition_point(|card| card.inside.end < span.start))
        .is_some_and(|card| card.inside.covers(span))
}

/// An editor may send the BOM that a read from disk drops.
fn lines_after_bom(text: &str) -> Vec<Span> {
    let mut lines: Vec<Span> = text::lines(text).collect();
    if let Some(first) = lines.first_mut().filter(|_| text.starts_with('\u{feff}')) {
        first.start = '\u{feff}'.len_utf8();
    }
    lines
}

fn prose_lines(outline: &Outline, with_headings: bool) -> impl Iterator<Item = Span> {
    let is_prose =
        move |kind| kind == BlockKind::Text || (with_headings && kind == BlockKind::Heading);
    outline
        .blocks
        .iter()
        .filter(move |block| is_prose(block.kind))
        .flat_map(|block| outline.lines_of(block))
        .copied()
}

/// Whether `text` holds the dialect's name as a word. Lower-case "talc" is a mineral.
fn names(text: &str, dialect: Dialect) -> bool {
    // Each ending takes one pass over the text.
    let endings: &[&str] = match dialect {
        Dialect::Liacl => &["IACL", "iacl"],
        Dialect::AgentSpeak => &["peak", "PEAK"],
        Dialect::Talc => &["TALC"],
    };
    let is_letter = |c: char| is_word_char(c) && c != '-' && c != '_';
    let ends_name = |end: usize| {
        let start = end.saturating_sub(dialect.name().len());
        text.get(start..end)
            .is_some_and(|word| word.eq_ignore_ascii_case(dialect.name()))
            && !text[..start].ends_with(is_letter)
            && !text[end..].starts_with(is_letter)
    };
    endings.iter().any(|ending| {
        memchr::memmem::find_iter(text.as_bytes(), ending).any(|at| ends_name(at + ending.len()))
    })
}
