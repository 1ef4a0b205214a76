//! The roles that it can give to a subagent: those that its settings declare, and the files beside them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::config::{self, parse_toml};
use crate::base::text::resolve;
use crate::document::Document;
use crate::workspace::agents::item::{Entry, Group, Item, When};
use crate::workspace::agents::loader::Loader;
use crate::workspace::agents::search::Search;

const SEARCH: Search = Search::for_files(|name| name.ends_with(".toml"));

/// What a role's file says.
#[derive(Default, Deserialize)]
struct Role {
    name: Option<String>,
    description: Option<String>,
    developer_instructions: Option<String>,
}

/// The settings' table `agents`. It also holds limits, such as `max_threads`.
#[derive(Default, Deserialize)]
struct Declarations {
    #[serde(default)]
    agents: toml::Table,
}

#[derive(Deserialize)]
struct Declaration {
    description: Option<String>,
    config_file: Option<String>,
}

struct Roles<'a, 'b> {
    loader: &'b mut Loader<'a>,
    /// Of two roles with one name, the first that is added holds.
    names: FxHashSet<String>,
    declared_files: FxHashSet<PathBuf>,
}

pub fn add(loader: &mut Loader, owners: &[&Path]) {
    let mut roles = Roles {
        loader,
        names: FxHashSet::default(),
        declared_files: FxHashSet::default(),
    };
    for owner in owners {
        if let Some(settings) = roles.loader.read(&owner.join(config::FILE)) {
            roles.add_declared(&settings);
        }
        for file in roles.loader.read_all(&owner.join(".codex/agents"), SEARCH) {
            roles.add_undeclared(&file);
        }
    }
}

impl Roles<'_, '_> {
    /// The entries of those that have no file count for the settings themselves.
    fn add_declared(&mut self, settings: &Arc<Document>) {
        // A mistake in them has been reported already.
        let Declarations { agents } = toml::from_str(&settings.text).unwrap_or_default();
        let mut entries = Vec::new();
        for (name, table) in agents {
            let Ok(Declaration {
                description,
                config_file,
            }) = table.try_into()
            else {
                continue;
            };
            if let Some(written) = config_file {
                self.add_declared_file(settings, &written, name, description);
            } else if let Some(description) = description
                && self.names.insert(name.clone())
            {
                entries.push(entry_text(&name, &description));
            }
        }
        if !entries.is_empty() {
            let entry = Entry::fixed(entries.join("\n"));
            self.loader
                .add(Item::listed(settings, Group::Subagent, entry));
        }
    }

    /// The file's own name and description hold over those that are declared.
    fn add_declared_file(
        &mut self,
        settings: &Document,
        written: &str,
        name: String,
        description: Option<String>,
    ) {
        let path = settings.path.parent().and_then(|it| resolve(it, written));
        let Some(file) = path.and_then(|path| self.loader.read(&path)) else {
            return;
        };
        self.declared_files.insert(file.path.to_path_buf());
        let Some(role) = self.parse(&file) else {
            return;
        };
        match role.description.or(description) {
            Some(description) => self.list(&file, role.name.unwrap_or(name), &description),
            None => self.refuse(&file, "neither it nor the settings give it a description"),
        }
    }

    fn add_undeclared(&mut self, file: &Arc<Document>) {
        if self.declared_files.contains(&*file.path) {
            return;
        }
        let Some(role) = self.parse(file) else {
            return;
        };
        let fields = [role.name, role.description, role.developer_instructions];
        match fields.map(|field| field.filter(|text| !text.trim().is_empty())) {
            [Some(name), Some(description), Some(_)] => self.list(file, name, &description),
            _ => self.refuse(file, "it lacks a name, a description or instructions"),
        }
    }

    fn parse(&mut self, file: &Arc<Document>) -> Option<Role> {
        let role = parse_toml(self.loader, file, "Codex leaves it out");
        if role.is_none() {
            self.refuse(file, "it is not valid");
        }
        role
    }

    fn list(&mut self, file: &Arc<Document>, name: String, description: &str) {
        let entry = Entry::fixed(entry_text(&name, description));
        if self.names.insert(name) {
            self.loader.add(Item::listed(file, Group::Subagent, entry));
        } else {
            self.refuse(file, "another subagent has its name");
        }
    }

    fn refuse(&mut self, file: &Arc<Document>, reason: &str) {
        self.loader
            .add(Item::new(file, Group::Subagent, When::Never, reason));
    }
}

fn entry_text(name: &str, description: &str) -> String {
    format!("{name}: {{\n{description}\n}}")
}
