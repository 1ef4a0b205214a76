//! From text to a `Document`, step by step.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::directives::{self, Card, Declarer, Template, declared_by};
use super::file::{in_card, message_at};
use super::lines::lines_after_bom;
use super::regions::{self, Region};
use super::team_messages::Searched;
use super::{Context, Document, FileKind, Protocol, definitions, kind, places, scan};
use crate::base::markdown::{IndentedCode, Outline};
use crate::base::text::Span;
use crate::dialect::facts::{Facts, Occurrence, Usage};
use crate::dialect::is_named_in;
use crate::schema::{Dialect, Dictionary, Format, Formats, Kind, Party, Scope};

/// All that is known of a file before its text is read.
struct Input {
    path: Arc<Path>,
    identity: Arc<Path>,
    kind: FileKind,
    context: Arc<Context>,
    is_protocol: bool,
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
        let input = Input {
            path: path.into(),
            identity: identity.into(),
            kind,
            is_protocol: kind::is_protocol_name(path) || context.has_protocol(identity),
            context,
        };
        let mut document = parse(input, text);
        if !document.is_prompt && document.context.presumes_prompt(path) {
            document.presume_prompt();
        }
        document
    }

    /// The definitions of a protocol file, which depend on no other file.
    pub fn protocol(path: &Path, identity: &Path, text: String) -> Protocol {
        let input = Input {
            path: path.into(),
            identity: identity.into(),
            kind: FileKind::named(path),
            context: Arc::default(),
            is_protocol: true,
        };
        let parsed = parse(input, text);
        let names_agentspeak =
            parsed.agentspeak || parsed.kind == FileKind::Messages(Dialect::AgentSpeak);
        Protocol {
            formats: parsed.formats().cloned().collect(),
            path: parsed.path,
            identity: parsed.identity,
            definitions: parsed.definitions,
            names_agentspeak,
        }
    }

    /// The formats of a Markdown file, which depend on no other. `inside` is its path within its project.
    pub fn formats_of(
        path: &Path,
        identity: &Path,
        inside: &Path,
        plugin: Option<String>,
        text: &str,
    ) -> Vec<Arc<Format>> {
        let declarer = Declarer {
            text,
            outline: &outline(text, FileKind::Markdown),
            path: &path.into(),
            identity: &identity.into(),
            owner: places::agent_of(inside, text).map(|name| Party::Owner { name, plugin }),
        };
        let templates = declarer.templates(&IndentedCode::default());
        templates.into_iter().filter_map(|it| it.format).collect()
    }

    /// The same file with another text.
    pub fn with_text(&self, text: String) -> Self {
        let context = Arc::clone(&self.context);
        let mut document = Self::parse_file(&self.path, &self.identity, self.kind, text, context);
        if self.is_presumed_prompt {
            document.presume_prompt();
        }
        document
    }
}

fn parse(input: Input, text: String) -> Document {
    let kind = input.kind;
    let mut outline = outline(&text, kind);
    let indented_code = IndentedCode::default();
    let cards = directives::cards(&text, &outline, &indented_code);
    let templates = input.templates(&text, &outline, &indented_code);
    let mut regions = regions_outside(&cards, &templates, &text, kind, &outline);

    let agentspeak = input.has_agentspeak_in_force(&text);
    let governing = input.governing().map(|file| Arc::clone(&file.definitions));
    let mut scope = Scope::new(governing).with_formats(input.formats(&templates));
    let mut facts = scan::scan(&text, kind, &regions, &scope, agentspeak);
    drop_false_headings(&mut outline, &facts);

    // Messages have to be found first, since nothing inside one defines.
    let mut definitions = Arc::default();
    if input.may_define(&text, &templates, &facts, scan::in_force(agentspeak)) {
        definitions = Arc::new(definitions::read(
            &input.path,
            &input.identity,
            &text,
            &regions,
            &outline.headings,
            &facts.messages,
        ));
    }
    if !definitions.entries().is_empty() {
        scope = scope.with_nearest(Arc::clone(&definitions));
        // A log is large, so its first facts go before the second are made.
        drop(facts);
        facts = scan::scan(&text, kind, &regions, &scope, agentspeak);
    }
    if input.may_hold_team_messages(&scope) {
        let owner = input.context.agent_of(&input.path, &text);
        let searched = Searched {
            text: &text,
            outline: &outline,
            templates: &templates,
            cards: &cards,
            scope: &scope,
            own_formats: declared_by(&templates).cloned().collect(),
            owner: owner.as_deref(),
        };
        let messages = searched.find(&input.context.search, &facts);
        // AgentSpeak takes any line that follows a message of its own.
        if agentspeak && !messages.is_empty() {
            regions = regions::without(regions, &messages.spans(), &text);
            facts = scan::scan(&text, kind, &regions, &scope, agentspeak);
        }
        messages.lower(&text, &scope, &mut facts);
        scan::sort(&mut facts);
    }
    add_template_codes(&mut facts.occurrences, &templates, &scope);
    add_definitions(&mut facts.occurrences, &definitions);

    let messages = &facts.messages;
    let suppressions =
        directives::suppressions(&text, kind, &outline, &indented_code, &regions, messages);
    Document {
        is_prompt: input.is_prompt(&facts, &templates),
        is_presumed_prompt: false,
        is_protocol: input.is_protocol,
        path: input.path,
        identity: input.identity,
        context: input.context,
        kind,
        text,
        outline,
        indented_code,
        facts,
        definitions,
        scope,
        suppressions,
        cards,
        templates,
        agentspeak,
        plainly_spaced: OnceLock::new(),
        sections: OnceLock::new(),
        prose_codes: OnceLock::new(),
        quiet_codes: OnceLock::new(),
        mentions: OnceLock::new(),
        guessed_imports: OnceLock::new(),
        imports: Default::default(),
    }
}

impl Input {
    /// The protocol files above this one. A protocol file does not govern itself.
    fn governing(&self) -> impl Iterator<Item = &Protocol> {
        let protocols = self.context.protocols.iter();
        protocols.filter(|file| file.identity != self.identity)
    }

    /// An answer declares nothing, or an agent could choose its own format.
    fn templates(&self, text: &str, outline: &Outline, indented: &IndentedCode) -> Vec<Template> {
        let is_written = matches!(self.kind, FileKind::Markdown | FileKind::Snippet);
        if !is_written || !directives::may_declare(text) {
            return Vec::new();
        }
        let owner = self.context.agent_of(&self.path, text);
        let declarer = Declarer {
            text,
            outline,
            path: &self.path,
            identity: &self.identity,
            owner: owner.map(|name| Party::Owner { name, plugin: None }),
        };
        declarer.templates(indented)
    }

    /// The project's, with its own as its text has them. Most files share one table.
    fn formats(&self, templates: &[Template]) -> Arc<Formats> {
        let of_project = &self.context.formats.all;
        let is_own = |format: &&Arc<Format>| format.origin.identity == self.identity;
        let known: Vec<_> = of_project.all().iter().filter(is_own).collect();
        let own: Vec<_> = declared_by(templates).collect();
        let mut pairs = known.iter().zip(&own);
        let is_current = known.len() == own.len() && pairs.all(|(a, b)| a.is_same(b));
        if is_current || self.kind == FileKind::Answer {
            return Arc::clone(of_project);
        }
        let others = of_project.all().iter().filter(|format| !is_own(format));
        Arc::new(own.into_iter().chain(others).cloned().collect())
    }

    fn may_hold_team_messages(&self, scope: &Scope) -> bool {
        let is_text = matches!(
            self.kind,
            FileKind::Markdown | FileKind::Snippet | FileKind::Answer
        );
        is_text && !scope.formats.is_empty()
    }

    fn has_agentspeak_in_force(&self, text: &str) -> bool {
        self.governing().any(|file| file.names_agentspeak) || is_named_in(text, Dialect::AgentSpeak)
    }

    /// Only a file that has to do with messages declares codes. In any other, a table is just a table.
    /// A dialect that the text names is in force, so no other name is looked for.
    fn may_define(
        &self,
        text: &str,
        templates: &[Template],
        facts: &Facts,
        in_force: &[Dialect],
    ) -> bool {
        // The `liacl` of a format's comment names this program, and not the dialect.
        let ends = templates.iter().map(|it| it.comment.start);
        let starts = templates.iter().map(|it| it.comment.end);
        let mut between = [0].into_iter().chain(starts).zip(ends.chain([text.len()]));
        let names_dialect = |(start, end): (usize, usize)| {
            let mut dialects = in_force.iter();
            dialects.any(|dialect| is_named_in(&text[start..end], *dialect))
        };
        self.is_protocol
            || matches!(self.kind, FileKind::Messages(_))
            || !facts.messages.is_empty()
            || between.any(names_dialect)
    }

    fn is_prompt(&self, facts: &Facts, templates: &[Template]) -> bool {
        if self.kind != FileKind::Markdown {
            return false;
        }
        let has_messages = !facts.messages.is_empty() || !templates.is_empty();
        self.is_protocol || has_messages || self.context.names_prompt(&self.path)
    }
}

/// A file that is not Markdown has only lines.
fn outline(text: &str, kind: FileKind) -> Outline {
    let lines = lines_after_bom(text);
    match kind {
        FileKind::Markdown | FileKind::Snippet | FileKind::Answer => Outline::read(text, lines),
        FileKind::Messages(_) | FileKind::Json | FileKind::Settings => Outline {
            lines,
            ..Outline::default()
        },
    }
}

fn regions_outside<'a>(
    cards: &[Card],
    templates: &[Template],
    text: &'a str,
    kind: FileKind,
    outline: &Outline,
) -> Vec<Region<'a>> {
    let mut regions = regions::regions(text, kind, outline);
    regions.retain(|region| !in_card(cards, Span::of(text, region.lines[0])));
    let blocks: Vec<Span> = templates.iter().map(|template| template.block).collect();
    regions::without(regions, &blocks, text)
}

fn add_template_codes(occurrences: &mut Vec<Occurrence>, templates: &[Template], scope: &Scope) {
    for template in templates {
        for mut code in template.codes.iter().cloned() {
            if let (Kind::Type, Some(format)) = (code.kind, &template.format) {
                code.entry = scope
                    .exact(format.dialect, code.kind, &format.name)
                    .cloned();
            }
            occurrences.push(code);
        }
    }
}

/// The `---` of an unfenced message underlines no heading.
fn drop_false_headings(outline: &mut Outline, facts: &Facts) {
    outline
        .headings
        .retain(|heading| message_at(&facts.messages, heading.title.start).is_none());
}

/// Leaves the occurrences in document order. A word that is both defined and used counts as defined.
fn add_definitions(occurrences: &mut Vec<Occurrence>, definitions: &Dictionary) {
    for entry in definitions.entries() {
        let Some(origin) = &entry.origin else {
            continue;
        };
        occurrences.push(Occurrence {
            span: origin.span,
            dialect: None,
            kind: entry.kind,
            entry: Some(Arc::clone(entry)),
            usage: Usage::Definition,
        });
    }
    scan::sort_by(occurrences, |code| {
        (code.span, code.usage != Usage::Definition)
    });
    occurrences.dedup_by_key(|code| code.span);
}
