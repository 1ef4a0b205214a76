//! Gives a team's code another name, in every file that sees it.

use std::fmt;

use super::references::CodeAtCursor;
use crate::base::Cancelled;
use crate::base::text::{Edit, UnreadFile, is_capitals, quoted};
use crate::document::Document;
use crate::document::definitions::is_code;
use crate::schema::{Dialect, Entry, Kind, Vocabulary};
use crate::workspace::Workspace;

#[derive(Debug)]
pub enum RenameError {
    BuiltIn {
        code: String,
    },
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
}

impl CodeAtCursor<'_> {
    pub fn verify_renamable(&self) -> Result<(), RenameError> {
        if self.entry.origin.is_none() || self.entry.restates() {
            return Err(RenameError::BuiltIn {
                code: self.entry.code.clone(),
            });
        }
        Ok(())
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
        verify_not_built_in(name)?;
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
            if document
                .slice(code.span)
                .eq_ignore_ascii_case(&self.entry.code)
            {
                edits.push(Edit::replace(code.span, name));
            }
        }
        edits
    }

    fn verify_free_in(&self, document: &Document, name: &str) -> Result<(), RenameError> {
        for other in document.scope.team_codes() {
            if other.code.eq_ignore_ascii_case(name) && !other.is(self.entry) {
                return Err(RenameError::TakenByTeam {
                    code: other.code.clone(),
                    meaning: other.meaning.clone(),
                });
            }
        }
        Ok(())
    }

    fn verify_shape(&self, name: &str) -> Result<(), RenameError> {
        let shape = Shape::of(self.entry);
        if shape.fits(name) && is_code(name, self.entry.kind) {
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
        if !is_capitals(&entry.code) {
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
            Self::Cancelled => f.write_str("the rename was cancelled"),
        }
    }
}
