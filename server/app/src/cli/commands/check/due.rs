//! `--as NAME`: each input is one message that was really sent.

use std::path::Path;
use std::sync::Arc;

use liacl_core::schema::Format;

use crate::cli::options::Inputs;
use crate::cli::source::{Due, Origin, Source};
use crate::cli::{Failure, Session};

/// So many names are listed for one that is unknown.
const MAX_LISTED: usize = 12;

pub fn sources(name: &str, inputs: &Inputs, session: &Session) -> Result<Vec<Source>, Failure> {
    let mut sources = Vec::new();
    for given in &inputs.paths {
        let mut source = session.source(given, inputs.stdin_name.as_deref());
        if source.origin == Origin::Named && source.path.is_dir() {
            return Err(Failure::FolderAsMessage { name: source.name });
        }
        // An answer may be saved anywhere, also in a folder that is excluded or in no project.
        let context = session.workspace.context(&source.path);
        let is_foreign = context.formats.all.is_empty() || context.settings.excludes(&source.path);
        let place = if is_foreign {
            session.snippet_path()
        } else {
            source.path.clone()
        };
        let formats = formats(name, &place, session)?.into();
        source.due = Some(Due { formats, place });
        sources.push(source);
    }
    Ok(sources)
}

/// Those of this name, or else those of the agent of this name.
fn formats(name: &str, place: &Path, session: &Session) -> Result<Vec<Arc<Format>>, Failure> {
    session.verify_codes(place)?;
    let context = session.workspace.context(place);
    let formats = &context.formats.all;
    for found in [formats.named(name).to_vec(), formats.answers_of(name)] {
        if !found.is_empty() {
            return Ok(found);
        }
    }
    for file in &context.formats.unread {
        session.add_failure(&session.cannot_read(file));
    }
    let mut known: Vec<String> = formats.all().iter().map(|it| it.name.clone()).collect();
    known.sort();
    known.dedup();
    known.truncate(MAX_LISTED);
    let name = name.into();
    Err(Failure::UnknownFormat { name, known })
}
