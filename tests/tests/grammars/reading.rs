//! Reads a text as the command line would.

use std::path::Path;
use std::sync::Arc;

use liacl_core::base::tokens::Counter;
use liacl_core::document::{Document, FileKind};
use liacl_core::lint::{Checker, Finding, rules};
use liacl_core::schema::Dialect;
use liacl_core::workspace::{MemoryFiles, Workspace};

pub struct Reading {
    pub document: Document,
    /// With hints.
    pub findings: Vec<Finding>,
}

pub fn read(dialect: Dialect, text: &str) -> Reading {
    read_as(FileKind::Messages(dialect), text)
}

pub fn read_as(kind: FileKind, text: &str) -> Reading {
    let workspace = Workspace::new(Arc::new(MemoryFiles::default()), Vec::new(), rules::names());
    let document = workspace.document(Path::new("/log"), kind, text.into());
    let checker = Checker {
        workspace: &workspace,
        counter: &Counter::new(),
        hints: true,
    };
    let findings = checker.check(&document);
    Reading { document, findings }
}
