use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use crate::base::text::UnreadFile;
use crate::dialect::facts::Usage;
use crate::document::Document;
use crate::schema::{Dialect, Entry, Kind};
use crate::workspace::Workspace;

/// The codes that a set of files declares and uses.
#[derive(Debug, Default)]
pub struct Inventory {
    /// Those that the files hold messages in.
    pub dialects: BTreeSet<Dialect>,
    required: BTreeMap<String, Required>,
    /// A file that belongs in it and could not be read.
    pub gap: Option<UnreadFile>,
    codes: BTreeMap<(Option<Dialect>, Kind, String, String), Listed>,
}

#[derive(Debug)]
pub struct Listed {
    pub entry: Arc<Entry>,
    /// `None` for a team's code, which serves every dialect.
    pub dialect: Option<Dialect>,
    pub uses: usize,
}

#[derive(Debug)]
struct Required {
    fields: Vec<String>,
    /// The folder of the `liacl.toml` that says so.
    settings: PathBuf,
}

impl Inventory {
    /// That of the files that share a protocol with `document`.
    pub fn around(workspace: &Workspace, document: &Document) -> Self {
        let nearest = document.context.protocols.first();
        let governed = nearest
            .and_then(|protocol| workspace.governed_folder(&document.path, &protocol.identity));
        let folder = governed.as_deref().or(document.context.root.as_deref());
        let mut inventory = Self::default();
        inventory.add(document);
        let add = |other: Document| {
            if other.identity != document.identity {
                inventory.add(&other);
            }
            ControlFlow::Continue(())
        };
        let searched = workspace.search(workspace.shared_files(folder.as_slice()), |_| true, add);
        inventory.gap = inventory.gap.or(searched.gap);
        inventory
    }

    pub fn add(&mut self, document: &Document) {
        self.gap = self
            .gap
            .take()
            .or_else(|| document.context.unread_protocols.first().cloned());
        self.add_required(document);
        self.dialects.extend(
            document
                .facts
                .messages
                .iter()
                .map(|message| message.dialect),
        );
        for entry in document
            .scope
            .team_codes()
            .filter(|entry| !entry.restates())
        {
            self.listed(entry, None);
        }
        for code in document
            .all_codes()
            .filter(|code| code.usage != Usage::Definition)
        {
            let Some(entry) = &code.entry else { continue };
            let is_teams = entry.origin.is_some() && !entry.restates();
            // An error code in prose is LIACL's.
            let dialect = (!is_teams).then(|| code.dialect.unwrap_or(Dialect::OF_PROSE));
            let builtin = dialect.and_then(|dialect| {
                crate::schema::Vocabulary::of(dialect)
                    .codes
                    .exact(entry.kind, &entry.code)
            });
            self.listed(
                builtin.unwrap_or(entry),
                dialect.filter(|_| builtin.is_some()),
            )
            .uses += 1;
        }
    }

    fn add_required(&mut self, document: &Document) {
        let settings = document.settings();
        for (name, fields) in &settings.required {
            // Where settings differ, the outermost hold, in whichever order the files come.
            if self
                .required
                .get(name)
                .is_none_or(|known| settings.root < known.settings)
            {
                self.required.insert(
                    name.clone(),
                    Required {
                        fields: fields.clone(),
                        settings: settings.root.clone(),
                    },
                );
            }
        }
    }

    /// The fields that `liacl.toml` asks of a message type.
    pub fn required(&self, message_type: &str) -> Option<&[String]> {
        self.required
            .get(&message_type.to_uppercase())
            .map(|required| required.fields.as_slice())
    }

    pub fn without_required(self) -> Self {
        Self {
            required: BTreeMap::new(),
            ..self
        }
    }

    fn listed(&mut self, entry: &Arc<Entry>, dialect: Option<Dialect>) -> &mut Listed {
        let key = (
            dialect,
            entry.kind,
            entry.code.clone(),
            entry.meaning.clone(),
        );
        self.codes.entry(key).or_insert_with(|| Listed {
            entry: Arc::clone(entry),
            dialect,
            uses: 0,
        })
    }

    /// The team's codes first.
    pub fn codes(&self) -> impl Iterator<Item = &Listed> {
        self.codes.values()
    }

    pub fn uses(&self, dialect: Dialect, entry: &Entry) -> bool {
        self.codes.contains_key(&(
            Some(dialect),
            entry.kind,
            entry.code.clone(),
            entry.meaning.clone(),
        ))
    }
}
