use std::iter;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;

use super::kind::Kind;
use crate::base::text::Span;

/// A code with its meaning, built in or declared by a team.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Entry {
    pub code: String,
    /// Other standard spellings, such as `DOM` for `DOMAIN`.
    pub aliases: Vec<String>,
    pub meaning: String,
    pub detail: String,
    /// Words that people write in its place.
    pub near: Vec<String>,
    /// The code is an ordinary word, so nobody would write its meaning in its place.
    pub plain: bool,
    /// For a field: the kind of code in its value.
    pub takes: Option<Kind>,
    /// For a field: it stands in the header, and so fits every message type.
    pub header: bool,
    /// For a field: it may be given more than once.
    pub repeats: bool,
    #[serde(skip)]
    pub kind: Kind,
    /// `None` for a built-in.
    #[serde(skip)]
    pub origin: Option<Origin>,
}

impl Entry {
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        iter::once(&self.code)
            .chain(&self.aliases)
            .map(String::as_str)
    }

    /// The standard spelling of `word`, which names this entry. An alias stays an alias.
    pub fn standard(&self, word: &str) -> &str {
        self.spellings()
            .find(|spelling| spelling.eq_ignore_ascii_case(word))
            .unwrap_or(&self.code)
    }

    /// A team's definition that only repeats a built-in.
    pub fn restates(&self) -> bool {
        self.origin.as_ref().is_some_and(|origin| origin.restates)
    }

    /// Whether a format's template declares it, and so for the whole project.
    pub fn is_of_format(&self) -> bool {
        self.origin.as_ref().is_some_and(|it| it.is_of_format)
    }

    /// True for the same definition, also when its file was parsed twice. A value or marker is one
    /// word in all formats, since a prompt that names it does not say which format it means.
    pub fn is(&self, other: &Self) -> bool {
        let is_shared = matches!(self.kind, Kind::Value | Kind::Marker);
        self.code == other.code
            && self.kind == other.kind
            && (is_shared || self.file() == other.file())
    }

    fn file(&self) -> Option<&Arc<Path>> {
        self.origin.as_ref().map(|origin| &origin.identity)
    }
}

/// Where a team declared a code.
#[derive(Clone, Debug)]
pub struct Origin {
    pub path: Arc<Path>,
    pub identity: Arc<Path>,
    /// The code itself.
    pub span: Span,
    pub meaning: Span,
    /// Where the line of the heading above ends, or 0. Codes of one section have the same value.
    pub section: usize,
    /// It only repeats a built-in, as a pasted reference does.
    pub restates: bool,
    /// It stands in a format's template or comment.
    pub is_of_format: bool,
}
