//! From the paths on the command line to the files that they name or hold, each once.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use liacl_core::base::text::UnreadFile;
use liacl_core::document::FileKind;
use liacl_core::document::kind::is_protocol_name;
use liacl_core::schema::settings::CONFIG_FILE;
use liacl_core::workspace::{Node, Walk};

use super::options::Inputs;
use super::session::Session;
use super::source::{Origin, Source};
use super::{extra_prompts, parallel};
use crate::disk;

/// Which of a folder's files are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    Shared,
    /// Also the links among the prompts that lead to no file.
    WithDangling,
    WithExtras,
}

/// The files that `inputs` name or hold, without the settings that a walk comes across.
pub fn texts(inputs: &Inputs, session: &Session) -> Vec<Source> {
    texts_within(Reach::Shared, inputs, session)
}

/// `texts`, with the prompts that agents load though a walk leaves them out.
pub fn all_to_count(inputs: &Inputs, session: &Session) -> Vec<Source> {
    texts_within(Reach::WithExtras, inputs, session)
}

fn texts_within(reach: Reach, inputs: &Inputs, session: &Session) -> Vec<Source> {
    let mut sources = every_name(reach, inputs, session);
    sources.retain(|source| source.kind != FileKind::Settings);
    one_for_each_file(sources)
}

/// The files that `inputs` name or hold, settings too. A protocol file that they depend on and that
/// cannot be read is added, so that `check` says why it could not check them in full.
pub fn all_to_check(inputs: &Inputs, session: &Session) -> Vec<Source> {
    let mut sources = every_name(Reach::WithDangling, inputs, session);
    for source in &mut sources {
        if source.path.ends_with(CONFIG_FILE) {
            source.kind = FileKind::Settings;
        }
    }
    for path in unread_protocols(&sources, session) {
        sources.push(session.source(session.name_of(&path).as_ref(), None));
    }
    one_for_each_file(sources)
}

fn unread_protocols(sources: &[Source], session: &Session) -> BTreeSet<PathBuf> {
    let incomplete = parallel::filter_map(sources, |source| {
        let context = session.workspace.context(&source.path);
        (!context.unread_protocols.is_empty()).then_some(context)
    });
    let protocols = incomplete
        .iter()
        .flat_map(|context| &context.unread_protocols);
    protocols.map(|protocol| protocol.path.clone()).collect()
}

/// Every name that `inputs` give or hold, unless it is excluded or its settings are broken.
fn every_name(reach: Reach, inputs: &Inputs, session: &Session) -> Vec<Source> {
    let mut sources = Vec::new();
    let mut folders = Vec::new();
    for given in &inputs.paths {
        let source = session.source(given, inputs.stdin_name.as_deref());
        let is_named = source.origin == Origin::Named;
        if is_named && source.path.is_dir() {
            folders.push(source);
            continue;
        }
        if is_named && is_excluded(&source.path, session) {
            continue;
        }
        if has_sound_settings(&source.path, session) {
            sources.push(source);
        }
    }
    for folder in &folders {
        let walk = session.workspace.walk(&folder.path);
        sources.extend(walked_sources(folder, &walk, session));
        match reach {
            Reach::Shared => {}
            Reach::WithDangling => sources.extend(dangling_links(folder, &walk, session)),
            Reach::WithExtras => sources.extend(extra_prompts::find(folder, &walk, session)),
        }
    }
    sources
}

fn walked_sources(folder: &Source, walk: &Walk, session: &Session) -> Vec<Source> {
    for unread in &walk.unread {
        report_unread_folder(folder, unread.clone(), session);
    }
    // The settings and protocols at the top are read first, or every thread would start with that.
    session.workspace.context_in(&folder.path);
    let folder_identity = disk::identity(&folder.path);
    parallel::filter_map(&walk.files, |path| {
        let mut source = walked_source(folder, path, session)?;
        if !walk.links.contains(path) {
            let inside = path.strip_prefix(&folder.path).ok();
            source.identity = inside.map(|inside| folder_identity.join(inside));
        }
        Some(source)
    })
}

/// A link with no extension may have stood for a folder of prompts.
fn dangling_links(folder: &Source, walk: &Walk, session: &Session) -> Vec<Source> {
    let mut links = Vec::new();
    for (path, _) in walk
        .passed_over
        .iter()
        .filter(|(_, node)| *node == Node::BrokenLink)
    {
        let prompt = if path.extension().is_some() {
            path.clone()
        } else {
            path.join("_.md")
        };
        let context = session.workspace.context(path);
        let is_for_agents = context.names_prompt(&prompt) || context.presumes_prompt(&prompt);
        // A protocol file gets an error of its own.
        let is_protocol = is_protocol_name(path) || context.settings.names_protocol(path);
        if is_for_agents && !is_protocol && !is_excluded(path, session) {
            let mut link = Source::walked(folder, path.clone(), FileKind::Markdown);
            link.origin = Origin::Dangling;
            links.push(link);
        }
    }
    links
}

/// `None` for a file that a walk passes over.
fn walked_source(folder: &Source, path: &Path, session: &Session) -> Option<Source> {
    if !has_sound_settings(path, session) {
        return None;
    }
    let kind = if path.ends_with(CONFIG_FILE) && !is_excluded(path, session) {
        FileKind::Settings
    } else {
        session.workspace.walked_kind(path)?
    };
    Some(Source::walked(folder, path.into(), kind))
}

/// A folder that cannot be listed is a failure if it was asked for, or if agents read what it holds.
fn report_unread_folder(top: &Source, unread: UnreadFile, session: &Session) {
    let UnreadFile { path, cause } = unread;
    if is_excluded(&path, session) {
        return;
    }
    if path == top.path {
        session.add_failure(&top.cannot_read(cause));
        return;
    }
    let folder = Source::walked(top, path, top.kind);
    if session.workspace.holds_files_for_agents(&folder.path) {
        session.add_failure(&folder.cannot_read(cause));
    } else {
        session.skip(&folder, &cause);
    }
}

fn is_excluded(path: &Path, session: &Session) -> bool {
    session.workspace.context(path).settings.excludes(path)
}

/// If not, the mistake becomes a failure of the run.
fn has_sound_settings(path: &Path, session: &Session) -> bool {
    let Err(failure) = session.verify_settings(path) else {
        return true;
    };
    session.add_failure(&failure);
    false
}

/// What the names of one file have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum FileKey<Id> {
    OnDisk(Id),
    /// Standard input and a missing file have only their path to go by.
    Path(PathBuf),
}

fn file_key(source: &Source) -> FileKey<impl Ord + Send + use<>> {
    match disk::file_id(&source.path) {
        Some(id) if source.origin != Origin::Stdin => FileKey::OnDisk(id),
        _ => FileKey::Path(source.path.clone()),
    }
}

/// Joins the names of each file into one source, and sorts the sources by name.
fn one_for_each_file(sources: Vec<Source>) -> Vec<Source> {
    let keys = parallel::map(&sources, file_key);
    let mut by_file = BTreeMap::new();
    for (source, key) in sources.into_iter().zip(keys) {
        match by_file.entry(key) {
            Entry::Vacant(slot) => {
                slot.insert(source);
            }
            Entry::Occupied(mut known) => known.get_mut().add_link(source),
        }
    }
    let mut files: Vec<Source> = by_file.into_values().collect();
    files.sort_by(|a, b| a.name.cmp(&b.name));
    files
}
