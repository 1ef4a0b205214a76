//! One `AGENTS.md` from each folder, until their bytes are used up.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::config::Config;
use crate::base::text::{grouped, resolve};
use crate::document::Document;
use crate::workspace::agents::item::{Group, Item, OWN_INSTRUCTIONS, PROJECT_INSTRUCTIONS, When};
use crate::workspace::agents::loader::Loader;
use crate::workspace::agents::search::is_loop;
use crate::workspace::agents::sent::Form;
use crate::workspace::snapshot::Workspace;

pub const OVERRIDE: &str = "AGENTS.override.md";
/// In each folder, the first of these hides the rest.
pub const NAMES: [&str; 2] = [OVERRIDE, "AGENTS.md"];

pub fn add(loader: &mut Loader, config: &Config) {
    add_users(loader);
    let folders = loader.folders_from(loader.repository());
    add_folders(loader, &folders, config);
    for name in NAMES {
        for (path, _) in loader.named_below(name) {
            let folder = loader.name_of(path.parent().unwrap_or(path));
            let reason = format!("when it is started in {folder}/, if there is room");
            loader.add_file(path, Group::Instructions, When::Later, &reason);
        }
    }
}

/// Only here does an empty file hide no other. The limit on bytes does not apply.
fn add_users(loader: &mut Loader) {
    let Some(folder) = loader.in_home(".codex") else {
        return;
    };
    for name in NAMES {
        if let Some(file) = read_unless_blank(loader, &folder.join(name)) {
            return loader.add(Item::new(
                &file,
                Group::Instructions,
                When::Start,
                OWN_INSTRUCTIONS,
            ));
        }
    }
}

/// Gives the number of bytes that are left.
pub fn add_folders(loader: &mut Loader, folders: &[&Path], config: &Config) -> usize {
    let mut chosen = Vec::new();
    for folder in folders {
        chosen.extend(choose_file(loader, folder, config));
    }
    let mut room = config.max_bytes;
    if let Some(link) = chosen.iter().find(|path| is_loop(loader.workspace, path)) {
        let reason = format!(
            "Codex gives up on all instructions, as {} is a loop",
            loader.name_of(link)
        );
        for path in &chosen {
            loader.add_file(path, Group::Instructions, When::Never, &reason);
        }
        return room;
    }
    for path in chosen {
        if let Some(file) = read_unless_blank(loader, &path) {
            room = room_for_text(loader.workspace, &path, room);
            loader.add_again(item(&file, room, config));
            room = room.saturating_sub(file.text.len());
        }
    }
    room
}

/// The first that is there, even if it is empty or a loop. Those that it hides are added as such.
fn choose_file(loader: &mut Loader, folder: &Path, config: &Config) -> Option<PathBuf> {
    let fallbacks = config.fallback_names.iter().map(String::as_str);
    let names = NAMES.into_iter().chain(fallbacks);
    let mut paths = names.filter_map(|name| resolve(folder, name));
    // Reading also reports a link that leads nowhere.
    let chosen = paths.find(|path| {
        loader.read(path).is_some() || loader.is_file(path) || is_loop(loader.workspace, path)
    })?;
    let reason = format!("{} is read in its place", loader.name_of(&chosen));
    for hidden in paths {
        loader.add_file(&hidden, Group::Instructions, When::Never, &reason);
    }
    Some(chosen)
}

/// A BOM takes up room too, though it is no part of our text.
pub fn room_for_text(workspace: &Workspace, file: &Path, room: usize) -> usize {
    if workspace.files.has_bom(file) {
        return room.saturating_sub('\u{feff}'.len_utf8());
    }
    room
}

fn read_unless_blank(loader: &mut Loader, path: &Path) -> Option<Arc<Document>> {
    let file = loader.read(path)?;
    (!file.text.trim().is_empty()).then_some(file)
}

fn item(file: &Arc<Document>, room: usize, config: &Config) -> Item {
    let item = |when, reason: &str| Item::new(file, Group::Instructions, when, reason);
    let limit = grouped(config.max_bytes);
    if config.max_bytes == 0 {
        item(When::Never, "the settings turn instruction files off")
    } else if room == 0 {
        let reason = format!("the files above use up the {limit} bytes that Codex reads");
        item(When::Never, &reason)
    } else if room < file.text.len() {
        let reason = format!("{PROJECT_INSTRUCTIONS}, cut off at {limit} bytes");
        item(When::Start, &reason).sent_as(Form::CutAt(room))
    } else {
        item(When::Start, PROJECT_INSTRUCTIONS)
    }
}
