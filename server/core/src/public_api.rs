//! The documented interface. Its types own their data, so that the modules behind it stay free to change.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::text::{LineIndex, Unit};
use crate::base::tokens::{Counter, Tokenizer};
use crate::document::kind::PROTOCOL_FILE;
use crate::document::{Document, FileKind};
use crate::lint::rules;
use crate::lint::{self, Checker, Tag};
use crate::schema::Dialect;
use crate::schema::settings;
use crate::workspace::{MemoryFiles, Workspace};

/// How a text is read.
///
/// By default it is read as an agent's answer: LIACL and TALC messages are found wherever they start a
/// line, and AgentSpeak too if the text or the protocol holds the word "AgentSpeak".
#[derive(Clone, Debug, Default)]
pub struct Options {
    file_name: Option<PathBuf>,
    protocol: Option<String>,
    hints: bool,
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the text as a file of this name: `run.talc` is all TALC, and `CLAUDE.md` is a prompt.
    /// No file is opened.
    #[must_use]
    pub fn file_name(self, name: impl AsRef<Path>) -> Self {
        Self {
            file_name: name.as_ref().file_name().map(PathBuf::from),
            ..self
        }
    }

    /// The text of a `TEAM_PROTOCOL.md`, which declares the team's own codes.
    #[must_use]
    pub fn protocol(self, text: impl Into<String>) -> Self {
        Self {
            protocol: Some(text.into()),
            ..self
        }
    }

    /// Whether [`check()`] also reports hints on form, filler and cost. Off by default.
    #[must_use]
    pub fn hints(self, hints: bool) -> Self {
        Self { hints, ..self }
    }

    fn read(&self, text: &str) -> (Workspace, Document) {
        let root = Path::new("/");
        let files = self
            .protocol
            .iter()
            .map(|protocol| (root.join(PROTOCOL_FILE), protocol.clone()));
        let workspace = Workspace::new(
            Arc::new(MemoryFiles(files.collect())),
            vec![root.into()],
            rules::names(),
        );
        let (name, kind) = match &self.file_name {
            Some(name) => (name.as_path(), FileKind::named(name)),
            None => (Path::new("-"), FileKind::Snippet),
        };
        let document = workspace.document(&root.join(name), kind, text.into());
        (workspace, document)
    }
}

/// A message that [`parse`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message {
    /// The protocol that it is written in.
    pub dialect: Dialect,
    /// Its bytes in the text.
    pub range: Range<usize>,
    /// The message on its own: with `\n` line ends, and without a Markdown list's or quote's prefixes.
    pub text: String,
    /// The message in plain English, with its codes spelled out. The wording may change between releases.
    pub english: String,
    /// Its parts, as the JSON object that `liacl convert --to json` prints.
    pub json: String,
}

/// How much a finding weighs.
// Programs match on these three, so a note of the command line is a hint here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// A matter of form or cost, or what the command line calls a note.
    Hint,
    /// Probably a mistake.
    Warning,
    /// A mistake.
    Error,
}

impl Severity {
    /// `hint`, `warning` or `error`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hint => "hint",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }

    fn of(severity: settings::Severity) -> Self {
        match severity {
            settings::Severity::Hint | settings::Severity::Note => Self::Hint,
            settings::Severity::Warning => Self::Warning,
            settings::Severity::Error => Self::Error,
        }
    }
}

/// A mistake or a hint that [`check()`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The rule's name, such as `unknown-code`.
    pub rule: &'static str,
    /// How much it weighs.
    pub severity: Severity,
    /// Its bytes in the text.
    pub range: Range<usize>,
    /// The line where it starts, from 1.
    pub line: usize,
    /// The column where it starts, from 1, in characters.
    pub column: usize,
    /// What is wrong, and what to write instead. The wording may change between releases.
    pub message: String,
}

impl Finding {
    fn of(found: &lint::Finding, text: &str, lines: &LineIndex) -> Self {
        let mut start = lines.position(text, found.span.start);
        // A BOM takes no column.
        if start.line == 0 && text.starts_with('\u{feff}') {
            start.column = start.column.saturating_sub(1);
        }
        Self {
            rule: found.rule,
            severity: Severity::of(found.severity),
            range: found.span.start..found.span.end,
            line: start.line + 1,
            column: start.column + 1,
            message: found.message(),
        }
    }
}

/// What [`count`] returns. It displays as `1,234`, or as `≈1,234` if it is an estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The number of tokens.
    pub tokens: usize,
    /// False for an estimate.
    pub exact: bool,
    tokenizer: Tokenizer,
}

impl fmt::Display for Count {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.tokenizer.show(self.tokens))
    }
}

/// The messages in `text`, in order.
///
/// Parsing never fails. A faulty message is returned as far as it can be read, so [`check()`] the text
/// before acting on it.
///
/// ```
/// use liacl_core::{Dialect, Options, parse};
///
/// let options = Options::new().file_name("run.agentspeak").protocol("# Files\nRT = src/router.ts");
/// let messages = parse("api -> lead: deltaT4 RT +tests", &options);
///
/// assert_eq!(messages[0].dialect, Dialect::AgentSpeak);
/// assert!(messages[0].english.contains("src/router.ts"));
/// assert!(messages[0].json.contains(r#""status":"delta","tasks":[4],"subjects":["RT"]"#));
/// ```
pub fn parse(text: &str, options: &Options) -> Vec<Message> {
    let (_, document) = options.read(text);
    let mut messages = Vec::new();
    for message in &document.facts.messages {
        let view = document.view(message);
        messages.push(Message {
            dialect: message.dialect,
            range: message.span.start..message.span.end,
            english: view.english(),
            json: view.json(),
            text: view.standalone(),
        });
    }
    messages
}

/// The findings of `text`, in order, each at its rule's default severity.
///
/// The rules that need other files are left out: `broken-pointer`, `unused-definition` and `stale-card`.
///
/// ```
/// use liacl_core::{Options, Severity, check};
///
/// let answer = "The build is green.\nT1|T:build|S:c|P:9";
/// let findings = check(answer, &Options::new());
///
/// assert_eq!(findings.len(), 1);
/// assert_eq!((findings[0].rule, findings[0].severity), ("unknown-code", Severity::Error));
/// assert_eq!((findings[0].line, findings[0].column), (2, 18));
/// assert_eq!(&answer[findings[0].range.clone()], "9");
/// ```
pub fn check(text: &str, options: &Options) -> Vec<Finding> {
    let (workspace, document) = options.read(text);
    let checker = Checker {
        workspace: &workspace,
        counter: &Counter::new(),
        hints: options.hints,
    };
    let lines = document.line_index(Unit::Char);
    let mut findings = Vec::new();
    for found in checker.check(&document) {
        let is_hint = Severity::of(found.severity) == Severity::Hint;
        if found.has(Tag::NeedsOtherFiles) || (is_hint && !options.hints) {
            continue;
        }
        findings.push(Finding::of(&found, text, &lines));
    }
    findings
}

/// The tokens of `text`. The vocabularies are built in, so there is nothing to load or download.
///
/// ```
/// use liacl_core::{Tokenizer, count};
///
/// let counted = count("Keep functions short.", Tokenizer::Cl100k);
/// assert_eq!((counted.tokens, counted.exact), (4, true));
///
/// // Claude's tokenizer is not published, so its figure is an estimate and says so.
/// assert_eq!(count("Keep functions short.", Tokenizer::Claude).to_string(), "≈7");
/// ```
pub fn count(text: &str, tokenizer: Tokenizer) -> Count {
    Count {
        tokens: tokenizer.count(text),
        exact: tokenizer.is_exact(),
        tokenizer,
    }
}
