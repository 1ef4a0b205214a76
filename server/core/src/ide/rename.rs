//! Gives a team's code, or a value or marker of a format, another name, in every file that sees it.

use std::fmt;
use std::sync::Arc;

use super::references::CodeAtCursor;
use crate::base::Cancelled;
use crate::base::text::{Edit, UnreadFile, is_capitals, quoted};
use crate::dialect::team::declaration::{is_marker, is_value};
use crate::document::Document;
use crate::document::definitions::is_code;
use crate::schema::{Dialect, Entry, Kind, Part, Vocabulary, folded};
use crate::workspace::Workspace;

#[derive(Debug)]
pub enum RenameError {
    BuiltIn {
        code: String,
    },
    /// Prose names a key in too many ways to find them all.
    Key,
    TakenByBuiltIn {
        name: String,
        dialect: Dialect,
        entry: &'static Entry,
    },
    TakenByTeam {
        code: String,
        meaning: String,
    },
    WrongShape {
        name: String,
        shape: Shape,
    },
    Cancelled,
}

/// A new name has to be read as the same kind of code in every place, fused forms included.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    LowerCase,
    ErrorCode,
    Capitals,
    Value,
    Marker,
}

impl CodeAtCursor<'_> {
    pub fn verify_renamable(&self) -> Result<(), RenameError> {
        if self.entry.origin.is_none() || self.entry.restates() {
            return Err(RenameError::BuiltIn {
                code: self.entry.code.clone(),
            });
        }
        if self.entry.kind == Kind::Field {
            return Err(RenameError::Key);
        }
        Ok(())
    }

    fn is_word_of_format(&self) -> bool {
        matches!(self.entry.kind, Kind::Value | Kind::Marker)
    }

    /// Gives `accept` the edits of each file, and returns what could not be read. After an error,
    /// none of the edits may be made.
    pub fn rename(
        &self,
        workspace: &Workspace,
        name: &str,
        mut accept: impl FnMut(&Document, Vec<Edit>),
    ) -> Result<Vec<UnreadFile>, RenameError> {
        let name = name.trim().trim_end_matches(':');
        self.verify_renamable()?;
        if !self.is_word_of_format() {
            verify_not_built_in(name)?;
        }
        self.verify_shape(name)?;

        let mut rename_in = |document: &Document| {
            let edits = self.edits_in(document, name);
            if !edits.is_empty() {
                self.verify_free_in(document, name)?;
                accept(document, edits);
            }
            Ok::<(), RenameError>(())
        };
        let references = self.references(workspace)?;
        let mut unread = references.unread;
        for file in references.files {
            workspace.check_cancelled()?;
            if file.path == self.document.path {
                rename_in(self.document)?;
                continue;
            }
            // An edit is made from the text, and never from a summary.
            match workspace.read_document(&file.path) {
                Ok(document) => rename_in(&document)?,
                Err(cause) if cause.is_missing() => {}
                Err(cause) => unread.push(UnreadFile {
                    path: file.path.to_path_buf(),
                    cause,
                }),
            }
        }
        Ok(unread)
    }

    /// A meaning that is spelled out stays, and still finds its code.
    fn edits_in(&self, document: &Document, name: &str) -> Vec<Edit> {
        let mut edits = Vec::new();
        for code in self.within(document) {
            let written = document.slice(code.span);
            if self.is_word_of_format() || written.eq_ignore_ascii_case(&self.entry.code) {
                edits.push(Edit::replace(code.span, name));
            }
        }
        edits
    }

    fn verify_free_in(&self, document: &Document, name: &str) -> Result<(), RenameError> {
        let name = folded(name);
        let mut rivals = self.rivals_in(document).into_iter();
        match rivals.find(|other| folded(&other.code) == name && !other.is(self.entry)) {
            Some(other) => Err(RenameError::TakenByTeam {
                code: other.code.clone(),
                meaning: other.meaning.clone(),
            }),
            None => Ok(()),
        }
    }

    /// The codes that could not be told from this one if it had their name.
    fn rivals_in<'d>(&self, document: &'d Document) -> Vec<&'d Arc<Entry>> {
        let formats = document.scope.formats.all().iter();
        let parts = formats.flat_map(|format| format.parts.all());
        let has_it = |part: &&Arc<Part>| part.values().iter().any(|it| it.is(self.entry));
        match self.entry.kind {
            Kind::Value => parts.filter(has_it).flat_map(|it| it.values()).collect(),
            Kind::Marker => parts
                .filter(|it| it.is_marker())
                .map(|it| &it.entry)
                .collect(),
            _ => document.scope.team_codes().collect(),
        }
    }

    fn verify_shape(&self, name: &str) -> Result<(), RenameError> {
        let shape = Shape::of(self.entry);
        if shape.fits(name) && (self.is_word_of_format() || is_code(name, self.entry.kind)) {
            return Ok(());
        }
        Err(RenameError::WrongShape {
            name: name.into(),
            shape,
        })
    }
}

fn verify_not_built_in(name: &str) -> Result<(), RenameError> {
    for dialect in Dialect::ALL {
        for entry in Vocabulary::of(dialect).codes.entries() {
            if entry.code.eq_ignore_ascii_case(name)
                || entry.aliases.iter().any(|alias| alias == name)
            {
                return Err(RenameError::TakenByBuiltIn {
                    name: name.into(),
                    dialect,
                    entry,
                });
            }
        }
    }
    Ok(())
}

impl Shape {
    fn of(entry: &Entry) -> Self {
        if entry.kind == Kind::Value {
            Self::Value
        } else if entry.kind == Kind::Marker {
            Self::Marker
        } else if !is_capitals(&entry.code) {
            Self::LowerCase
        } else if entry.kind == Kind::Error && entry.code.starts_with("E-") {
            Self::ErrorCode
        } else {
            Self::Capitals
        }
    }

    fn fits(self, name: &str) -> bool {
        let bytes = name.as_bytes();
        match self {
            Self::LowerCase => bytes.len() > 1 && bytes.iter().all(u8::is_ascii_lowercase),
            Self::Value => is_value(name),
            Self::Marker => is_marker(name),
            Self::ErrorCode => is_capitals(name) && name.starts_with("E-"),
            Self::Capitals => {
                matches!(bytes, [b'A'..=b'Z', b'A'..=b'Z', ..])
                    && bytes
                        .iter()
                        .all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
            }
        }
    }

    fn description(self) -> &'static str {
        match self {
            Self::LowerCase => "two or more lower-case letters",
            Self::Value => "a few words, with `_`, `-` or a space between them",
            Self::Marker => {
                "a few words with no colon or placeholder, and leave out a heading's `#`"
            }
            Self::ErrorCode => "`E-` and then capitals",
            Self::Capitals => "two or more capitals, and then perhaps digits",
        }
    }
}

impl From<Cancelled> for RenameError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl fmt::Display for RenameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn { code } => write!(
                f,
                "`{code}` is built into the protocol and cannot be renamed"
            ),
            Self::TakenByBuiltIn {
                name,
                dialect,
                entry,
            } => {
                let noun = entry.kind.noun(Some(*dialect));
                write!(
                    f,
                    "`{name}` is a built-in {} {noun} ({})",
                    dialect.name(),
                    entry.meaning
                )
            }
            Self::TakenByTeam { code, meaning } => {
                write!(f, "`{code}` already means {}", quoted(meaning))
            }
            Self::WrongShape { name, shape } => {
                write!(
                    f,
                    "{} cannot be this code; use {}",
                    quoted(name),
                    shape.description()
                )
            }
            Self::Key => {
                f.write_str("a format's values and markers can be renamed, but not its keys")
            }
            Self::Cancelled => f.write_str("the rename was cancelled"),
        }
    }
}
