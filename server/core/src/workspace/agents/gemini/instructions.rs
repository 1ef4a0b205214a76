//! `GEMINI.md`, the files that the settings put beside it, and their imports.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::settings::Settings;
use crate::base::text::resolve;
use crate::document::ImportSyntax;
use crate::schema::Agent;
use crate::workspace::agents::item::{Group, Item, OWN_INSTRUCTIONS, PROJECT_INSTRUCTIONS, When};
use crate::workspace::agents::loader::Loader;
use crate::workspace::agents::sent::Form;
use crate::workspace::imports::{ImportRules, ImportScope, ImportWalk, Refusal};

const IMPORTS: ImportRules = ImportRules {
    agent: Agent::Gemini,
    syntax: ImportSyntax::Gemini,
    max_hops: 5,
    takes_extension: |_| true,
    starts_at_link_target: false,
    sends_repeats: true,
    follows_links_inward: true,
    outside: Refusal::OutsideProject,
};

pub fn add(loader: &mut Loader, settings: &Settings) {
    let names = settings.file_names();
    let repository = loader.repository().to_path_buf();
    let mut seen = FxHashSet::default();
    if let Some(home) = loader.in_home(".gemini") {
        for top in new_files_in(loader, &home, &names, OWN_INSTRUCTIONS, &mut seen) {
            add_with_imports(loader, top, &home);
        }
    }
    for folder in loader.folders_from(&repository) {
        for top in new_files_in(loader, folder, &names, PROJECT_INSTRUCTIONS, &mut seen) {
            add_with_imports(loader, top, &repository);
        }
    }
    for name in &names {
        for (path, reason) in loader.named_below(name) {
            if let Some(document) = loader.read(path) {
                let top = Item::new(&document, Group::Instructions, When::Later, reason);
                add_with_imports(loader, top, &repository);
            }
        }
    }
}

/// A file that links give several names is taken once, by the first.
fn new_files_in(
    loader: &mut Loader,
    folder: &Path,
    names: &[String],
    reason: &str,
    seen: &mut FxHashSet<Arc<Path>>,
) -> Vec<Item> {
    let mut tops = Vec::new();
    for path in names.iter().filter_map(|name| resolve(folder, name)) {
        if let Some(document) = loader.read(&path)
            && seen.insert(Arc::clone(&document.identity))
        {
            tops.push(Item::new(
                &document,
                Group::Instructions,
                When::Start,
                reason,
            ));
        }
    }
    tops
}

fn add_with_imports(loader: &mut Loader, top: Item, boundary: &Path) {
    if top.document.text.trim().is_empty() {
        return;
    }
    let scope = ImportScope::new(&IMPORTS, Some(boundary), &loader.workspace.files);
    let followed = ImportWalk::new(loader.workspace, &scope).follow(&top.document);
    loader.add_again(top.clone());
    for import in loader.imports_of(&top, followed, Form::AsSaved) {
        loader.add_again(import);
    }
}

/// The names of its instruction files, and how their imports are followed, for a start in the folder of the launch.
pub fn importing(loader: &mut Loader) -> (Vec<String>, ImportScope) {
    let scope = ImportScope::new(&IMPORTS, Some(&loader.root), &loader.workspace.files);
    (Settings::read(loader).file_names(), scope)
}
